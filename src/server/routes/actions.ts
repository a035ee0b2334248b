import { Hono } from "hono";
import * as v from "valibot";
import type { Reads } from "#model/api.ts";
import { described } from "#server/http/described.ts";
import { HttpError } from "#server/http/errors.ts";
import { FilterEntries, PageEntries } from "#server/http/queries.ts";
import { IndexGone } from "#server/index/database.ts";
import { pageOfActions } from "#server/index/find.ts";
import { seqOfAction } from "#server/index/stored.ts";
import type { Routes } from "#server/services.ts";

const routes: Routes = ({ index, actions }) =>
  new Hono()
    .get(
      "/api/actions",
      described({ summary: "List actions, newest first", query: v.object({ ...FilterEntries, ...PageEntries }) }),
      async (context) => {
        const { limit, ...wanted } = context.req.valid("query");
        const seq = index.meta.head;
        const { found, next } = await pageOfActions(index, wanted, limit, context.req.raw.signal);
        return context.json<Reads["/api/actions"]>({ items: actions.summaries(found), next, seq });
      },
    )
    .get("/api/actions/:id", described({ summary: "One action, with its record and why" }), (context) => {
      const seq = seqOfAction(index, context.req.param("id"));
      if (seq === undefined && index.progress !== undefined) {
        throw new HttpError(503, "index_rebuilding", "The index has not reached this action yet; try again shortly.");
      }
      if (seq === undefined) throw new HttpError(404, "action_not_found", "The record holds no action with this id.");
      try {
        return context.json<Reads["/api/actions/:id"]>({ action: actions.detail(seq) });
      } catch (error) {
        if (error instanceof IndexGone) throw error;
        throw new HttpError(422, "record_unreadable", `This action cannot be shown: ${(error as Error).message}`);
      }
    });

export default routes;
