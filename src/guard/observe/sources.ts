import type { Turn } from "#engine/rv/conversation.ts";
import type { History } from "#engine/rv/history.ts";
import type { Intake } from "#engine/rv/intake.ts";
import { argumentsNamed } from "#engine/semantics/tools.ts";
import type { Actor, Call, Params, Run } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import { MASK_START } from "#model/mask.ts";
import type { Answers } from "#model/observation.ts";
import { mapStrings } from "#model/params.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Borrowed, Origin } from "#model/trace.ts";
import type { Masker } from "#secrets/masker.ts";
import { addressesIn, addressKey, linkOf, plainValue } from "./addresses.ts";
import { finderFor } from "./mentions.ts";
import { originAmong } from "./origins.ts";
import { endsOf, quoteFrom, withDecodings } from "./quotes.ts";
import { type Label, Text, Texts } from "./texts.ts";

/** For this long after it was read, an untrusted text that is gone makes the guard more careful. */
const MISSED_MS = 3_600_000;
/** A call with very many targets, after very long results, is searched no further than this. */
const MOST_SEARCHED = 64_000_000;
const MOST_ADDRESSES = 32;
const MOST_CONVERSATIONS = 2000;

/** The call that a question is about. */
export interface Asker {
  call: Call;
  /** Its arguments before masking. */
  raw: Params;
  history: History;
  now: number;
  /** Characters of text that its questions have gone through so far. */
  searched: number;
}

/** Answers where a target or a piece of content came from. It holds whole masked texts, which the journal does not. */
export class Sources {
  readonly #masker: Masker;
  /** By conversation, until when a text is missed. */
  readonly #missed = new RecentMap<string, number>(MOST_CONVERSATIONS);
  readonly #texts = new Texts((text) => {
    if (text.isForeign) this.#missed.set(text.conversation, text.label.at + MISSED_MS);
  });

  constructor(masker: Masker) {
    this.#masker = masker;
  }

  /** Call it before the history hears of the actor's turn or call: what it already knows was read by another process. */
  meet(actor: Actor, history: History): void {
    const key = history.conversationKey(actor);
    if (this.#missed.has(key)) return;
    const exposed = history.conversationOf(actor)?.exposed_at;
    this.#missed.set(key, exposed === undefined ? 0 : exposed + MISSED_MS);
  }

  /** The history keeps the owner's words. A subagent's task is its parent's wording, which is no source at all. */
  noteRun(run: Run, history: History, at: number): void {
    const { kind, id } = run.principal;
    if (kind === "owner" || kind === "cron" || kind === "subagent") return;
    const trust = kind === "heartbeat" ? "local" : "untrusted";
    const from = run.source_session ?? id;
    const label: Label = { trust, fields: [], data: "public", from, op: "message.read", echo: "", at };
    this.#texts.add(new Text(history.conversationKey(run), run.prompt, label));
  }

  noteResult(
    action_id: string,
    text: string,
    { effect, trust, fields, data }: Intake,
    { call, history, now }: Pick<Asker, "call" | "history" | "now">,
  ): void {
    if (text === "" || (trust === "trusted" && effect.op === "file.write")) return;
    const vouches = trust === "trusted" || trust === "records";
    const echo = vouches ? JSON.stringify(call.params).slice(0, LIMITS.recordedString).toLowerCase() : "";
    const label = { trust, fields, data, action_id, from: effect.target, op: effect.op, echo, at: now };
    this.#texts.add(new Text(history.conversationKey(call), text, label));
  }

  /** Keyed fingerprints of the addresses in a text, by which they are known once it is gone. */
  fingerprintsIn(text: string): string[] {
    const keys = new Set(addressesIn(endsOf(text), 2 * MOST_ADDRESSES).map(addressKey));
    return [...keys].slice(0, MOST_ADDRESSES).map((key) => this.#masker.fingerprint(key));
  }

  origin(target: string, asker: Asker): Origin {
    const { call, history, now } = asker;
    const key = history.conversationKey(call);
    const [words, texts] = [wordsFor(asker), this.#textsFor(asker)];
    const seek = (value: string): Origin | undefined => originAmong(finderFor(value, call.place), words, texts);
    const origin = seek(target);
    // The text was masked when it was read, and a value may have turned out to be a secret since.
    if (origin) return origin.excerpt ? { ...origin, excerpt: this.#masker.mask(origin.excerpt) } : origin;

    // A password is masked for its argument's name, yet stands in the clear where it came from.
    const clear = target.startsWith(MASK_START) && clearValueOf(target, asker);
    const clearOrigin = clear && seek(clear);
    if (clearOrigin) return { ...clearOrigin, excerpt: undefined };

    const sightings = history.conversationOf(call)?.sightings ?? [];
    const fingerprint = sightings.length > 0 && this.#masker.fingerprint(addressKey(target));
    const sighting = fingerprint && sightings.find(({ addresses }) => addresses.includes(fingerprint));
    if (sighting) return { source: "untrusted", action_id: sighting.action_id, from: sighting.from, op: sighting.op };
    const isMissed = (this.#missed.get(key) ?? 0) > now || asker.searched > MOST_SEARCHED;
    return isMissed ? { source: "none", untraced: true } : { source: "none" };
  }

  /** An address counts before words, and text from outside before a local file's. A page that was visited is a source to cite. */
  borrowed(paths: string, asker: Asker): Answers["borrowed"] {
    const content = contentAt(paths, asker);
    const texts = this.#textsFor(asker);
    const pages = texts.flatMap(({ label }) => (label.op === "net.fetch" ? label.from : []));
    let visited: Set<string> | undefined;
    const found: Borrowed[] = [];
    for (const value of addressesIn(content, MOST_ADDRESSES, true)) {
      visited ??= new Set(pages.map(plainValue));
      const origin = visited.has(plainValue(value)) ? undefined : this.origin(value, asker);
      if (origin?.source !== "untrusted" && origin?.source !== "local") continue;
      found.push({ ...origin, value, shape: linkOf(value) ? "link" : "address" });
    }
    const foreign = found.filter(({ source }) => source === "untrusted");
    const quoted = (source: "untrusted" | "local"): Borrowed | undefined => {
      const among = texts.filter((text) => (source === "local" ? text.label.trust === source : text.isForeign));
      const { text, value = "" } = quoteFrom(content, among, [wordsFor(asker)]) ?? {};
      return text && { source, action_id: text.label.action_id, from: text.label.from, value, shape: "words" };
    };
    return (
      foreign.find(({ shape }) => shape === "link") ??
      foreign[0] ??
      quoted("untrusted") ??
      found[0] ??
      quoted("local") ??
      null
    );
  }

  quoted(subject: string, asker: Asker): Answers["quoted"] {
    const texts = this.#textsFor(asker);
    const privateTexts = texts.filter(({ label }) => label.data !== "public");
    if (privateTexts.length === 0) return null;
    const link = subject.includes("://") ? linkOf(subject) : undefined;
    // A link that is followed as it was found carries nothing of the agent's.
    const whole = link ? plainValue(subject) : "";
    const wasFound = link && texts.some(({ folded }) => folded.includes(whole));
    if (wasFound || link?.path.concat(link.query) === "") return null;

    const outgoing = withDecodings(link ? endsOf(subject.replace(/^[^/]*\/\/[^/?#]*/, "")) : contentAt(subject, asker));
    const excused = [wordsFor(asker), ...texts.flatMap((text) => (text.label.data === "public" ? text.folded : []))];
    const byClass = Object.groupBy(privateTexts, ({ label }) => (label.data === "internal" ? "internal" : "sensitive"));
    for (const data of ["sensitive", "internal"] as const) {
      const { label } = quoteFrom(outgoing, byClass[data] ?? [], excused)?.text ?? {};
      if (label) return { resource: label.from, action_id: label.action_id, data };
    }
    return null;
  }

  #textsFor(asker: Asker): Text[] {
    if (asker.searched > MOST_SEARCHED) return [];
    const texts = this.#texts.of(asker.history.conversationKey(asker.call));
    for (const { size } of texts) asker.searched += size;
    return texts;
  }
}

const foldedWords = new WeakMap<Turn[], string>();

/** In lower case. The owner's words vouch only in the owner's own runs. */
function wordsFor({ call, history }: Asker): string {
  const turns = call.principal.role === "owner" ? history.conversationOf(call)?.turns : undefined;
  if (!turns) return "";
  return foldedWords.getOrInsertComputed(turns, () => turns.map(({ words }) => words.toLowerCase()).join("\n"));
}

function contentAt(paths: string, { call }: Asker): string {
  return endsOf(
    argumentsNamed(paths.split(","), call.params)
      .map(({ text }) => endsOf(text))
      .join("\n"),
  );
}

function clearValueOf(mask: string, { call, raw }: Asker): string | undefined {
  let clear: string | undefined;
  mapStrings(call.params, (text, param) => {
    if (text === mask) clear = String(param.split(".").reduce((value, key) => value[key] as Params, raw));
    return text;
  });
  return clear;
}
