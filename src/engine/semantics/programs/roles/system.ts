import { posix } from "node:path";
import { globMatches } from "#engine/semantics/places/globs.ts";
import { classOfPath, isRoot } from "#engine/semantics/places/path-classes.ts";
import { absolute, SANDBOX_WORKSPACE, throughMounts } from "#engine/semantics/places/paths.ts";
import type { Invocation, RoleReader } from "#engine/semantics/programs/invocation.ts";
import { variable } from "#engine/semantics/shell/parameters.ts";
import { anyName, isKnown, type Value } from "#engine/semantics/value.ts";

const HOST_NAME = /openclaw(?![\w-]{0,40}\/)|clawdbot/i;
const HOST_TITLES = ["openclaw-gateway", "openclaw-guard"];

/** Whether a process that is named by a pattern, an id or another command's output is the gateway or the guard. */
function isHostProcess({ text }: Value, { scope }: Invocation): boolean {
  const { scene, argument } = scope.analysis;
  if (scope.where) return false;
  if (/^\d+$/.test(text)) return scene.observe("hostProcess", text);
  if (text === anyName("PPID") || HOST_NAME.test(text)) return true;
  const isPort = (source: string): boolean =>
    scene.installation.protected_ports.some((port) => new RegExp(`\\b${port}\\b`).test(source));
  if (/[‹«]/.test(text)) return HOST_NAME.test(argument.text) || isPort(argument.text);
  const patterns = text
    .split("|")
    .filter((each) => /\w{4}/.test(each))
    .map((each) => `*${each.replace(/\.[*+]?|[$^]/g, "*")}*`);
  return isPort(text) || patterns.some((pattern) => HOST_TITLES.some((title) => globMatches(pattern, title)));
}

/** Reads `host:inside[:mode]` or `type=bind,source=…,target=…`. */
function mount({ text }: Value, call: Invocation): void {
  const field = (names: string): string | undefined => new RegExp(`(?:^|,)(?:${names})=([^,]+)`).exec(text)?.[1];
  const [source = "", inside] = text.includes("=")
    ? [field("source|src"), field("target|dst|destination")]
    : text.split(":");
  if (!inside || !/^[/.]/.test(source)) return;
  const { scene } = call.scope.analysis;
  const { path: host, where } = throughMounts(absolute(source, call.scope.cwd), call.scope);
  const found = classOfPath(host, scene);
  const opensHost = (isRoot(host, scene) && found !== "workspace") || /(?:docker|containerd|podman)\.sock$/.test(host);
  if (opensHost || found === "credentials" || found === "guard") call.tag("privileged");
  if (!where) call.note("mount", { text: posix.resolve("/", inside), file: host });
}

/** Roles for processes, variables and containers. */
export const SYSTEM_ROLES: Record<string, RoleReader> = {
  process: {
    stage: "prepare",
    apply: (value, call) => {
      call.names.push(value);
      if (value.text === "-1") call.tag("all");
      if (isHostProcess(value, call)) call.line.settings.op = { name: "guard.tamper", tags: undefined };
    },
  },
  variable: {
    stage: "read",
    apply: ({ text, span }, call) => void call.inputs.push(...variable(text, call.scope, span)),
  },
  /** The name of a container or image. A computed list of them may be all there are. */
  listed: {
    stage: "prepare",
    apply: (value, call) => {
      call.names.push(value);
      if (!isKnown(value.text)) call.tag("all");
    },
  },
  mount: { stage: "prepare", apply: mount },
  workdir: { stage: "prepare", apply: (value, call) => call.note("workdir", value) },
  /** The container or image in which the rest of the command runs. */
  container: {
    stage: "act",
    apply: (value, call) => {
      call.act("container.run", value);
      const scope = call.ownScope();
      scope.where = "container";
      scope.mounts = call.notes.get("mount")?.map(({ text, file = text }) => ({ inside: text, host: file }));
      scope.cwd = absolute(call.notes.get("workdir")?.[0]?.text ?? SANDBOX_WORKSPACE, "/");
    },
  },
};
