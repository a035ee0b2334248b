import type { DataFolder } from "#guard/data-folder.ts";
import type { Guard } from "#guard/guard.ts";
import type { Line } from "#journal/reader.ts";
import { LONGEST_WINDOW_MS } from "#model/policy/chain.ts";
import type { Masker } from "#secrets/masker.ts";
import { Follower } from "./follower.ts";
import type { Notices } from "./notices.ts";
import { readSnapshot, setAside, writeSnapshot } from "./snapshot.ts";

/** A save waits this many times as long as the last one took, which holds saving to half a percent of a core. */
const SAVE_PAUSE = 200;

interface Parts {
  folder: DataFolder;
  stream: string;
  guard: Guard;
  masker: Masker;
  notices: Notices;
}

/** Keeps a guard's history across restarts and in step with other writers: a snapshot, then the journal's tail. */
export class KeptState {
  /** Until the first catching up is done, the history is not all there. */
  isBehind = true;
  /** Why the last attempt to read the journal or to save failed. */
  readonly faults: { reading?: string | undefined; saving?: string | undefined } = {};
  readonly #parts: Parts;
  readonly #follower: Follower;
  #isLoaded = false;
  #isChanged = false;
  #nextSave = 0;
  /** What went wrong since the last report: with the snapshot, and with lines of the journal. */
  #damage: string | undefined;
  #unreadable = 0;
  /** Whether a rebuild has met the start of any stream, and a stream whose recent start is gone. */
  #rebuild = { begun: new Set<string>(), isCut: false };

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#follower = new Follower(parts.folder.journal, parts.stream);
  }

  touch(): void {
    this.#isChanged = true;
  }

  /** Reads for `budget` milliseconds at most, and says whether it should be called again at once. Never throws. */
  catchUp(budget: number, now: number): boolean {
    const deadline = performance.now() + budget;
    if (!this.#isLoaded) this.#load(now);
    try {
      for (const line of this.#follower.news(now - LONGEST_WINDOW_MS)) {
        this.#absorb(line, now);
        if (performance.now() > deadline) return true;
      }
      this.faults.reading = undefined;
    } catch (error) {
      this.faults.reading = `The journal cannot be read: ${(error as Error).message}`;
      if (this.isBehind) this.#unreadable++;
    }
    this.isBehind = false;
    this.#report(now);
    return false;
  }

  /** Never throws. */
  save({ atOnce }: { atOnce: boolean }): void {
    const started = performance.now();
    if (this.isBehind || !this.#isChanged || (!atOnce && started < this.#nextSave)) return;
    const { folder, guard, masker } = this.#parts;
    try {
      const positions = this.#follower.covered();
      writeSnapshot(folder.state, { positions, history: guard.history.save(), memos: masker.memos() });
      this.#isChanged = false;
      this.faults.saving = undefined;
    } catch (error) {
      this.faults.saving = `The monitors' state cannot be saved: ${(error as Error).message}`;
    }
    this.#nextSave = started + SAVE_PAUSE * (performance.now() - started);
  }

  #load(now: number): void {
    this.#isLoaded = true;
    const { folder, guard, masker } = this.#parts;
    try {
      const snapshot = readSnapshot(folder.state);
      if (!snapshot) return;
      guard.history.restore(snapshot.history);
      masker.remember(snapshot.memos);
      this.#follower.positions = snapshot.positions;
    } catch (error) {
      const aside = setAside(folder.state, now);
      this.#damage = `The saved state was not used: ${(error as Error).message}.${aside ? ` It is now ${aside}.` : ""}`;
    }
  }

  #absorb({ record }: Line, now: number): void {
    const { guard, masker, notices } = this.#parts;
    this.#isChanged = true;
    if (!record) {
      this.#unreadable++;
      return;
    }
    const isRecent = record.at > now - LONGEST_WINDOW_MS;
    if (this.#damage && !this.#rebuild.begun.has(record.stream)) {
      this.#rebuild.begun.add(record.stream);
      this.#rebuild.isCut ||= record.seq > 1 && isRecent;
    }
    try {
      if (record.type === "learned") masker.remember(record.body.memos);
      else guard.history.apply(record, guard.policy);
      if (record.type === "recovery") notices.about(record);
    } catch {
      this.#unreadable++;
    }
  }

  /** State that could not be had is put on the record, and makes every guard that reads it more careful. */
  #report(now: number): void {
    if (!this.#damage && this.#unreadable === 0) return;
    const { begun, isCut } = this.#rebuild;
    const complete = this.#unreadable === 0 && begun.size > 0 && !isCut;
    const lines = this.#unreadable > 0 && `The journal could not be read in ${this.#unreadable} place(s).`;
    const body = { cause: [this.#damage, lines].filter(Boolean).join(" "), complete };
    this.#damage = undefined;
    this.#unreadable = 0;
    this.#parts.guard.note({ type: "recovery", at: now, body });
    this.#parts.notices.about({ type: "recovery", at: now, body });
  }
}
