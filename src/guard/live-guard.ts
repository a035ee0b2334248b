import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { keepOnce } from "#journal/keep-once.ts";
import { replaceFile } from "#journal/replace-file.ts";
import { JournalWriter } from "#journal/writer.ts";
import type { Installation } from "#model/call.ts";
import { VERSION } from "#model/product.ts";
import { type Entry, HEARTBEAT_MS, type Heartbeat, type Writer } from "#model/record.ts";
import { Masker } from "#secrets/masker.ts";
import type { DataFolder } from "./data-folder.ts";
import { Guard, type Recorder } from "./guard.ts";
import { PolicyStore } from "./policy/store.ts";

/** A guard tied to the data folder: it writes the journal and, in a plugin, shows that it is alive. */
export class LiveGuard implements Recorder {
  readonly guard: Guard;
  readonly store: PolicyStore;
  /** Set once the host turns out to be a gateway. */
  gatewayPort: number | undefined;
  readonly #folder: DataFolder;
  readonly #writer: Writer;
  readonly #journal: JournalWriter;
  /** The fingerprint that this stream last recorded. */
  #recorded: string | undefined;
  #timer: NodeJS.Timeout | undefined;
  #gap: { lost: number; since: number; cause: string } | undefined;

  constructor(folder: DataFolder, writer: Writer, installation: Installation) {
    this.#folder = folder;
    this.#writer = writer;
    this.#journal = new JournalWriter(folder.journal);
    this.store = new PolicyStore(folder);
    this.guard = new Guard({
      policy: this.store.policy,
      installation,
      masker: new Masker(this.#key()),
      recorder: this,
    });
  }

  /** Harmless to repeat, and may follow `stop`. */
  start(): void {
    if (this.#timer) return;
    this.#timer = setInterval(() => this.tick(), HEARTBEAT_MS).unref();
    this.#recorded = undefined;
    this.#announce();
    this.tick();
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
    this.#timer = undefined;
    this.record({ type: "stop", at: Date.now(), body: { reason } });
    this.#journal.close();
    rmSync(this.#heartbeatFile(), { force: true });
  }

  record(entry: Entry): string | undefined {
    try {
      if (this.#gap) this.#journal.append({ type: "gap", at: entry.at, body: this.#gap });
      this.#gap = undefined;
      this.#journal.append(entry);
      return undefined;
    } catch (error) {
      this.#gap ??= { lost: 0, since: entry.at, cause: (error as Error).message };
      this.#gap.lost++;
      return this.#gap.cause;
    }
  }

  /** The periodic work, none of which a call waits for. */
  tick(): void {
    this.#adoptPolicy();
    this.#journal.maintain();
    if (this.#writer === "plugin") this.#beat();
  }

  #announce(): void {
    const { installation } = this.guard;
    this.record({
      type: "start",
      at: Date.now(),
      body: { writer: this.#writer, pid: process.pid, version: VERSION, installation },
    });
  }

  #adoptPolicy(): void {
    this.store.refresh();
    const { policy, settings, packs } = this.store;
    Object.assign(this.guard, { policy, settings });
    if (policy.fingerprint === this.#recorded) return;
    this.#recorded = policy.fingerprint;
    this.store.keep();
    this.record({
      type: "policy",
      at: Date.now(),
      body: { fingerprint: policy.fingerprint, profile: policy.profile, packs },
    });
  }

  #beat(): void {
    const { fingerprint, profile } = this.guard.policy;
    const heartbeat: Heartbeat = {
      stream: this.#journal.stream,
      at: Date.now(),
      pid: process.pid,
      version: VERSION,
      gateway: this.gatewayPort !== undefined,
      gateway_port: this.gatewayPort,
      fingerprint,
      profile,
      problems: this.#gap ? [{ message: this.#gap.cause }] : [],
    };
    try {
      replaceFile(this.#heartbeatFile(), JSON.stringify(heartbeat));
    } catch {
      // A heartbeat that stays away is itself the report.
    }
  }

  #heartbeatFile(): string {
    return join(this.#folder.heartbeats, `${this.#journal.stream}.json`);
  }

  /** With no data folder to keep it in, a key for this process alone still masks. */
  #key(): Buffer {
    try {
      return Buffer.from(
        keepOnce(this.#folder.fingerprintKey, () => randomBytes(32).toString("hex")),
        "hex",
      );
    } catch {
      return randomBytes(32);
    }
  }
}
