import { Hono } from "hono";
import * as v from "valibot";
import { described } from "#server/http/described.ts";
import { HttpError } from "#server/http/errors.ts";
import { PageEntries } from "#server/http/queries.ts";
import type { Routes } from "#server/services.ts";
import { pageOfSessions, timelineOf } from "#server/views/sessions.ts";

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
        summary: "A session's prompts and calls, with those of its subagents",
        // A hook client may send no session key, and its calls then share the session "".
        query: v.object({ session: v.optional(v.string(), "") }),
      }),
      async (context) => {
        const timeline = await timelineOf(index, actions, context.req.valid("query").session);
        if (!timeline) throw new HttpError(404, "session_not_found", "The record holds no such session.");
        return context.json(timeline);
      },
    );

export default routes;
