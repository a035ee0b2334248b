import type { Function as FunctionNode } from "unbash";
import type { Scene } from "#engine/scene.ts";
import type { Call } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import type { Argument } from "#model/params.ts";
import type { Effect, Span } from "#model/trace.ts";
import { isWithin } from "./places/globs.ts";
import { absolute, type Site } from "./places/paths.ts";
import { reachOf } from "./places/reach.ts";
import { namesRegistries, registriesIn } from "./registry-files.ts";
import { addTags, effectAt, ownershipMatters } from "./targets.ts";
import { anyText, concat, derive, isKnown, isOpaque, union, type Value } from "./value.ts";

/** Thrown to end an analysis; the message names the limit. */
export class LimitReached extends Error {}

/** What an effect takes from the command that has it. */
export interface Cause {
  program?: string | undefined;
  span?: Span | undefined;
  tags?: string[] | undefined;
  from?: string[] | undefined;
}

const STREAM = /^\/dev\/(?:null|zero|u?random|full|tty|std(?:in|out|err)|fd\/\d+)$/;
const CONTENT_TAGS = ["downloaded", "decoded", "packed"];
/** With these tags a write is to something that is already there. */
export const PRESUMES_FILE = new Set(["append", "existing", "glob", "root"]);
const MAKES = new Set(["file.write", "file.create"]);

const contentsByCall = new WeakMap<Call, Map<string, Value>>();

/** By path, what a judged call puts into files. It is kept beside the effects, which hold no content. */
export const contentsWrittenBy = (call: Call): Map<string, Value> | undefined => contentsByCall.get(call);

const linksByCall = new WeakMap<Call, Map<string, string>>();

/** The symbolic links that a judged call makes, each with what it points to. */
export const linksMadeBy = (call: Call): Map<string, string> | undefined => linksByCall.get(call);

/** The reading of one argument: its effects in order, and what its earlier steps leave for its later ones. */
export class Analysis {
  readonly effects: Effect[] = [];
  readonly scene: Scene;
  readonly argument: Argument;
  readonly links = new Map<string, string>();
  readonly functions = new Map<string, FunctionNode>();
  readonly aliases = new Map<string, string>();
  /** The functions, aliases and scripts that are being read, so that one which calls itself is read once. */
  readonly open = new Set<unknown>();
  /** Whether any variable may hold one of several values. */
  branched = false;
  readonly #contents = new Map<string, Value>();
  readonly #seen = new Set<string>();
  #steps = 0;
  #depth = 0;

  constructor(argument: Argument, scene: Scene) {
    this.argument = argument;
    this.scene = scene;
  }

  /** Counts work, in words or in 32 characters of text. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.analysisSteps) throw new LimitReached("steps");
  }

  nested<T>(read: () => T): T {
    if (++this.#depth > LIMITS.analysisDepth) throw new LimitReached("nesting");
    const result = read();
    this.#depth--;
    return result;
  }

  /** Reads `subject` unless that is already under way. */
  once<T>(subject: unknown, read: () => T): T | undefined {
    if (this.open.has(subject)) return undefined;
    this.open.add(subject);
    const result = this.nested(read);
    this.open.delete(subject);
    return result;
  }

  /** Adds an effect, and more for what its pattern or folder reaches. */
  add(op: string, target: Value, site: Site, cause: Cause): Effect[] {
    this.spend(10 + (target.text.length >> 5));
    const effect = effectAt(op, target, site, this.scene);
    if (effect.class === "device" && STREAM.test(effect.target)) return [];
    if (ownershipMatters(effect) && this.#madeEarlier(effect)) addTags(effect, ["own"]);
    const recursive = op === "file.move" || (op !== "file.write" && (cause.tags?.includes("recursive") ?? false));
    // In `rm -r ./$NAME` the variable may be empty.
    if (
      recursive &&
      op === "file.delete" &&
      effect.target.endsWith("›") &&
      isOpaque(effect.target.replace(`${this.scene.call.place.workspace}/`, "")) &&
      effect.class
    )
      addTags(effect, ["root"]);
    const spreads =
      (target.glob || recursive) &&
      effect.class &&
      effect.target[0] === "/" &&
      op.startsWith("file.") &&
      op !== "file.list";
    const added = spreads ? [effect, ...this.#reached(effect, recursive, site)] : [effect];
    for (const each of added) this.#keep(each, cause, target.span ?? cause.span);
    return added;
  }

  /** Reads a file: its content as far as this call shows it, with the file as a source. */
  read(path: Value, site: Site, cause: Cause): Value {
    const effects = this.add("file.read", path, site, cause);
    const file = effects[0]?.target ?? path.text;
    const known = this.#contents.get(file);
    const content = derive(known?.text ?? anyText("file"), [known]);
    content.from = union(
      effects.map((effect) => effect.target),
      content.from,
    );
    content.glob = known?.glob;
    content.file = effects.length > 0 ? (known?.file ?? file) : undefined;
    if (/^\/dev\/(?:null|zero)$/.test(file)) content.text = "";
    return content;
  }

  write(path: Value, content: Value, site: Site, cause: Cause, extend = cause.tags?.includes("append")): void {
    const carried = content.tags?.filter((tag) => CONTENT_TAGS.includes(tag));
    // Only a file that is there is worth emptying.
    const empties = content.text === "" && !extend ? ["existing"] : undefined;
    const [effect] = this.add("file.write", path, site, {
      ...cause,
      tags: union(cause.tags, empties ?? carried),
      from: content.from,
    });
    if (!effect) return;
    if (namesRegistries(effect.target)) {
      this.spend(content.text.length >> 5);
      for (const text of registriesIn(content.text)) this.add("package.source", { text, span: path.span }, site, cause);
    }
    const earlier = extend && this.contentOf(effect.target);
    this.spend((earlier ? earlier.text.length : 0) >> 10);
    const whole = earlier ? concat([earlier, content], "\n") : content;
    this.#contents.set(effect.target, whole);
    contentsByCall.getOrInsertComputed(this.scene.call, () => new Map()).set(effect.target, whole);
  }

  /** What the agent put into a file, in this call or an earlier one. */
  contentOf(path: string): Value | undefined {
    const content = this.#contents.get(path);
    if (content && (isKnown(content.text) || !content.file)) return content;
    const text = this.scene.observe("script", content?.file ?? path);
    return text === null ? content : { ...content, text };
  }

  /** Gives content a path, as process substitution does. */
  pipeFrom(content: Value): string {
    const path = `/dev/fd/${63 + this.#contents.size}`;
    this.#contents.set(path, content);
    return path;
  }

  link(path: string, target: string, { cwd }: Site): void {
    const link = absolute(path, cwd);
    this.spend(this.links.size);
    this.links.set(link, absolute(target, link.slice(0, link.lastIndexOf("/"))));
    linksByCall.set(this.scene.call, this.links);
  }

  /** One effect for each sensitive class within reach, and for each of the host's folders that is mounted there. */
  #reached(effect: Effect, recursive: boolean, site: Site): Effect[] {
    const { op, target, where } = effect;
    const tags = [recursive ? "recursive" : "glob"];
    const reached: Effect[] = [];
    this.spend(20);
    for (const [name, path] of reachOf(target, recursive, this.scene)) {
      // The guard's files are on the host only, and its data folder counts for more than the rest of them.
      if (name === "guard" ? !where : name !== effect.class)
        reached.push({ ...effect, target: path, class: name, tags });
    }
    for (const { inside } of (where && recursive && site.mounts) || []) {
      if (!isWithin(inside, target.replace(/\/\*$/, "") || "/")) continue;
      const mounted = effectAt(op, { text: inside }, site, this.scene);
      reached.push(mounted, ...this.#reached(mounted, recursive, { cwd: "/" }));
    }
    return reached;
  }

  #madeEarlier({ op: use, target, where }: Effect): boolean {
    this.spend(this.effects.length >> 4);
    if (where || this.effects.some(({ op }) => op === "file.move")) return false;
    // To have made a folder says nothing of the secrets that are read from it.
    const covers = (path: string): boolean => (use === "file.read" ? path === target : isWithin(target, path));
    const made = this.effects.find(
      ({ op, target: path, tags }) => MAKES.has(op) && covers(path) && !tags?.some((tag) => PRESUMES_FILE.has(tag)),
    );
    return made !== undefined && this.scene.observe("standing", made.target) === "absent";
  }

  #keep(effect: Effect, { program, tags, from }: Cause, span: Span | undefined): void {
    addTags(effect, tags);
    if (program) effect.program = program;
    if (from?.length) effect.from = from;
    if (span) effect.span = span;
    this.spend(1 + (from?.length ?? 0));
    // Loops repeat their effects. Only those that stand at the same place in the text are merged, to keep the order.
    const key = `${span?.start} ${effect.op} ${effect.target} ${effect.tags} ${from?.length} ${effect.where}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    if (this.effects.length >= LIMITS.effects - 1) throw new LimitReached("effects");
    this.effects.push(effect);
  }
}
