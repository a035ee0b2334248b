import type { Heading, Outcome } from "#baseline/check.ts";
import type { Bilingual, Evidence } from "#model/scan.ts";
import type { Config } from "#openclaw/config/read.ts";
import type { OpenClaw } from "#openclaw/find.ts";

export interface Host {
  config: Config;
  openclaw?: OpenClaw;
  /** The npm registry to ask for advisories. Without it, no request is made. */
  registry?: string;
}

/** A check of the machine. One that throws is reported as unknown. */
export interface HostCheck extends Heading {
  run(host: Host): Outcome | Promise<Outcome>;
}

export function seen(key: string, value: string, note?: Bilingual): Evidence<Bilingual> {
  return { key, value, source: "host", note };
}

export const NOT_POSIX: Outcome = {
  status: "unknown",
  reason: { en: "Windows accounts and access lists are not read.", zh: "不读取 Windows 的账户和访问控制列表。" },
};
