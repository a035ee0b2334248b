import type { Cause, Finding } from "#model/decision.ts";
import type { Effect } from "#model/trace.ts";

/** The earlier calls that an effect's target, words and data came from, and the one that a reason calls `{source}`. */
export function sourcesOf({
  target,
  origin,
  borrowed,
  carries = [],
  from,
}: Effect): Pick<Finding, "causes"> & { source?: string | undefined } {
  const seen = origin?.source === "untrusted" || origin?.source === "local" || origin?.contested ? origin : undefined;
  const causes: Cause[] = [];
  if (seen?.action_id) causes.push({ action_id: seen.action_id, step: "source", value: target });
  if (borrowed?.action_id) causes.push({ action_id: borrowed.action_id, step: "source", value: borrowed.value });
  for (const { action_id, resource } of carries)
    if (action_id) causes.push({ action_id, step: "data", value: resource });
  const source = seen?.from ?? borrowed?.from ?? carries[0]?.resource ?? from?.[0];
  return causes.length > 0 ? { source, causes } : { source };
}
