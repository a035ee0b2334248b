import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SCAN_FORMAT, type Scan } from "#model/scan.ts";

const MAX_KEPT = 200;
const SCAN_FILE = /^\d+-\w+\.json$/;

/** The scans of one config, a file each, named so that they sort by time. */
export class KeptScans {
  readonly #folder: string;
  readonly #write: (file: string, text: string) => void;

  constructor(folder: string, write: (file: string, text: string) => void) {
    this.#folder = folder;
    this.#write = write;
  }

  /** Newest first. A file that is damaged, or in a later format, is passed over and left as it is. */
  *of(configPath: string): Generator<Scan> {
    for (const name of this.#names()) {
      try {
        const scan: Scan = JSON.parse(readFileSync(join(this.#folder, name), "utf8"));
        if (scan.format === SCAN_FORMAT && scan.config_path === configPath) yield scan;
      } catch {}
    }
  }

  /** Adds what changed since the last scan, and gives the SHA-256 of the file. */
  keep(fresh: Scan): { scan: Scan; sha256: string } {
    // A scan of a config that was missing, or saved half done, passes nothing and is no measure.
    const last = this.of(fresh.config_path).find(({ checks }) =>
      checks.some(({ step, status }) => step && status === "pass"),
    );
    const scan = { ...fresh, since_last: last && compare(last, fresh) };
    const text = JSON.stringify(scan);
    this.#write(join(this.#folder, `${scan.scan_id}.json`), text);
    for (const name of this.#names().slice(MAX_KEPT)) rmSync(join(this.#folder, name), { force: true });
    return { scan, sha256: hash("sha256", text) };
  }

  #names(): string[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return names
      .filter((name) => SCAN_FILE.test(name))
      .sort()
      .reverse();
  }
}

function idsWith({ checks }: Scan, wanted: "pass" | "fail"): Set<string> {
  return new Set(checks.filter(({ status }) => status === wanted).map(({ check_id }) => check_id));
}

/** A finding that became unknown is not fixed. */
function compare(last: Scan, fresh: Scan): Scan["since_last"] {
  const before = idsWith(last, "fail");
  return {
    generated_at: last.generated_at,
    new: [...idsWith(fresh, "fail").difference(before)],
    fixed: [...idsWith(fresh, "pass").intersection(before)],
  };
}
