import { Hono } from "hono";
import * as v from "valibot";
import { KeptScans } from "#baseline/kept-scans.ts";
import { reportOf } from "#baseline/report.ts";
import { MEDIA_TYPES, render } from "#baseline/reports/render.ts";
import { scan } from "#baseline/scan.ts";
import { replaceFile } from "#journal/replace-file.ts";
import { LANGUAGES } from "#model/language.ts";
import { REPORT_FORMATS, type Scan, type ScanSummary } from "#model/scan.ts";
import type { Config } from "#openclaw/config/read.ts";
import { described } from "#server/http/described.ts";
import { HttpError } from "#server/http/errors.ts";
import type { Routes, Services } from "#server/services.ts";
import { servedConfig, watchConfig } from "#server/watched-config.ts";

const LISTED_SCANS = 20;
const lang = v.optional(v.picklist(LANGUAGES), "en");
const scan_id = v.optional(v.string());

/** Runs scans one at a time, keeps them, and writes each into the journal. */
class Scanner {
  readonly kept: KeptScans;
  readonly #services: Services;
  #latest: Scan | undefined;
  #running: Promise<Scan> | undefined;

  constructor(services: Services) {
    this.#services = services;
    this.kept = new KeptScans(services.folder.scans, replaceFile);
  }

  /** The last scan, or a new one if the config has changed since. */
  async current(config: Config): Promise<Scan> {
    this.#latest ??= this.kept.of(config.file).next().value;
    return this.#latest?.config_digest === config.digest ? this.#latest : this.run(config);
  }

  async run(config: Config): Promise<Scan> {
    this.#running ??= this.#scan(config).finally(() => (this.#running = undefined));
    const done = await this.#running;
    // The scan that was under way may have read an earlier config.
    return done.config_digest === config.digest ? done : this.run(config);
  }

  async #scan(config: Config): Promise<Scan> {
    const { options, live, announce, closing } = this.#services;
    const fresh = await scan(config, { configOnly: options.demo });
    if (closing.aborted) return fresh;
    const { scan: kept, sha256 } = this.kept.keep(fresh);
    const { scan_id, config_path, summary } = reportOf(kept, "en");
    live.record({ type: "scan", at: Date.now(), body: { scan_id, sha256, config_path, summary } });
    this.#latest = kept;
    announce("scan", { scan_id });
    return kept;
  }
}

const routes: Routes = (services) => {
  const scanner = new Scanner(services);
  watchConfig(services, (config) => scanner.current(config));

  const find = async (id: string | undefined): Promise<Scan> => {
    const config = servedConfig(services);
    const found = id
      ? scanner.kept.of(config.file).find(({ scan_id }) => scan_id === id)
      : await scanner.current(config);
    if (found) return found;
    throw new HttpError(404, "scan_not_found", "No scan with this id is kept.");
  };

  return new Hono()
    .get(
      "/api/baseline/latest",
      described({
        summary: "The last scan of the config as it is now, or a kept one",
        query: v.object({ lang, scan_id }),
      }),
      async (context) => {
        const query = context.req.valid("query");
        return context.json(reportOf(await find(query.scan_id), query.lang));
      },
    )
    .post("/api/baseline/run", described({ summary: "Scan now", query: v.object({ lang }) }), async (context) =>
      context.json(reportOf(await scanner.run(servedConfig(services)), context.req.valid("query").lang)),
    )
    .get("/api/baseline/scans", described({ summary: "The latest kept scans, newest first" }), (context) => {
      const items = scanner.kept
        .of(servedConfig(services).file)
        .take(LISTED_SCANS)
        .map((kept) => reportOf(kept, "en"))
        .map(({ scan_id, generated_at, summary }): ScanSummary => ({ scan_id, generated_at, summary }));
      return context.json({ items: [...items] });
    })
    .get(
      "/api/baseline/report",
      described({
        summary: "A scan as a file to hand on",
        query: v.object({ format: v.picklist(REPORT_FORMATS), lang, scan_id }),
        produces: Object.values(MEDIA_TYPES),
      }),
      async (context) => {
        const { format, ...query } = context.req.valid("query");
        const content = await render(reportOf(await find(query.scan_id), query.lang), format);
        return context.body(Uint8Array.from(Buffer.from(content)), 200, {
          "content-type": MEDIA_TYPES[format],
          "content-disposition": `attachment; filename="baseline.${format}"`,
        });
      },
    );
};

export default routes;
