import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { replaceFile } from "#journal/replace-file.ts";
import { JournalWriter } from "#journal/writer.ts";
import type { Problem } from "#model/api.ts";
import type { Installation } from "#model/call.ts";
import { VERSION } from "#model/product.ts";
import { type Bodies, type Entry, HEARTBEAT_MS, type Heartbeat, type Writer } from "#model/record.ts";
import { Masker } from "#secrets/masker.ts";
import type { DataFolder } from "./data-folder.ts";
import { Guard, type Recorder } from "./guard.ts";
import { PolicyStore } from "./policy/store.ts";
import { FingerprintKey } from "./state/fingerprint-key.ts";
import { KeptState } from "./state/kept-state.ts";
import { Notices } from "./state/notices.ts";

/** How long reading the journal may hold things up: at a start, before a call, and at a time in the background. */
const START_MS: Record<Writer, number> = { plugin: 30, server: 50, cli: Number.POSITIVE_INFINITY };
const CALL_MS = 500;
const SLICE_MS = 10;
/** The wall clock has jumped when it parts from the steady one by this much. */
const JUMP_MS = 30_000;

const DELETED =
  "The data folder was deleted while the guard ran. Its earlier records, your packs and your settings are gone; the monitors' state was kept.";

/** A guard tied to the data folder: it writes the journal, keeps its state and, in a plugin, shows that it is alive. */
export class LiveGuard implements Recorder {
  readonly guard: Guard;
  readonly store: PolicyStore;
  /** Set once the host turns out to be a gateway. */
  gatewayPort: number | undefined;
  readonly #folder: DataFolder;
  readonly #writer: Writer;
  readonly #journal: JournalWriter;
  readonly #key: FingerprintKey;
  readonly #state: KeptState;
  readonly #notices = new Notices();
  /** The fingerprint that this stream last recorded. */
  #recorded: string | undefined;
  #timer: NodeJS.Timeout | undefined;
  #slice: NodeJS.Timeout | undefined;
  #gap: Bodies["gap"] | undefined;
  #clockOffset = Date.now() - performance.now();

  constructor(folder: DataFolder, writer: Writer, installation: Installation) {
    this.#folder = folder;
    this.#writer = writer;
    this.#journal = new JournalWriter(folder.journal);
    this.#key = new FingerprintKey(folder.fingerprintKey);
    this.store = new PolicyStore(folder);
    const masker = new Masker(this.#key.bytes);
    const guard = new Guard({
      policy: this.store.policy,
      installation,
      masker,
      recorder: this,
      clock: () => this.#now(),
      isBehind: () => this.#isBehind(),
    });
    guard.settings = this.store.settings;
    this.guard = guard;
    this.#state = new KeptState({ folder, stream: this.#journal.stream, guard, masker, notices: this.#notices });
  }

  /** Harmless to repeat, and may follow `stop`. */
  start(): void {
    if (this.#timer) return;
    this.#timer = setInterval(() => this.tick(), HEARTBEAT_MS).unref();
    this.#recorded = undefined;
    this.catchUp(START_MS[this.#writer]);
    this.#announce();
    this.#adoptPolicy();
    this.#beat();
  }

  /** Adopts the installation as it is now: owners and ports change while a gateway lives. */
  describe(installation: Installation): void {
    if (isDeepStrictEqual(installation, this.guard.installation)) return;
    this.guard.installation = installation;
    if (this.#timer) this.#announce();
  }

  stop(reason: string): void {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    clearTimeout(this.#slice);
    this.#timer = undefined;
    this.record({ type: "stop", at: this.#now(), body: { reason } });
    this.#journal.close();
    this.#save({ atOnce: true });
    this.#tryHeartbeat((file) => rmSync(file, { force: true }));
  }

  record(entry: Entry): string | undefined {
    this.#state.touch();
    try {
      this.#closeGap(entry.at);
      this.#journal.append(entry);
      return undefined;
    } catch (error) {
      this.#gap ??= { lost: 0, since: entry.at, cause: (error as Error).message };
      this.#gap.lost++;
      return this.#gap.cause;
    }
  }

  /** Reads the saved state and what other writers have added since. What `budget` leaves goes on in the background. */
  catchUp(budget: number = Number.POSITIVE_INFINITY): boolean {
    clearTimeout(this.#slice);
    const hasMore = this.#state.catchUp(budget, this.#now());
    this.#slice = hasMore ? setTimeout(() => this.catchUp(SLICE_MS)).unref() : undefined;
    return !hasMore;
  }

  /** The periodic work, none of which a call waits for. */
  tick(): void {
    const now = this.#now();
    if (this.#key.restore()) {
      this.#notices.add("deleted", DELETED, now);
      this.#recorded = undefined;
      this.#announce();
    }
    this.#adoptPolicy();
    try {
      this.#closeGap(now);
    } catch {
      // The gap stays open, and among the problems.
    }
    this.#journal.maintain();
    this.catchUp(SLICE_MS);
    this.#save({ atOnce: false });
    this.#beat();
  }

  /** What keeps the guard from working in full, or did within the last day. */
  problems(): Problem[] {
    const { isBehind, faults } = this.#state;
    const gap = this.#gap;
    const problems: [message: string | false | undefined, zh: string][] = [
      [
        gap && `The journal cannot be written, so every change asks; ${gap.lost} record(s) are lost: ${gap.cause}`,
        `记录无法写入，因此每项更改都会询问；已丢失 ${gap?.lost} 条记录：${gap?.cause}`,
      ],
      [
        isBehind && "The guard is still reading its journal, so every change asks.",
        "防护仍在读取记录，因此每项更改都会询问。",
      ],
      [this.#journal.problem, `记录无法签名或写入磁盘。${this.#journal.problem}`],
      [faults.reading, `记录无法读取。${faults.reading}`],
      [faults.saving, `监视器的状态无法保存。${faults.saving}`],
    ];
    return [
      ...problems.flatMap(([message, zh]) => (message ? { message, zh } : [])),
      ...this.#notices.current(Date.now()).map((message) => ({ message, zh: `防护此前发生过故障。${message}` })),
    ];
  }

  /** A call first waits a little for records that are known to be there. */
  #isBehind(): boolean {
    if (this.#state.isBehind || this.#slice) this.catchUp(CALL_MS);
    return this.#state.isBehind;
  }

  /** The wall clock. A jump goes on the record first, so that it ends no window. A machine's sleep counts as one. */
  #now(): number {
    const now = Date.now();
    const jump_ms = Math.round(now - performance.now() - this.#clockOffset);
    this.#clockOffset += jump_ms;
    if (Math.abs(jump_ms) >= JUMP_MS) this.guard.note({ type: "clock", at: now, body: { jump_ms } });
    return now;
  }

  /** A command only records: its history lacks its own entries, and has nothing that the journal does not. */
  #save(when: { atOnce: boolean }): void {
    if (this.#writer !== "cli") this.#state.save(when);
  }

  #closeGap(at: number): void {
    if (!this.#gap) return;
    const entry: Entry<"gap"> = { type: "gap", at, body: this.#gap };
    this.#journal.append(entry);
    this.#gap = undefined;
    this.#notices.about(entry);
  }

  #announce(): void {
    const body = { writer: this.#writer, pid: process.pid, version: VERSION, installation: this.guard.installation };
    this.guard.note({ type: "start", at: this.#now(), body });
  }

  #adoptPolicy(): void {
    this.store.refresh();
    const { policy, settings, packs } = this.store;
    Object.assign(this.guard, { policy, settings });
    if (policy.fingerprint === this.#recorded) return;
    this.store.keep();
    const body = { fingerprint: policy.fingerprint, profile: policy.profile, packs };
    this.record({ type: "policy", at: this.#now(), body });
    this.#recorded = policy.fingerprint;
  }

  #beat(): void {
    const { fingerprint, profile } = this.guard.policy;
    this.#tryHeartbeat((file) => {
      const heartbeat: Heartbeat = {
        stream: this.#journal.stream,
        at: Date.now(),
        pid: process.pid,
        version: VERSION,
        gateway: this.gatewayPort !== undefined,
        gateway_port: this.gatewayPort,
        fingerprint,
        profile,
        problems: this.problems(),
      };
      replaceFile(file, JSON.stringify(heartbeat));
    });
  }

  #tryHeartbeat(change: (file: string) => void): void {
    if (this.#writer !== "plugin") return;
    try {
      change(join(this.#folder.heartbeats, `${this.#journal.stream}.json`));
    } catch {
      // A heartbeat that stays away, or goes stale, is itself the report.
    }
  }
}
