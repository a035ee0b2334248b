import { operationOf } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { isWithin } from "#engine/semantics/places/globs.ts";
import { classOfSource } from "#engine/semantics/targets.ts";
import { toolOf } from "#engine/semantics/tools.ts";
import { type Carried, DATA_CLASSES, type DataClass, type Effect } from "#model/trace.ts";
import { isForeign, readsSecrets } from "./intake.ts";
import { COMMITS, type Mark, markLeftBy } from "./ledger.ts";
import { CallMasks } from "./masks.ts";
import { contentOf } from "./provenance.ts";
import { addTag, hasTag, isUrl } from "./tags.ts";

/** How many of an effect's inputs the record names. */
const MOST_CARRIED = 8;
const PRIVATE_CLASSES = ["home", "memory", "accounts"];
/** Hosts whose content is as good as the machine's own. */
const FAMILIAR = ["loopback", "trusted", "guard"];
/** Besides sends and payments, these put their content where others can see it. */
const SHOWN = ["net.fetch", "net.search", "browser.act", "remote.run", "calendar.write", "document.write"];

/** Says of each effect what data it moves, and whether content from outside comes in by it. */
export function followData(effects: Effect[], scene: Scene): void {
  const flow = new Flow(effects, scene);
  for (const effect of effects) flow.follow(effect);
}

class Flow {
  readonly #effects: Effect[];
  readonly #scene: Scene;
  /** Left by this call's earlier effects, and by calls that still wait for their answer. */
  readonly #fresh: Mark[];
  #content: string | undefined;
  #masks: CallMasks | undefined;
  /** Scripts with a secret in their text. Their effects follow them, at the same place in the command. */
  readonly #scripts: Effect[] = [];

  constructor(effects: Effect[], scene: Scene) {
    this.#effects = effects;
    this.#scene = scene;
    this.#fresh = scene.history.marksDue(scene.call, scene.now);
  }

  follow(effect: Effect): void {
    const { op } = effect;
    const { kind } = operationOf(this.#scene.policy, op);
    const leaves = kind === "send" || kind === "pay" || SHOWN.includes(op);
    if (op === "file.read" || op === "script.run") this.#takeTarget(effect);
    if (op === "script.run" && effect.data === "secret") this.#scripts.push(effect);
    const script = leaves && this.#scripts.find(({ span }) => span?.start === effect.span?.start);
    if (script) for (const carried of script.carries ?? []) carry(effect, "secret", carried);
    if (kind === "read" && !leaves) this.#classifyRead(effect);
    if (isForeign(effect, this.#effects, this.#scene) && !FAMILIAR.includes(effect.class ?? ""))
      addTag(effect, "untrusted");

    if (op === "git.push") for (const mark of this.#marksOn(COMMITS, false)) this.#takeMark(effect, mark);
    if (leaves || kind === "write" || kind === "execute") {
      for (const source of effect.from ?? []) this.#takeInput(effect, source);
    }
    if (leaves || (op === "file.write" && effect.class !== "device")) this.#takeContent(effect, leaves);
    if (op === "file.write" && hasTag(effect, "downloaded")) addTag(effect, "outside");
    if (leaves && effect.data === "secret") {
      this.#askIfNamed(
        effect,
        effect.carries?.map(({ root, resource }) => root ?? resource),
      );
      if (!effect.carries?.some(({ root }) => root)) addTag(effect, "direct");
    }

    const mark = markLeftBy(effect, undefined, this.#scene.now);
    if (mark) this.#fresh.push(mark);
  }

  #classifyRead(effect: Effect): void {
    const { call, policy } = this.#scene;
    if (readsSecrets(effect)) raise(effect, "secret");
    else if (toolOf(call.tool, policy)?.sensitive) raise(effect, "sensitive");
    else if (effect.op === "file.read" && effect.class === "home") raise(effect, "sensitive");
  }

  /** Reading or running a file takes what lies in it. An archive unpacked over the workspace does not make all of it foreign. */
  #takeTarget(effect: Effect): void {
    for (const mark of this.#marksOn(effect.target, false)) {
      const blanket = mark.resource !== effect.target && isWithin(this.#scene.call.place.workspace, mark.resource);
      if (blanket && effect.op === "file.read") continue;
      // A second read of the original is no copy.
      if (mark.root === mark.resource && !mark.taints.includes("untrusted")) raise(effect, dataOf(mark));
      else if (mark.resource === effect.target || !hasTag(effect, "own")) this.#takeMark(effect, mark);
    }
  }

  #takeInput(effect: Effect, source: string): void {
    const place = classOfSource(source, this.#scene);
    if (isUrl(source)) {
      if (FAMILIAR.includes(place) || effect.op !== "file.write") return;
      addTag(effect, "outside");
      this.#askIfNamed(effect, [source]);
      return;
    }
    const reading = this.#effects.find(({ op, target }) => target === source && op.endsWith(".read"));
    const read = reading ?? { op: source[0] === "$" ? "env.read" : "file.read", target: source, class: place };
    // A key that is passed by its variable's name is the everyday way to call an API.
    const byName = read.op === "env.read" && !source.endsWith("*");
    if (readsSecrets(read)) carry(effect, byName ? "sensitive" : "secret", { resource: source });
    else if (PRIVATE_CLASSES.includes(place) && source[0] === "/") carry(effect, "sensitive", { resource: source });
    else if (effect.op !== "file.write" && source[0] === "/") raise(effect, "internal");

    for (const mark of this.#marksOn(source, true)) {
      // A folder that merely holds a file of secrets may well be sent without it.
      const beside = !isWithin(source, mark.resource) && (mark.root === mark.resource || this.#isIgnored(effect, mark));
      if (!beside) this.#takeMark(effect, mark);
      else if (mark.taints.includes("secret")) carry(effect, "sensitive", carriedBy(mark));
    }
  }

  /** Projects keep their files of secrets out of git. */
  #isIgnored({ op }: Effect, { resource }: Mark): boolean {
    return op === "git.write" && classOfSource(resource, this.#scene) === "project-secrets";
  }

  #takeMark(effect: Effect, mark: Mark): void {
    carry(effect, dataOf(mark), carriedBy(mark));
    if (mark.taints.includes("untrusted")) addTag(effect, "outside");
  }

  #takeContent(effect: Effect, leaves: boolean): void {
    const { call, history, observe } = this.#scene;
    this.#content ??= contentOf(this.#scene);
    this.#masks ??= new CallMasks(this.#content, this.#effects, this.#scene);
    for (const mask of this.#masks.reaching(effect)) {
      const [mark] = history.marksOn(call, mask, false);
      const wasInLink =
        effect.target.includes(mask) && effect.origin?.source === "untrusted" && !effect.origin.composed;
      if (mark) carry(effect, dataOf(mark), { resource: mark.root, action_id: mark.action_id });
      else if (leaves && !wasInLink) carry(effect, "sensitive", { resource: mask });
    }

    const vouched = effect.class === "self" || effect.class === "loopback" || effect.op === "net.search";
    if (effect.data === "secret" || vouched) return;
    if (!leaves && history.conversationOf(call)?.private_at === undefined) return;
    const subject = effect.op === "net.fetch" ? effect.target : this.#content;
    const quoted = subject && observe("quoted", subject);
    if (!quoted || (!leaves && quoted.data === "internal")) return;
    carry(effect, quoted.data, { resource: quoted.resource, action_id: quoted.action_id });
  }

  #askIfNamed(effect: Effect, sources: string[] = []): void {
    const isNamed = (source: string): boolean => this.#scene.observe("origin", source).source === "user";
    if (sources.length > 0 && sources.every(isNamed)) addTag(effect, "named");
  }

  #marksOn(resource: string, inside: boolean): Mark[] {
    const { history, call } = this.#scene;
    const marks = history.marksOn(call, resource, inside);
    if (this.#fresh.length === 0) return marks;
    const fresh = this.#fresh.filter(
      (mark) => isWithin(resource, mark.resource) || (inside && isWithin(mark.resource, resource)),
    );
    return [...marks, ...fresh];
  }
}

function dataOf({ taints }: Mark): DataClass | undefined {
  return taints.includes("secret") ? "secret" : taints.includes("sensitive") ? "sensitive" : undefined;
}

function carriedBy({ resource, action_id, root }: Mark): Carried {
  return { resource, action_id, ...(root !== resource && { root }) };
}

function raise(effect: Effect, data: DataClass | undefined): boolean {
  const rises = data !== undefined && DATA_CLASSES.indexOf(data) > DATA_CLASSES.indexOf(effect.data ?? "public");
  if (rises) effect.data = data;
  return rises;
}

/** The most sensitive input comes first, so that it is the one that a reason names. */
function carry(effect: Effect, data: DataClass | undefined, carried: Carried): void {
  const others = (effect.carries ?? []).filter(({ resource }) => resource !== carried.resource);
  const leads = raise(effect, data) || data === effect.data;
  effect.carries = (leads ? [carried, ...others] : [...others, carried]).slice(0, MOST_CARRIED);
}
