import { execFile } from "node:child_process";
import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import JSON5 from "json5";
import { set, stepsFor } from "#baseline/changes.ts";
import type { Outcome } from "#baseline/check.ts";
import { launchesOf } from "#baseline/checks/contents.ts";
import { verbatim } from "#baseline/phrases.ts";
import { PRODUCT } from "#model/product.ts";
import { SEVERITIES } from "#model/scan.ts";
import { shellWord } from "#openclaw/command-line.ts";
import { agentsOf } from "#openclaw/config/agents.ts";
import { type Config, expandHome } from "#openclaw/config/read.ts";
import { KNOWN_VERSION } from "#openclaw/config/shape.ts";
import { isBefore } from "#openclaw/config/validate.ts";
import { type Host, type HostCheck, NOT_POSIX, seen } from "./host-check.ts";
import { modeOf } from "./user.ts";

const TIMEOUT_MS = 15_000;
const NO_OPENCLAW = {
  en: "No OpenClaw was found on the PATH or in OPENCLAW_PACKAGE.",
  zh: "在 PATH 和 OPENCLAW_PACKAGE 中都没有找到 OpenClaw。",
};

interface Plugin {
  id: string;
  /** Of its npm package. */
  name?: string;
  version?: string;
}

/** The plugins that did not come with OpenClaw. */
function installedPlugins({ root, stateDir, home }: Config): Plugin[] {
  const places = ["extensions/*", "npm/projects/*/node_modules/{*,@*/*}"].map(
    (place) => `${place}/openclaw.plugin.json`,
  );
  const linked = root.at("plugins", "load", "paths").texts.map((path) => expandHome(path, home));
  const folders = [...globSync(places, { cwd: stateDir }).map((file) => join(stateDir, dirname(file))), ...linked];
  const read = (file: string): Partial<Plugin> => (existsSync(file) ? JSON5.parse(readFileSync(file, "utf8")) : {});
  return folders.filter(existsSync).map((folder) => {
    const { name, version } = read(join(folder, "package.json"));
    return { id: read(join(folder, "openclaw.plugin.json")).id ?? basename(folder), name, version };
  });
}

function installedSkills({ root, stateDir, home }: Config): string[] {
  const workspaces = agentsOf(root).map((agent) =>
    expandHome(agent.setting("workspace").text ?? join(stateDir, "workspace"), home),
  );
  const folders = [
    ...[stateDir, join(home, ".agents"), ...workspaces].map((folder) => join(folder, "skills")),
    ...root.at("skills", "load", "extraDirs").texts.map((path) => expandHome(path, home)),
  ];
  return [...new Set(folders)].flatMap((cwd) => globSync("*/SKILL.md", { cwd }).map((file) => join(cwd, file)));
}

/** Versions by package name, as npm's audit service takes them. */
function npmPackages({ config, openclaw }: Host): Record<string, string[]> {
  const servers = launchesOf(config.root)
    .filter(({ npm, pinned }) => npm && pinned)
    .map(({ spec }) => spec.split(/(?<=.)@/))
    .map(([name, version]) => ({ name, version }));
  const all = [{ name: "openclaw", version: openclaw?.version }, ...installedPlugins(config), ...servers];
  const versions = new Map<string, string[]>();
  for (const { name, version } of all) if (name && version) versions.getOrInsert(name, []).push(version);
  return Object.fromEntries(versions);
}

interface Advisory {
  title: string;
  url: string;
  severity: string;
}

export const DEPENDENCY_CHECKS: HostCheck[] = [
  {
    id: "openclaw-outdated",
    category: "dependencies",
    severity: "medium",
    run({ openclaw }): Outcome {
      if (!openclaw) return { status: "unknown", reason: NO_OPENCLAW };
      const status = isBefore(openclaw.version, KNOWN_VERSION) ? "fail" : "pass";
      return { status, evidence: [seen("openclaw", openclaw.version)], steps: [verbatim("openclaw update")] };
    },
  },
  {
    id: "node-unsupported",
    category: "dependencies",
    severity: "medium",
    async run({ config }): Promise<Outcome> {
      // The gateway starts with the Node on the PATH, which need not be the one that runs this scan.
      const options = { env: { PATH: config.env.PATH }, timeout: TIMEOUT_MS };
      const version = (await promisify(execFile)("node", ["--version"], options)).stdout.trim().slice(1);
      const supported = !isBefore(version, "26.1") || (!isBefore(version, "24.16") && isBefore(version, "25"));
      return { status: supported ? "pass" : "fail", evidence: [seen("node", version)] };
    },
  },
  {
    id: "plugins-unrestricted",
    category: "dependencies",
    severity: "low",
    run({ config }): Outcome {
      const plugins = installedPlugins(config);
      const evidence = plugins.map(({ id, version = "?" }) => seen(id, version));
      const settings = config.root.at("plugins");
      const limited = settings.at("allow").texts.length > 0 || settings.at("enabled").value === false;
      if (limited || plugins.every(({ id }) => id === PRODUCT)) return { status: "pass", evidence };
      const entries = settings.at("entries").children.filter((entry) => entry.at("enabled").value !== false);
      const changes = [
        set(settings.at("allow"), [...new Set([...plugins.map(({ id }) => id), ...entries.map(({ name }) => name)])]),
      ];
      return { status: "fail", evidence, changes, steps: stepsFor([], changes, config) };
    },
  },
  {
    id: "skills-writable",
    category: "dependencies",
    severity: "medium",
    run({ config }): Outcome {
      if (process.platform === "win32") return NOT_POSIX;
      const skills = installedSkills(config);
      const open = skills.filter((file) => (modeOf(file) | modeOf(dirname(file))) & 0o002);
      const evidence = (open.length > 0 ? open : skills).map((file) => seen(basename(dirname(file)), dirname(file)));
      const steps = open.map((file) => verbatim(`chmod -R go-w ${shellWord(dirname(file))}`));
      return { status: open.length > 0 ? "fail" : "pass", evidence, steps };
    },
  },
  {
    id: "known-advisories",
    category: "dependencies",
    severity: "high",
    async run(host): Promise<Outcome> {
      if (!host.registry) {
        const reason = {
          en: "This asks npm's audit service, so it runs only with baseline --online.",
          zh: "此项需要查询 npm 审计服务，仅在 baseline --online 时运行。",
        };
        return { status: "skipped", reason };
      }
      const packages = npmPackages(host);
      if (Object.keys(packages).length === 0) return { status: "unknown", reason: NO_OPENCLAW };
      const response = await fetch(`${host.registry.replace(/\/$/, "")}/-/npm/v1/security/advisories/bulk`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(packages),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (!response.ok) throw new Error(`npm's audit service answered ${response.status}`);
      const found = Object.entries((await response.json()) as Record<string, Advisory[]>).flatMap(
        ([name, advisories]) =>
          advisories.map((advisory) => ({
            name,
            ...advisory,
            severity: advisory.severity.replace("moderate", "medium"),
          })),
      );
      const versions = (name: string): string => packages[name]?.join(", ") ?? "";
      if (found.length === 0)
        return { status: "pass", evidence: Object.keys(packages).map((name) => seen(name, versions(name))) };
      const severity = SEVERITIES.find((level) => found.some((advisory) => advisory.severity === level));
      const evidence = found.map(({ name, title, url }) => seen(name, versions(name), verbatim(`${title} ${url}`)));
      return { status: "fail", severity, evidence };
    },
  },
];
