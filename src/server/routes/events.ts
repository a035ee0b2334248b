import { Hono } from "hono";
import * as v from "valibot";
import { eventStream } from "#server/event-stream.ts";
import { bodyOf } from "#server/http/body-of.ts";
import { described, QueryInteger } from "#server/http/described.ts";
import { bearerOf } from "#server/http/gate.ts";
import type { Routes } from "#server/services.ts";

const MEDIA_TYPE = "text/event-stream";

const routes: Routes = (services) =>
  new Hono().get(
    "/api/events",
    described({
      summary: "Follow actions and the guard's status; resumes from Last-Event-ID or after_seq",
      query: v.object({ after_seq: v.optional(QueryInteger), max_replay: v.optional(QueryInteger) }),
      produces: [MEDIA_TYPE],
    }),
    (context) => {
      const { after_seq, max_replay } = context.req.valid("query");
      // A reconnecting client repeats its first address, so the header is the newer of the two.
      const lastEventId = context.req.header("last-event-id");
      const token = bearerOf(context);
      const events = eventStream(services, {
        after: lastEventId ? Number(lastEventId) : after_seq,
        maxReplay: max_replay,
        isAllowed: () => services.credentials.mayRead(token),
        signal: AbortSignal.any([context.req.raw.signal, services.closing]),
      });
      return context.body(bodyOf(events), 200, { "content-type": MEDIA_TYPE });
    },
  );

export default routes;
