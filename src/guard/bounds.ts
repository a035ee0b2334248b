import type { Params } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import { mapStrings } from "#model/params.ts";
import type { Bodies } from "#model/record.ts";

/** The limit that the arguments are past, if any. It stops at the limit, however large they are. */
export function exceededLimit(params: Params): "size" | "nesting" | undefined {
  let room: number = LIMITS.arguments;
  const visit = (value: unknown, depth: number): ReturnType<typeof exceededLimit> => {
    room -= typeof value === "string" ? value.length : 8;
    if (room < 0) return "size";
    if (value === null || typeof value !== "object") return undefined;
    if (depth > LIMITS.argumentDepth) return "nesting";
    for (const item of Object.values(value)) {
      const limit = visit(item, depth + 1);
      if (limit) return limit;
    }
    return undefined;
  };
  return visit(params, 0);
}

/** The decision as the journal keeps it, with very long arguments cut. */
export function cutForRecord(body: Bodies["decision"]): Bodies["decision"] {
  const cut: Record<string, number> = {};
  const params = mapStrings(body.call.params, (text, param) => {
    if (text.length <= LIMITS.recordedString) return text;
    cut[param] = text.length;
    return text.slice(0, LIMITS.recordedString);
  });
  return params === body.call.params ? body : { ...body, call: { ...body.call, params }, cut };
}
