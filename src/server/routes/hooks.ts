import { Hono } from "hono";
import { AfterAnswerSchema, BeforeAnswerSchema, ResolutionAnswerSchema } from "#server/hooks/answers.ts";
import { HookHost } from "#server/hooks/hook-host.ts";
import { AfterCallSchema, BeforeCallSchema, ResolutionSchema } from "#server/hooks/requests.ts";
import { described } from "#server/http/described.ts";
import type { Routes } from "#server/services.ts";

const routes: Routes = ({ live, options }) => {
  const host = new HookHost(live.guard, options.configFile);
  return new Hono()
    .post(
      "/api/hook/before-tool-call",
      described({
        summary: "Judge and record a tool call before it runs",
        body: BeforeCallSchema,
        answer: BeforeAnswerSchema,
      }),
      async (context) => context.json(await host.before(context.req.valid("json"))),
    )
    .post(
      "/api/hook/after-tool-call",
      described({ summary: "Record a judged call's result", body: AfterCallSchema, answer: AfterAnswerSchema }),
      (context) => context.json(host.after(context.req.valid("json"))),
    )
    .post(
      "/api/hook/resolve-approval",
      described({
        summary: "Report what the client's own card decided",
        body: ResolutionSchema,
        answer: ResolutionAnswerSchema,
      }),
      (context) => {
        const { actionId, decision } = context.req.valid("json");
        return context.json(host.resolve(actionId, decision));
      },
    );
};

export default routes;
