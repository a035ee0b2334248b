import { isWithin } from "#engine/semantics/places/globs.ts";
import { LONGEST_WINDOW_MS } from "#model/policy/chain.ts";
import type { Effect } from "#model/trace.ts";
import { dropWhere, renew } from "./bounded.ts";
import type { Overflow } from "./overflow.ts";
import { upwardFrom } from "./paths.ts";

const MOST_HOLDERS = 200;
const MOST_MARKS = 512;

/** Stands for what was added to any repository, since a push does not say which it is in. */
export const COMMITS = "git commits";

const TAINTS = ["secret", "sensitive", "untrusted"] as const;
type Taint = (typeof TAINTS)[number];

/** What is known of one file, folder or secret. */
export interface Mark {
  /** A path, or a masked secret. */
  resource: string;
  taints: Taint[];
  /** Where its data began: for a secret, what it was read from; for a copy, the original. */
  root: string;
  action_id?: string;
  at: number;
}

export type SavedLedger = [holder: string, marks: Mark[]][];

/** The mark that an effect leaves on its target, if any. */
export function markLeftBy(effect: Effect, action_id: string | undefined, at: number): Mark | undefined {
  const { op, target, data, tags, carries } = effect;
  const root = carries?.[0]?.root ?? carries?.[0]?.resource ?? target;
  if (op === "git.write" && data === "secret") return { resource: COMMITS, taints: [data], root, action_id, at };
  if (op !== "file.write" && (op !== "file.read" || data !== "secret" || carries)) return undefined;
  const taints: Taint[] = data === "secret" || data === "sensitive" ? [data] : [];
  if (tags?.includes("outside")) taints.push("untrusted");
  if (taints.length === 0 || effect.class === "device") return undefined;
  return { resource: target, taints, root, action_id, at };
}

/** Where sensitive and outside data lies, for each person and agent. */
export class Ledger {
  #holders = new Map<string, Map<string, Mark>>();
  readonly #overflow: Overflow;

  constructor(overflow: Overflow) {
    this.#overflow = overflow;
  }

  /** Marks only ever gain taints: a call that was meant to overwrite a file may have failed. */
  add(holder: string, mark: Mark): void {
    const marks = this.#holders.get(holder) ?? new Map<string, Mark>();
    const earlier = marks.get(mark.resource);
    const merged = earlier && {
      ...mark,
      root: earlier.root === earlier.resource ? mark.root : earlier.root,
      taints: [...new Set([...earlier.taints, ...mark.taints])],
    };
    const crowded = renew(marks, mark.resource, merged ?? mark, MOST_MARKS);
    if (crowded) this.#spill(holder, crowded[1], mark.at);
    const idle = renew(this.#holders, holder, marks, MOST_HOLDERS);
    if (idle) for (const spilled of idle[1].values()) this.#spill(idle[0], spilled, mark.at);
  }

  /** The marks on a resource and on the folders above it; with `inside`, also on what lies within it. */
  find(holder: string, resource: string, inside: boolean): Mark[] {
    const marks = this.#holders.get(holder);
    const coarse = this.#isCoarse(holder);
    if (!marks && !coarse) return [];
    const found = upwardFrom(resource).flatMap(
      (at) => marks?.get(at) ?? (coarse ? this.#recall(holder, at, "at") : []),
    );
    if (!inside || resource[0] !== "/") return found;
    for (const mark of marks?.values() ?? [])
      if (mark.resource !== resource && isWithin(mark.resource, resource)) found.push(mark);
    return coarse ? [...found, ...this.#recall(holder, resource, "in")] : found;
  }

  /** What was pushed has left, and need not be asked about again. */
  notePush(holder: string): void {
    this.#holders.get(holder)?.delete(COMMITS);
  }

  #isCoarse(holder: string): boolean {
    return !this.#overflow.isEmpty && this.#overflow.has(`marks ${holder}`);
  }

  sweep(now: number): void {
    for (const marks of this.#holders.values()) dropWhere(marks, ({ at }) => at + LONGEST_WINDOW_MS <= now);
    dropWhere(this.#holders, (marks) => marks.size === 0);
  }

  save(): SavedLedger {
    return [...this.#holders].map(([holder, marks]) => [holder, [...marks.values()]]);
  }

  restore(saved: SavedLedger): void {
    this.#holders = new Map(
      saved.map(([holder, marks]) => [holder, new Map(marks.map((mark) => [mark.resource, mark]))]),
    );
  }

  #spill(holder: string, { resource, taints }: Mark, now: number): void {
    this.#overflow.add(`marks ${holder}`, now);
    for (const taint of taints) {
      this.#overflow.add(`${holder} ${taint} at ${resource}`, now);
      for (const folder of upwardFrom(resource).slice(1)) this.#overflow.add(`${holder} ${taint} in ${folder}`, now);
    }
  }

  /** The filter may err, so a secret that only it knows counts as sensitive: enough to ask, never to block. */
  #recall(holder: string, resource: string, place: "at" | "in"): Mark[] {
    const taints = TAINTS.filter((taint) => this.#overflow.has(`${holder} ${taint} ${place} ${resource}`));
    if (taints.length === 0) return [];
    return [
      { resource, taints: taints.map((taint) => (taint === "secret" ? "sensitive" : taint)), root: resource, at: 0 },
    ];
  }
}
