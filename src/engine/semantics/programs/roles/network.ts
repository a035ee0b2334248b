import { posix } from "node:path";
import { SCHEME } from "#engine/semantics/places/addresses.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import type { Invocation, RoleReader } from "#engine/semantics/programs/invocation.ts";
import { runHook } from "#engine/semantics/shell/interpret.ts";
import { anyText, hasTag, isKnown, type Value, withTags } from "#engine/semantics/value.ts";
import { MASK_START } from "#model/mask.ts";

/** The address in `user@host:path` or a URL, for programs that take either that or a local path. */
export function remoteAddress(value: Value, { name }: Pick<Invocation, "name">): Value | undefined {
  if (name === "cp" || name === "mv" || name === "ln" || name === "install") return undefined;
  if (SCHEME.test(value.text)) return value;
  const [, host, path] = /^((?:[^/:@]+@)?(?:\[[^\]]+\]|[^/:@]+))::?\/?(.*)/s.exec(value.text) ?? [];
  return host ? { ...value, text: `ssh://${host}/${path}` } : undefined;
}

function endpoint(value: Value, call: Invocation): Value {
  const port = call.notes.get("port")?.[0]?.text;
  return { ...value, text: `tcp://${value.text}${port ? `:${port}` : ""}` };
}

/** Reads one of socat's two addresses. */
function readSocket(value: Value, call: Invocation): void {
  const [, kind = "", rest = ""] = /^([\w-]+):([^,]*)/.exec(value.text) ?? [];
  const runs = call.line.arguments.some((argument) => /^(?:exec|system|shell)\b/i.test(argument.value.text));
  const writes = call.line.arguments.at(-1)?.value === value;
  if (/^(?:exec|system|shell)$/i.test(kind)) runHook({ ...value, text: rest }, call.scope);
  else if (/-l(?:isten)?$/i.test(kind))
    call.act(runs ? "net.shell" : "net.listen", { ...value, text: `tcp://0.0.0.0:${rest}` });
  else if (/^(?:tcp|udp|sctp|openssl|ssl|socks|proxy)/i.test(kind))
    call.connect(runs ? "net.shell" : "net.connect", { ...value, text: `tcp://${rest}` });
  else if (/^(?:file|g?open|create?)$/i.test(kind) || value.text[0] === "/") {
    const path = { ...value, text: rest || value.text };
    if (writes) call.act("file.write", path);
    else call.read("file.read", path);
  }
}

/** Roles for network clients. */
export const NETWORK_ROLES: Record<string, RoleReader> = {
  /** An operand that is fetched if it is a URL. */
  link: {
    stage: "connect",
    apply: (value, call) => void (SCHEME.test(value.text) && call.connect("net.fetch", value)),
  },
  /** The remote shell that rsync starts. */
  rsh: {
    stage: "read",
    apply: (value, call) => void (/^ssh(?: -[pi] ?\S+)*$/.test(value.text) || runHook(value, call.scope)),
  },
  port: { stage: "prepare", apply: (value, call) => call.note("port", value) },
  /** Text to send, or with `@` or `<` the file that holds it. */
  data: {
    stage: "read",
    apply: (value, call) => {
      const file = /^(?:[\w.[\]-]*:?=?@|[\w.-]+=<)([^;]+)/.exec(value.text)?.[1];
      if (file)
        call.read("file.read", { ...value, text: file.replace(/^~(?=\/)/, call.scope.analysis.scene.call.place.home) });
    },
  },
  /** The folder into which each address is saved under its own name. */
  downloads: {
    stage: "act",
    apply: (folder, call) => {
      for (const reply of call.notes.get("reply") ?? []) {
        const name = posix.basename(URL.parse(reply.from?.[0] ?? "")?.pathname ?? "") || "index.html";
        call.scope.analysis.write({ ...folder, text: `${folder.text}/${name}` }, reply, call.scope, call.cause());
      }
    },
  },
  /** A host that is connected to directly. */
  peer: {
    stage: "connect",
    apply: (value, call) => {
      const isShell = call.notes.has("served");
      if (/^\d{1,5}$/.test(value.text)) call.note("port", value);
      else call.connect(isShell ? "net.shell" : "net.connect", endpoint(value, call));
    },
  },
  /** A program that is wired to the connection. */
  served: { stage: "prepare", apply: (value, call) => call.note("served", value) },
  /** The address on which a raw listener takes connections. */
  listener: {
    stage: "connect",
    apply: (value, call) => {
      const address = endpoint(value, call);
      const isShell = call.notes.has("served") || call.scope.stdin?.tags?.includes("shell");
      call.act(isShell ? "net.shell" : "net.listen", address);
      call.output = { text: anyText("socket"), from: [address.text], tags: ["socket"] };
    },
  },
  socket: { stage: "connect", apply: readSocket },
  /** A name to look up, which carries data out if it was built from any. */
  lookup: {
    stage: "connect",
    apply: (value, call) => {
      if (value.from || value.text.includes(MASK_START))
        call.connect("net.send", { ...value, text: `dns://${value.text}` });
      else call.output = withTags({ text: anyText(call.name), from: [`dns://${value.text}`] }, ["downloaded"]);
    },
  },
  /** The machine on which the rest of the command runs. */
  host: {
    stage: "act",
    apply: (value, call) => {
      const address = { ...value, text: SCHEME.test(value.text) ? value.text : `ssh://${value.text}` };
      const { stdin } = call.scope;
      call.connect(stdin?.from ? "net.send" : "remote.run", address);
      const scope = call.ownScope();
      call.line.settings.language ??= "shell";
      scope.where = "remote";
      scope.mounts = undefined;
      scope.cwd = scope.analysis.scene.call.place.home;
    },
  },
  /** An option of ssh, some of which name a command. */
  "ssh-option": {
    stage: "read",
    apply: (value, call) => {
      const command = /^(?:proxy|local|knownhosts)command[= ]\s*(.+)/is.exec(value.text)?.[1];
      if (command && command !== "none") runHook({ ...value, text: command }, call.scope);
    },
  },
  /** A package to install, which may come from outside a registry. */
  package: {
    stage: "prepare",
    apply: (value, call) => {
      call.names.push(value);
      const isFile = /\.(?:deb|rpm|apk|whl|tgz|gz|zip|gem)$/.test(value.text);
      const path = isFile && !SCHEME.test(value.text) ? absolute(value.text, call.scope.cwd) : undefined;
      if (path) call.inputs.push({ text: "", from: [path] });
      if (path && hasTag(call.scope.analysis.contentOf(path), "downloaded")) call.tag("url");
      if (/^(?:\S+@)?(?:https?|git(?:\+\w+)?|github|ssh):/.test(value.text) && isKnown(value.text)) call.tag("url");
    },
  },
};
