import { basename } from "node:path";
import { set, unset } from "#baseline/changes.ts";
import type { ConfigCheck, Setup } from "#baseline/check.ts";
import { fill } from "#baseline/phrases.ts";
import { lengthProbe, plainSecretsIn, secretAt, variableFor } from "#baseline/secrets.ts";
import type { Setting } from "#openclaw/config/setting.ts";
import { gatewaySecret } from "./gateway.ts";

const NPM = { pinned: /.@\d+\.\d+\.\d+[\w.+-]*$/, npm: true };
/** Programs that fetch a package and run it: the words that come first, and what a fixed version looks like. */
const LAUNCHERS: Record<string, { after?: string[]; pinned: RegExp; npm?: boolean }> = {
  npx: NPM,
  bunx: NPM,
  npm: { after: ["exec", "x"], ...NPM },
  pnpm: { after: ["dlx"], ...NPM },
  yarn: { after: ["dlx"], ...NPM },
  uvx: { pinned: /(?:==|@)v?\d[\w.]*$|@[\da-f]{40}$/ },
  pipx: { after: ["run"], pinned: /==\d[\w.]*$/ },
};
const NAMES_PACKAGE = /^(?:-p|--package|--from|--spec)(?:=|$)/;
const TAKES_VALUE = ["--python", "--with", "--registry", "--index", "--index-url", "--cache"];

export interface Launch {
  server: string;
  /** The argument that names the package. */
  setting: Setting;
  spec: string;
  pinned: boolean;
  npm: boolean;
}

/** The MCP servers that are downloaded when they start. */
export function launchesOf(root: Setting): Launch[] {
  return root.at("mcp", "servers").children.flatMap((server) => {
    const words = [server.at("command"), ...server.at("args").children];
    const program = ({ text = "" }: Setting): string => basename(text).replace(/\.(?:cmd|exe)$/i, "");
    const start = program(server.at("command")) === "cmd" ? 2 : 0;
    const [command, ...rest] = words.slice(start);
    const launcher = command && Object.hasOwn(LAUNCHERS, program(command)) ? LAUNCHERS[program(command)] : undefined;
    if (!launcher || server.at("enabled").value === false) return [];
    if (launcher.after && !launcher.after.includes(rest.shift()?.text ?? "")) return [];

    const setting = rest.find(({ text = "" }, index) =>
      text.startsWith("-")
        ? NAMES_PACKAGE.test(text) && text.includes("=")
        : !TAKES_VALUE.includes(rest[index - 1]?.text ?? ""),
    );
    const spec = setting?.text?.replace(NAMES_PACKAGE, "");
    if (!setting || !spec || /^[./~]/.test(spec)) return [];
    return { server: server.name, setting, spec, pinned: launcher.pinned.test(spec), npm: launcher.npm ?? false };
  });
}

/** Other checks ask for a new value of these, so the old one must not be carried over. */
function needsRenewal(setting: Setting, setup: Setup): boolean {
  const gateway = gatewaySecret(setup);
  const short = lengthProbe(secretAt(setting, setup.config)).risky;
  if (setting.key === "hooks.token") return short || setting.text === gateway?.value;
  return setting.key === gateway?.setting.key && short;
}

export const CONTENT_CHECKS: ConfigCheck[] = [
  {
    id: "plaintext-secret",
    category: "config",
    severity: "medium",
    probes: (setup) =>
      plainSecretsIn(setup.root).map((setting) => {
        const variable = variableFor(setting);
        const change = setting.path[0] === "env" ? unset(setting) : set(setting, `\${${variable}}`);
        const from = needsRenewal(setting, setup) ? undefined : setting.path;
        return { setting, risky: true, certain: true, secret: true, secrets: [{ variable, from }], changes: [change] };
      }),
  },
  {
    id: "mcp-unpinned",
    category: "dependencies",
    severity: "medium",
    probes: ({ root }) =>
      launchesOf(root).map(({ server, setting, pinned, npm }) => {
        const name = (setting.template ?? setting.text ?? "").replace(/(?<=[^=])(?:@|[<>~]=?)[^@/]*$/, "");
        const note = {
          en: "Server {server} runs whichever version is newest.",
          zh: "服务器 {server} 每次都会运行最新发布的版本。",
        };
        const changes = [set(setting, `${name}${npm ? "@" : "=="}VERSION`)];
        return { setting, risky: !pinned, note: fill(note, { server }), changes };
      }),
  },
];
