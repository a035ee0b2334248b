import { posix } from "node:path";
import { isRoot } from "#engine/semantics/places/path-classes.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import type { Role } from "#engine/semantics/programs/catalog.ts";
import type { Invocation, RoleReader } from "#engine/semantics/programs/invocation.ts";
import { readSensitive } from "#engine/semantics/shell/interpret.ts";
import { classOfSource } from "#engine/semantics/targets.ts";
import { anyText, type Value } from "#engine/semantics/value.ts";
import { remoteAddress } from "./network.ts";

/** The paths that `source` gets at `destination`: one, or two where it is unclear whether that is a folder. */
function landings(source: Value, destination: Value, call: Invocation, tags?: string[]): Value[] {
  const { cwd, analysis } = call.scope;
  const { scene } = analysis;
  const path = absolute(destination.text, cwd);
  const name = posix.basename(source.text);
  const isContents = name === "." || (call.name === "rsync" && source.text.endsWith("/"));
  if (isContents || path.startsWith("/dev/")) return [destination];

  const inside = { ...destination, text: `${destination.text}/${name}`, glob: source.glob, tags: source.tags };
  const isFolder =
    /(?:^|\/)\.{0,2}$/.test(destination.text) ||
    source.glob ||
    tags?.includes("folder") ||
    path === "/tmp" ||
    (call.notes.get("source")?.length ?? 0) > 1 ||
    isRoot(path, scene) ||
    scene.observe("standing", path) === "folder";
  if (isFolder) return [inside];
  const differs = classOfSource(path, scene) !== classOfSource(absolute(inside.text, cwd), scene);
  return differs && !posix.extname(path) && posix.basename(path) !== name ? [destination, inside] : [destination];
}

function copyTo(destination: Value, call: Invocation, { tags }: Role): void {
  const { scope } = call;
  const address = remoteAddress(destination, call);
  if (address) {
    call.connect("net.send", address, tags?.includes("mirror") ? ["delete"] : undefined);
    return;
  }
  if (tags?.includes("mirror")) call.act("file.delete", destination, ["recursive"]);
  call.notes.get("source")?.forEach((source, index) => {
    for (const path of landings(source, destination, call, tags)) {
      scope.analysis.write(path, call.notes.get("content")?.[index] ?? { text: anyText("file") }, scope, call.cause());
      if (call.notes.has("linked")) scope.analysis.link(path.text, source.text, scope);
    }
  });
}

function copyFrom(source: Value, call: Invocation): void {
  const address = remoteAddress(source, call);
  if (address) call.connect("net.fetch", address);
  else call.read("file.read", source);
  call.note("source", source);
  call.note("content", (address ? call.notes.get("reply") : call.inputs)?.at(-1) ?? source);
}

function modeTags(mode: string): string[] {
  const digits = /^[0-7]{3,5}$/.test(mode) ? Number.parseInt(mode, 8) : 0;
  const tags: string[] = [];
  if (digits & 0o4000 || /(?:^|,)[ua]*[+=][rwxXt]*s/.test(mode)) tags.push("setuid");
  if (digits & 0o002 || /(?:^|,)[ug]*[oa][ugoa]*[+=][rxXst]*w/.test(mode)) tags.push("world-writable");
  return tags;
}

/** Roles for programs that copy, move and link files, and change their modes. */
export const FILE_ROLES: Record<string, RoleReader> = {
  base: { stage: "prepare", apply: (value, call) => call.note("base", value) },
  taskfile: { stage: "prepare", apply: (value, call) => call.note("taskfile", value) },
  source: { stage: "read", apply: copyFrom },
  moved: {
    stage: "read",
    apply: (value, call) => {
      const isLost = call.line.arguments.at(-1)?.value.text === "/dev/null";
      const { scope } = call;
      const moved = scope.add(isLost ? "file.delete" : "file.move", value, call.cause());
      const from = moved.map((effect) => effect.target);
      const content = from[0] === undefined ? undefined : scope.analysis.contentOf(from[0]);
      call.note("source", value);
      call.note("content", {
        text: anyText("file"),
        file: from[0],
        ...content,
        from: [...from, ...(content?.from ?? [])],
      });
    },
  },
  linked: {
    stage: "read",
    apply: (value, call) => {
      const file = absolute(value.text, call.scope.cwd);
      // A hard link cannot be seen through later.
      readSensitive([value], call.scope);
      call.note("linked", value);
      call.note("source", value);
      call.note("content", { text: anyText("file"), file, from: [file] });
    },
  },
  destination: { stage: "act", apply: copyTo },
  mode: {
    stage: "prepare",
    apply: ({ text }, call) => call.tag(...modeTags(text)),
  },
  /** Narrows a recursive search to the files with such a name. */
  include: { stage: "prepare", apply: (value, call) => void (value.text[0] !== "!" && call.note("include", value)) },
  /** A file that is read and then removed. */
  consumed: {
    stage: "read",
    apply: (value, call) => {
      call.read("file.read", value, ["recursive"]);
      call.act("file.delete", value, ["recursive"]);
    },
  },
  /** The folder into which an archive is unpacked. */
  unpacked: {
    stage: "act",
    apply: (value, call) => void call.scope.add("file.write", value, call.cause(undefined, call.product().from)),
  },
  /** A file that is changed in place or built, where no text that the call shows is its content. */
  edited: {
    stage: "act",
    apply: (value, call) => void call.scope.add("file.write", value, call.cause()),
  },
};
