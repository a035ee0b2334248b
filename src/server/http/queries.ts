import * as v from "valibot";
import { ENDINGS, STATUSES } from "#model/action.ts";
import { API_LIMITS } from "#model/api.ts";
import { VERDICTS } from "#model/decision.ts";
import { QueryInteger } from "./described.ts";

const DEFAULT_PAGE = 100;

const Time = v.pipe(QueryInteger, v.maxValue(8e15), v.description("Milliseconds since 1970"));

export const SpanEntries = { from: v.optional(Time), to: v.optional(Time) };

/** An `ActionFilter`. */
export const FilterEntries = {
  q: v.optional(v.pipe(v.string(), v.maxLength(API_LIMITS.search), v.description("Words that must all occur"))),
  verdict: v.optional(v.picklist(VERDICTS)),
  status: v.optional(v.picklist(STATUSES)),
  resolution: v.optional(v.picklist(ENDINGS)),
  tool: v.optional(v.string()),
  agent: v.optional(v.string()),
  principal: v.optional(v.string()),
  session: v.optional(v.string()),
  rule: v.optional(v.string()),
  ...SpanEntries,
};

export const PageEntries = {
  before: v.optional(v.pipe(QueryInteger, v.description("The `next` of the page before"))),
  limit: v.optional(
    v.pipe(
      QueryInteger,
      v.minValue(1),
      v.transform((limit) => Math.min(limit, API_LIMITS.page)),
    ),
    String(DEFAULT_PAGE),
  ),
};
