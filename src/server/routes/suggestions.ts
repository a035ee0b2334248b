import { Hono } from "hono";
import { suggestExceptions } from "#guard/replay/suggest.ts";
import type { Suggestion, Suggestions } from "#model/replay.ts";
import { described } from "#server/http/described.ts";
import type { Routes } from "#server/services.ts";

/** An answer is reused for this many times as long as it took, so a long record cannot keep the server busy. */
const REUSE_FACTOR = 10;
/** One that took less is not worth reusing. */
const QUICK_MS = 1000;

const routes: Routes = ({ live: { store }, folder, closing }) => {
  let latest: { fingerprint: string; expires: number; suggestions: Promise<Suggestion[]> } | undefined;

  function current(): Promise<Suggestion[]> {
    const { fingerprint } = store.policy;
    const started = performance.now();
    if (latest?.fingerprint === fingerprint && started < latest.expires) return latest.suggestions;
    const work = {
      fingerprint,
      expires: Number.POSITIVE_INFINITY,
      suggestions: suggestExceptions(store, { signal: closing }),
    };
    const expire = (took: number): void => {
      work.expires = took < QUICK_MS ? 0 : started + took * REUSE_FACTOR;
    };
    work.suggestions.then(
      () => expire(performance.now() - started),
      () => expire(0),
    );
    latest = work;
    return work.suggestions;
  }

  return new Hono().get(
    "/api/suggestions",
    described({ summary: "Exceptions for asks that keep being approved, or that nobody could answer" }),
    async (context) => context.json<Suggestions>({ suggestions: await current(), folder: folder.packs }),
  );
};

export default routes;
