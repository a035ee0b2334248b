import type { Intake } from "#engine/rv/intake.ts";
import { type Records, readRecords } from "./records.ts";

/** In characters, over all conversations. A huge result has room of its own, so that it pushes no other out. */
const ROOM = { local: 1_000_000, other: 3_000_000, huge: 16_000_000 };
const HUGE = 500_000;
/** What an entry counts for beside its text, which bounds how many a search goes through. */
const OVERHEAD = 3000;

export interface Label extends Pick<Intake, "trust" | "fields" | "data"> {
  /** Absent for a message that began a turn. */
  action_id?: string;
  from: string;
  op: string;
  /** The call's own arguments, in lower case: a result that repeats them does not vouch for them. */
  echo: string;
  at: number;
}

/** A masked text that the model was given. It is folded and parsed only once a target is looked for. */
export class Text {
  readonly label: Label;
  readonly body: string;
  readonly conversation: string;
  #folded: string | undefined;
  #records: Records | undefined;

  constructor(conversation: string, body: string, label: Label) {
    this.conversation = conversation;
    this.body = body;
    this.label = label;
  }

  get folded(): string {
    this.#folded ??= this.body.toLowerCase();
    return this.#folded;
  }

  get records(): Records {
    this.#records ??= readRecords(this.body, this.label.fields);
    return this.#records;
  }

  get size(): number {
    return this.body.length + this.label.echo.length + OVERHEAD;
  }

  get isForeign(): boolean {
    return this.label.trust === "untrusted" || this.label.trust === "records";
  }
}

interface Shelf {
  room: number;
  used: number;
  texts: Set<Text>;
}

/** Whole texts, in bounded memory and nowhere else. The oldest go first. */
export class Texts {
  readonly #byConversation = new Map<string, Map<unknown, Text>>();
  readonly #shelves = Object.fromEntries(
    Object.entries(ROOM).map(([name, room]) => [name, { room, used: 0, texts: new Set() }]),
  ) as Record<keyof typeof ROOM, Shelf>;
  readonly #onLoss: (text: Text) => void;

  constructor(onLoss: (text: Text) => void) {
    this.#onLoss = onLoss;
  }

  /** Oldest first. */
  of(conversation: string): Text[] {
    return [...(this.#byConversation.get(conversation)?.values() ?? [])];
  }

  /** A fuller copy of a call's result takes the place of the first. */
  add(text: Text): void {
    const earlier = this.#byConversation.get(text.conversation)?.get(keyOf(text));
    if (earlier) this.#remove(earlier);
    this.#byConversation.getOrInsertComputed(text.conversation, () => new Map()).set(keyOf(text), text);
    const shelf = this.#shelfOf(text);
    shelf.texts.add(text);
    shelf.used += text.size;
    if (shelf.used <= shelf.room) return;
    // A tenth at a time, since finding the oldest of a set that keeps losing it is slow.
    for (const oldest of shelf.texts) {
      if (shelf.used <= shelf.room * 0.9 || (oldest === text && shelf.used <= shelf.room)) break;
      this.#remove(oldest);
      this.#onLoss(oldest);
    }
  }

  #remove(text: Text): void {
    const shelf = this.#shelfOf(text);
    shelf.texts.delete(text);
    shelf.used -= text.size;
    const texts = this.#byConversation.get(text.conversation);
    texts?.delete(keyOf(text));
    if (texts?.size === 0) this.#byConversation.delete(text.conversation);
  }

  #shelfOf({ body, label }: Text): Shelf {
    if (body.length > HUGE) return this.#shelves.huge;
    return label.trust === "local" && label.data === "internal" ? this.#shelves.local : this.#shelves.other;
  }
}

function keyOf(text: Text): unknown {
  return text.label.action_id ?? text;
}
