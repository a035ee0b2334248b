import { Hono } from "hono";
import * as v from "valibot";
import { described } from "#server/http/described.ts";
import { HttpError } from "#server/http/errors.ts";
import { PageEntries } from "#server/http/queries.ts";
import type { Routes } from "#server/services.ts";
import { pageOfSessions } from "#server/views/sessions.ts";
import { pageOfTimeline } from "#server/views/timeline.ts";

const routes: Routes = ({ index, actions }) =>
  new Hono()
    .get(
      "/api/sessions",
      described({ summary: "List sessions, the last active first", query: v.object(PageEntries) }),
      (context) => {
        const { limit, before } = context.req.valid("query");
        return context.json(pageOfSessions(index, limit, before));
      },
    )
    .get(
      "/api/timeline",
      described({
        summary: "List a session's calls and prompts with those of its subagents, newest first",
        // A hook client may send no session key, and its calls then share the session "".
        query: v.object({ session: v.optional(v.string(), ""), ...PageEntries }),
      }),
      (context) => {
        const timeline = pageOfTimeline(index, actions, context.req.valid("query"));
        if (!timeline) throw new HttpError(404, "session_not_found", "The record holds no such session.");
        return context.json(timeline);
      },
    );

export default routes;
