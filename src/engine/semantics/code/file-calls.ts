import { absolute } from "#engine/semantics/places/paths.ts";
import { classOfSource } from "#engine/semantics/targets.ts";
import { union, type Value } from "#engine/semantics/value.ts";
import { request } from "./network-calls.ts";
import { type CallSite, type Meaning, option } from "./table.ts";
import { madeFrom, type Thing, UNKNOWN, UNKNOWN_TEXT } from "./things.ts";

/** The paths that a value stands for. Scripts compute most of theirs, so one of which nothing is known is left out. */
function pathsOf(thing: Thing | undefined, { program }: CallSite, evenUnknown = false): Value[] {
  const paths = (thing ? (thing.choices ?? [thing]) : []).map(({ text, glob, tags }) => ({ text, glob, tags }));
  const isVisible = ({ text }: Value): boolean =>
    !/^\/?‹/.test(text) ||
    (text !== UNKNOWN_TEXT && classOfSource(text.replace(/^\//, ""), program.scope.analysis.scene) !== "other");
  return paths.filter((path) => path.text && (evenUnknown || isVisible(path)));
}

const isMethod = ({ name }: CallSite): boolean => /^Path\.|_text$|_bytes$/.test(name);

/** `Path` methods act on their object, and functions on their first argument. */
const subjectOf = (site: CallSite): Thing | undefined =>
  isMethod(site) ? site.self : (site.args[0] ?? site.keys?.get("path") ?? site.keys?.get("file"));

export function onFile(op: string, tags?: string[]): Meaning {
  return (site) => {
    const { scope } = site.program;
    const all = op === "file.delete" && option(site, "recursive") ? ["recursive"] : tags;
    for (const path of pathsOf(subjectOf(site), site, all !== undefined))
      scope.add(op, path, { ...site.cause, tags: union(scope.tags, all) });
  };
}

export function read(site: CallSite, path = subjectOf(site), tags?: string[]): Thing {
  const { scope } = site.program;
  if (path?.text === "0") return scope.stdin ?? UNKNOWN;
  const cause = { ...site.cause, tags: union(scope.tags, tags) };
  const contents = pathsOf(path, site).map((each) => scope.analysis.read(each, scope, cause));
  return contents.length === 1 ? (contents[0] as Thing) : madeFrom(contents);
}

export function write(site: CallSite, path: Thing | undefined, content = UNKNOWN, appends = false): void {
  const { scope } = site.program;
  const cause = { ...site.cause, tags: appends ? union(scope.tags, ["append"]) : scope.tags };
  const { text, from, tags, file } = content;
  for (const each of pathsOf(path, site)) scope.analysis.write(each, { text, from, tags, file }, scope, cause);
}

export function open(site: CallSite): ReturnType<Meaning> {
  const { args, program } = site;
  // Perl's open names a handle first, and its mode may lead the path.
  const perlForm =
    program.language === "perl"
      ? args
          .slice(1)
          .map(({ text }) => text)
          .join("")
      : "";
  const [, perlMode, perlPath] = /^\s*([<>]*)\s*(.+)/s.exec(perlForm) ?? [];
  const path = perlPath ? { text: perlPath } : subjectOf(site);
  const mode = perlMode ?? (option(site, "mode") ?? args[isMethod(site) ? 0 : 1])?.text ?? "r";
  if (path?.text.includes("://")) return request("net.fetch")(site);
  if (!/^(?:[rbt]*[wax+]|>)/.test(mode)) return read(site, path);
  const appends = /a|>>/.test(mode);
  write(site, path, UNKNOWN, appends);
  return { text: UNKNOWN_TEXT, name: appends ? "AppendedFile" : "WrittenFile", items: path && [path] };
}

export function copy(site: CallSite): void {
  write(site, site.args[1], read(site, site.args[0], /tree|cp/.test(site.name) ? ["recursive"] : undefined));
}

export function move(site: CallSite): void {
  onFile("file.move")(site);
  const from = pathsOf(subjectOf(site), site).map(({ text }) => absolute(text, site.program.scope.cwd));
  write(site, site.args[isMethod(site) ? 0 : 1], { text: UNKNOWN_TEXT, from });
}
