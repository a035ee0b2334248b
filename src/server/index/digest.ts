import { crc32 } from "node:zlib";
import { inOrderOfTime } from "#journal/in-order.ts";
import type { Positions } from "#journal/reader.ts";
import type { Ending } from "#model/action.ts";
import type { Actor, PrincipalKind } from "#model/call.ts";
import type { Entry, Outcome, RecordType, Writer } from "#model/record.ts";
import type { Kind } from "./schema.ts";
import { textOf } from "./search.ts";
import { isUnderstood } from "./understood.ts";

const TITLE_CHARACTERS = 200;

/** The segments that have unread lines, and how far each has been read. */
export interface Backlog {
  journal: string;
  segments: string[];
  positions: Positions;
}

export interface Speaker {
  session: string;
  agent: string;
  parent: string | null;
  principal: string;
  principal_kind: PrincipalKind;
}

export interface Decided extends Pick<Kind, "verdict" | "would" | "tool" | "rules"> {
  id: string;
  by: Speaker;
  micros: number;
  operations: string[];
  text: string;
}

/** What a resolution or a result says of its action. */
export type Step = { resolution: Ending } | { outcome: Outcome["status"]; ran_ms: number | null };

export type Fact =
  | ({ type: "decision" } & Decided)
  | { type: "resolution" | "result"; id: string; step: Step }
  | { type: "run"; id: string; by: Speaker; title: string }
  | { type: "start"; writer: Writer; pid: number }
  | { type: Exclude<RecordType, "decision" | "resolution" | "result" | "run" | "start"> };

/** All that the index takes from one line, as plain JSON. A line that is no record has no fact, and no time. */
export interface Digest {
  segment: string;
  offset: number;
  length: number;
  crc: number;
  at: number;
  fact: Fact | undefined;
}

export function* digestsOf({ journal, segments, positions }: Backlog): Generator<Digest> {
  for (const { segment, offset, bytes, record } of inOrderOfTime(journal, segments, positions)) {
    const entry = isUnderstood(record) ? record : undefined;
    yield {
      segment,
      offset,
      length: bytes.length,
      crc: crc32(bytes),
      at: entry?.at ?? 0,
      fact: entry && factOf(entry),
    };
  }
}

function factOf({ type, body }: Entry): Fact {
  switch (type) {
    case "decision":
      return {
        type,
        id: body.action_id,
        by: speakerOf(body.call),
        verdict: body.decision.action,
        would: body.decision.would ?? null,
        tool: body.call.tool,
        rules: JSON.stringify(body.decision.rule_ids),
        micros: body.micros,
        operations: [...new Set(body.decision.trace.effects.map(({ op }) => op))],
        text: textOf(body),
      };
    case "resolution":
      return { type, id: body.action_id, step: { resolution: body.resolution } };
    case "result":
      return { type, id: body.action_id, step: { outcome: body.status, ran_ms: body.duration_ms ?? null } };
    case "run":
      return { type, id: body.run_id, by: speakerOf(body), title: body.prompt.trim().slice(0, TITLE_CHARACTERS) };
    case "start":
      return { type, writer: body.writer, pid: body.pid };
    default:
      return { type };
  }
}

function speakerOf({ session, agent, parent_session, principal }: Actor): Speaker {
  return { session, agent, parent: parent_session ?? null, principal: principal.id, principal_kind: principal.kind };
}
