import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Hono } from "hono";
import * as v from "valibot";
import { wholeJournal } from "#journal/export.ts";
import { linesFrom } from "#journal/lookup.ts";
import { type AuditStatus, EXPORT_FORMATS, type ExportFormat } from "#model/audit.ts";
import { PRODUCT } from "#model/product.ts";
import { exportActions, isWholeJournal } from "#server/export/actions.ts";
import { bodyOf } from "#server/http/body-of.ts";
import { described, QueryInteger } from "#server/http/described.ts";
import { FilterEntries, PageEntries } from "#server/http/queries.ts";
import { DATABASE_FILES } from "#server/index/database.ts";
import type { Routes } from "#server/services.ts";
import { pageOfAudit } from "#server/views/audit-rows.ts";

/** A pass over what is new ends well within this. A first pass over a long record goes on behind the answer. */
const VERIFY_WAIT_MS = 200;

const MEDIA_TYPES: Record<ExportFormat, string> = {
  json: "application/json",
  jsonl: "application/x-ndjson",
  csv: "text/csv",
};

const routes: Routes = ({ folder, index, follower, actions, verifier, closing }) =>
  new Hono()
    .get(
      "/api/audit/records",
      described({
        summary: "List decisions and the records of no action, with their exact lines",
        query: v.object({ ...FilterEntries, ...PageEntries }),
      }),
      async (context) => {
        const { limit, ...wanted } = context.req.valid("query");
        return context.json(await pageOfAudit(index, actions, wanted, limit, context.req.raw.signal));
      },
    )
    .get("/api/audit/status", described({ summary: "How much of the record verifies" }), async (context) => {
      const isUnderWay = verifier.status.checking !== undefined && verifier.status.integrity === undefined;
      if (!isUnderWay) await Promise.race([verifier.check(closing), setTimeout(VERIFY_WAIT_MS)]);
      const sizes = DATABASE_FILES.map(
        (suffix) => statSync(folder.index + suffix, { throwIfNoEntry: false })?.size ?? 0,
      );
      const size = { journal: verifier.bytes, index: sizes.reduce((sum, bytes) => sum + bytes) };
      return context.json<AuditStatus>({ ...verifier.status, size });
    })
    .get(
      "/api/audit/lines",
      described({
        summary: "The exact lines of one stream, from a record on",
        query: v.object({ stream: v.string(), from: v.optional(QueryInteger, "1"), limit: v.optional(QueryInteger) }),
      }),
      (context) => {
        const { stream, from, limit } = context.req.valid("query");
        return context.json({ lines: linesFrom(folder.journal, stream, from, limit) });
      },
    )
    .get(
      "/api/audit/export",
      described({
        summary: "Download the actions that pass the filters; JSONL without filters is the whole journal",
        query: v.object({ ...FilterEntries, format: v.optional(v.picklist(EXPORT_FORMATS), "json") }),
        produces: Object.values(MEDIA_TYPES),
      }),
      async (context) => {
        const { format, ...filter } = context.req.valid("query");
        const job = { format, filter, signal: AbortSignal.any([context.req.raw.signal, closing]) };
        const headers = {
          "content-type": `${MEDIA_TYPES[format]}; charset=utf-8`,
          "content-disposition": `attachment; filename="${PRODUCT}-${Temporal.Now.plainDateISO()}.${format}"`,
        };
        if (isWholeJournal(job)) {
          const { bytes, chunks } = wholeJournal(folder.journal);
          return context.body(bodyOf(chunks), 200, { ...headers, "x-export-bytes": String(bytes) });
        }
        await follower.caughtUp(job.signal);
        return context.body(bodyOf(exportActions(index, actions, job)), 200, headers);
      },
    );

export default routes;
