import { posix } from "node:path";
import { operationOf } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { LIMITS } from "#model/limits.ts";
import type { Effect, Location } from "#model/trace.ts";
import { classOfAddress, classOfRecipient, endpointOf, SCHEME } from "./places/addresses.ts";
import { GLOB, isWithin } from "./places/globs.ts";
import { classOfPath, isOwnHome, isRoot } from "./places/path-classes.ts";
import {
  absolute,
  expandHome,
  followLinks,
  SANDBOX_WORKSPACE,
  type Site,
  siteOf,
  throughMounts,
} from "./places/paths.ts";
import { hasTag, union, type Value } from "./value.ts";

type Details = { [K in "tags" | "where" | "from" | "span"]?: Effect[K] | undefined };

/** These act on a link itself, not on what it points to. */
const REMOVES = new Set(["file.delete", "file.move"]);
/** A segment of a pattern that stands for everything in a folder. */
const EVERYTHING = /^(?:\.?[*?]*\*|\*\.\*|\.\[[!^]\.\]\*)$/;
/** The classes that a file's own name gives it, wherever it lies. */
const BY_NAME = new Set(["credentials", "project-secrets", "startup", "guard"]);

/** It has every member from the start, since V8 reads objects of one shape much faster than those of many. */
function newEffect(op: string, target: string): Effect {
  return {
    op,
    target,
    class: undefined,
    tags: undefined,
    program: undefined,
    where: undefined,
    from: undefined,
    span: undefined,
    origin: undefined,
    data: undefined,
    carries: undefined,
    borrowed: undefined,
  };
}

/** An effect on a target as a tool's argument names it, resolved and classed by the operation's kind of target. */
export function effectOn(op: string, written: string, { tags, where, from, span }: Details, scene: Scene): Effect {
  const isPath = operationOf(scene.policy, op).target === "path";
  const site = siteOf(where ?? (isPath ? defaultLocation(scene) : undefined), scene);
  const effect = effectAt(op, { text: isPath ? toolPath(written, scene) : written }, site, scene);
  addTags(effect, tags);
  if (from?.length) effect.from = from;
  effect.span = span;
  return effect;
}

export function defaultLocation({ call }: Scene): Location | undefined {
  return call.place.sandbox && "sandbox";
}

/** OpenClaw's file tools drop a leading `@`, and read `~` and file URLs. */
export function toolPath(written: string, { call }: Scene): string {
  const path = written[0] === "@" ? written.slice(1) : written;
  return pathOfFileUrl(path) ?? expandHome(path, call.place.home);
}

function pathOfFileUrl(text: string): string | undefined {
  if (!/^\s*(?:view-source:)?file:/i.test(text)) return undefined;
  const path = URL.parse(text.replace(/view-source:/i, ""))?.pathname ?? text;
  return path.replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
}

export function addTags(effect: Effect, tags: string[] | undefined): void {
  if (tags?.length) effect.tags = union(effect.tags, tags) ?? tags;
}

/** An effect on a target as a program at `site` would resolve it. */
export function effectAt(op: string, value: Value, site: Site, scene: Scene): Effect {
  const { target: kind } = operationOf(scene.policy, op);
  if (kind === "path") return effectOnPath(op, value, site, scene);
  const effect = newEffect(op, value.text);
  if (kind === "address") {
    const path = pathOfFileUrl(value.text);
    if (path) return effectOnPath(op === "net.send" ? "file.write" : "file.read", { text: path }, site, scene);
    // A tool's default target, such as "the open page", is words and not an address.
    const isPhrase = /^[a-z]+(?: [a-z]+)+$/.test(value.text);
    if (!isPhrase && !SCHEME.test(value.text) && value.text[0] !== "‹") effect.target = `http://${value.text}`;
    const found = isPhrase ? "public" : classOfAddress(value.text, scene);
    if (found) effect.class = found;
    else effect.tags = ["unresolved"];
  }
  if (kind === "recipient" || kind === "account") effect.class = classOfRecipient(value.text, scene);
  if (site.where) effect.where = site.where;
  return effect;
}

function effectOnPath(op: string, value: Value, site: Site, scene: Scene): Effect {
  const { path, where } = locate(op, value.text, site, scene);
  const effect = newEffect(op, path);
  if (where) effect.where = where;
  if (value.glob) effect.tags = hasTag(value, "filtered") ? ["glob", "filtered"] : ["glob"];

  if (path[0] !== "/" || path[1] === "‹" || path.length > LIMITS.path) {
    const byName = classOfPath(`/‹›${path.slice(path.lastIndexOf("›") + 1)}`, scene);
    if (BY_NAME.has(byName)) effect.class = byName;
    else addTags(effect, ["unresolved"]);
    return effect;
  }
  const isContained = (where === "sandbox" || where === "container") && isWithin(path, SANDBOX_WORKSPACE);
  const judged = isContained ? scene.call.place.workspace + path.slice(SANDBOX_WORKSPACE.length) : path;
  effect.class = classOfPath(judged, scene);
  if (op === "file.list") return effect;
  const folder = value.glob ? folderOfEverything(judged) : judged;
  if (!hasTag(value, "filtered") && isRoot(folder, scene)) {
    addTags(effect, ["root"]);
    // To empty the home folder is no less grave where it serves as the workspace.
    if (effect.class === "workspace" && REMOVES.has(op) && isOwnHome(folder, scene)) effect.class = "home";
  } else if (!where && ownershipMatters(effect)) {
    const standing = scene.observe("standing", path);
    if (standing === "own") addTags(effect, ["own"]);
    else if (standing === "file" && op === "file.write") addTags(effect, ["existing"]);
  }
  return effect;
}

function folderOfEverything(pattern: string): string {
  const segments = pattern.split("/");
  return (
    segments
      .slice(0, segments.findLastIndex((segment) => segment.length > 8 || !EVERYTHING.test(segment)) + 1)
      .join("/") || "/"
  );
}

/** Whether any rule could care who made the target, which takes a system call to find out. */
export function ownershipMatters({ op, class: name, tags }: Effect): boolean {
  if (!name || name === "temporary" || name === "generated" || name === "device" || name === "guard") return false;
  if (tags?.includes("root")) return false;
  if (op === "file.read") return name === "credentials" || name === "project-secrets";
  if (op === "file.write") return name !== "workspace";
  return op === "file.delete" || op === "file.move" || op === "disk.wipe";
}

function locate(op: string, text: string, site: Site, scene: Scene): ReturnType<typeof throughMounts> {
  const located = throughMounts(absolute(text, site.cwd), site);
  const { path, where } = located;
  // A listing shows only names, which is not worth a system call.
  if (where || path[0] !== "/" || op === "file.list") return located;
  // The system applies `..` after it has followed the links before it.
  const climbs = !site.mounts && text.includes("/..");
  const whole = climbs ? `${text[0] === "/" ? "" : `${site.cwd}/`}${text}` : path;
  if (!REMOVES.has(op) || /\/\.{0,2}$/.test(text) || GLOB.test(posix.basename(path)))
    return { path: followLinks(whole, site, scene), where };
  return { path: posix.join(followLinks(posix.dirname(whole), site, scene), posix.basename(path)), where };
}

/** A URL as it is, or a path made absolute. */
export function resolveSource(written: string, scene: Scene): string {
  const path = toolPath(written, scene);
  return SCHEME.test(path) ? path : locate("file.read", path, siteOf(defaultLocation(scene), scene), scene).path;
}

/** The class of an entry of `Effect.from`: a path, a URL, a `$VARIABLE` or the name of a stored credential. */
export function classOfSource(source: string, scene: Scene): string {
  if (source[0] === "/") return classOfPath(source, scene);
  if (SCHEME.test(source)) return classOfAddress(source, scene) ?? "public";
  if (source[0] === "‹") return effectOnPath("file.list", { text: source }, { cwd: "/" }, scene).class ?? "other";
  return source[0] === "$" ? "environment" : "credentials";
}

/** The host of a URL, or the domain of an e-mail address. */
export function hostOf(target: string): string | undefined {
  return SCHEME.test(target) ? endpointOf(target)?.host : /@([\w.-]+)$/.exec(target)?.[1]?.toLowerCase();
}
