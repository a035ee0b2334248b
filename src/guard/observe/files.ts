import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { posix } from "node:path";
import type { Policy } from "#engine/policy.ts";
import { contentsWrittenBy, linksMadeBy, PRESUMES_FILE } from "#engine/semantics/analysis.ts";
import { isWithin } from "#engine/semantics/places/globs.ts";
import { absolute } from "#engine/semantics/places/paths.ts";
import { argumentsNamed, usesOf } from "#engine/semantics/tools.ts";
import { isOpaque } from "#engine/semantics/value.ts";
import type { Call } from "#model/call.ts";
import type { FileAnswers } from "#model/file-answers.ts";
import { flatMap } from "#model/flat-map.ts";
import { LIMITS } from "#model/limits.ts";
import { argumentsAt } from "#model/params.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Bodies } from "#model/record.ts";
import type { Effect } from "#model/trace.ts";
import type { Masker } from "#secrets/masker.ts";

const MOST_FILES = 5000;
/** Characters of written text kept in memory. Past it, the oldest files are read from disk when they are run. */
const TEXT_BUDGET = 4_000_000;
const MOST_LINKS = 64;
/** A file that changed this long after the agent's call was judged may hold another text. */
const WRITE_MS = 5000;
const LINK_HOPS = 40;
/** After this long, a person may have put work of their own into what the agent made. */
const OWN_MS = 12 * 3_600_000;

/** Null for a path that cannot be looked at, as for one that is absent. */
function attempt<T>(look: () => T | undefined): T | null {
  try {
    return look() ?? null;
  } catch {
    return null;
  }
}

const statOf = (path: string): Stats | null => attempt(() => statSync(path, { throwIfNoEntry: false }));

const childOf = (folder: string, name: string): string => (folder === "/" ? folder + name : `${folder}/${name}`);

/** Resolves the links in as much of a path as exists, and a link whose target is yet to be made. */
function resolve(path: string, hops = 0): string {
  let start = path;
  let absent = "";
  for (; start.length > 1 && !existsSync(start); start = posix.dirname(start)) absent = start;
  const real = attempt(() => realpathSync.native(start)) ?? start;
  if (!absent) return real;
  const missing = childOf(real, posix.basename(absent));
  const isLink = hops < LINK_HOPS && attempt(() => lstatSync(missing, { throwIfNoEntry: false }))?.isSymbolicLink();
  const found = isLink
    ? resolve(posix.resolve(real, attempt(() => readlinkSync(missing)) ?? missing), hops + 1)
    : missing;
  return absolute(found + path.slice(absent.length), "/");
}

/** Answers the engine's questions about the file system, for one agent. */
export class Files {
  /** The files that the agent wrote, with their masked text where that is known. */
  readonly #written = new RecentMap<string, string | null>(MOST_FILES);
  /** When the agent made each path that was absent before. */
  readonly #made = new RecentMap<string, number>(MOST_FILES);
  /** Links that the agent's calls make. Calls of one turn are all judged before any has run. */
  readonly #links = new RecentMap<string, string>(MOST_LINKS);
  /** When each text in `#written` was noted. */
  readonly #noted = new RecentMap<string, number>(MOST_FILES);
  readonly #masker: Masker;
  #textSize = 0;

  constructor(masker: Masker) {
    this.#masker = masker;
  }

  link(path: string): FileAnswers["link"] {
    const real = path.length > LIMITS.path ? path : resolve(this.#throughComingLinks(path));
    return real === path || real === posix.resolve(path) ? null : real;
  }

  script(path: string): FileAnswers["script"] {
    const text = this.#written.get(path);
    if (text === undefined) return null;
    const isFresh = (statOf(path)?.mtimeMs ?? 0) <= (this.#noted.get(path) ?? 0) + WRITE_MS;
    if (text !== null && isFresh) return text;
    const onDisk = this.#fromDisk(path);
    // A binary that the agent built is not worth reading again at each run.
    if (onDisk === null && existsSync(path)) this.#written.delete(path);
    return onDisk;
  }

  standing(path: string): FileAnswers["standing"] {
    for (let made = path; made.length > 1; made = posix.dirname(made))
      if (Date.now() - (this.#made.get(made) ?? 0) < OWN_MS) return "own";
    const stats = statOf(path);
    return stats ? (stats.isDirectory() ? "folder" : "file") : "absent";
  }

  hostProcess(id: string): FileAnswers["hostProcess"] {
    return Number(id) === process.pid || (Number(id) === process.ppid && process.ppid > 1);
  }

  /** Notes a call that may run, before it does. */
  noteCall({ call, decision }: Bodies["decision"], policy: Policy): void {
    const { effects } = decision.trace;
    for (const [link, target] of linksMadeBy(call) ?? []) this.#links.set(link, target);
    for (const effect of effects) {
      if ((effect.op !== "file.write" && effect.op !== "file.create") || effect.target[0] !== "/") continue;
      if (!effect.where) this.#noteMaking(effect, effects, call);
      if (effect.op === "file.write") this.#keep(effect.target, this.#textAfter(effect, call, policy));
    }
  }

  #throughComingLinks(path: string): string {
    for (const [link, target] of this.#links) {
      if (isWithin(path, link) && !existsSync(link)) return target + path.slice(link.length);
    }
    return path;
  }

  #noteMaking({ op, target, from, tags, class: name }: Effect, effects: Effect[], call: Call): void {
    if (from && effects.some((other) => other.op === "file.move" && !other.tags?.includes("own"))) {
      // What was moved here is someone else's, and so is any folder that now holds it.
      for (let path = target; path.length > 1; path = posix.dirname(path)) this.#made.delete(path);
      return;
    }
    const presumesFile = call.tool === "edit" || tags?.some((tag) => PRESUMES_FILE.has(tag));
    const isKeyFolder = op === "file.create" && name === "credentials";
    if (presumesFile || isKeyFolder || name === "temporary" || name === "generated") return;
    if (!this.#made.has(target) && !existsSync(target)) this.#made.set(target, Date.now());
  }

  /** What a file will hold. Null leaves it to be read from disk, and undefined means that it is not the agent's text. */
  #textAfter({ target, from }: Effect, call: Call, policy: Policy): string | null | undefined {
    const content = contentsWrittenBy(call)?.get(target);
    if (content && !isOpaque(content.text)) return content.text;
    const source = content?.file ?? from?.[0];
    if (source) return this.#written.has(source) ? (this.#written.get(source) ?? null) : undefined;

    const written = flatMap(usesOf(call.tool, call.params, policy), (use) => argumentsNamed(use.content, call.params));
    if (content || written.length === 0) return existsSync(target) ? null : this.#written.get(target);
    const replaced = argumentsAt(call.params, "edits.oldText");
    if (replaced.length === 0) return written.map(({ text }) => text).join("\n");

    let text = this.#written.get(target) ?? this.#fromDisk(target) ?? "";
    for (const old of replaced) {
      const added = written.find(({ param }) => param === old.param.replace("oldText", "newText"))?.text ?? "";
      text = text.includes(old.text) ? text.replace(old.text, () => added) : `${text}\n${added}`;
    }
    return text;
  }

  #keep(path: string, text: string | null | undefined): void {
    if (text === undefined) return void this.#written.delete(path);
    // One character past the limit is enough for the engine to refuse it.
    this.#written.set(path, text?.slice(0, LIMITS.code + 1) ?? null);
    this.#noted.set(path, Date.now());
    this.#textSize += text?.length ?? 0;
    if (this.#textSize <= TEXT_BUDGET) return;
    this.#textSize = 0;
    for (const [kept, each] of [...this.#written].reverse()) {
      if (this.#textSize + (each?.length ?? 0) > TEXT_BUDGET / 2) Map.prototype.set.call(this.#written, kept, null);
      else this.#textSize += each?.length ?? 0;
    }
  }

  #fromDisk(path: string): string | null {
    const stats = statOf(path);
    if (!stats?.isFile() || stats.size > LIMITS.code) return null;
    const text = attempt(() => readFileSync(path, "utf8"));
    return text === null || text.includes("\0") ? null : this.#masker.mask(text);
  }
}
