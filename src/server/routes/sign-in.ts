import { Hono } from "hono";
import * as v from "valibot";
import { described } from "#server/http/described.ts";
import { HttpError } from "#server/http/errors.ts";
import { bearerOf } from "#server/http/gate.ts";
import type { Routes } from "#server/services.ts";

const routes: Routes = ({ credentials, options }) =>
  new Hono()
    .post(
      "/api/sign-in",
      described({ summary: "Trade a sign-in link's code for a token", body: v.object({ code: v.string() }) }),
      (context) => {
        const token = credentials.signIn(context.req.valid("json").code);
        if (token) return context.json({ token });
        throw new HttpError(401, "sign_in_expired", `This link is used or too old: run "${options.command} open".`);
      },
    )
    .post("/api/sign-out", described({ summary: "End the sign-in whose token is sent" }), (context) => {
      credentials.signOut(bearerOf(context));
      return context.json({ ok: true });
    });

export default routes;
