import type { Verdict } from "./decision.ts";

/** What LLM mode made of a call. It is recorded, so that replay needs no model. */
export type Advice = { model: string } & (
  | { outcome: "answered"; verdict: Verdict; labels: string[]; reason: string }
  | { outcome: "timeout" | "rate_limited" | "empty" | "malformed" | "unreachable" }
);
