import { EventEmitter } from "node:events";
import { readHeartbeats } from "#guard/heartbeats.ts";
import type { LiveGuard } from "#guard/live-guard.ts";
import type { Verifier } from "#journal/verifier.ts";
import type { GuardStatus, Problem } from "#model/api.ts";
import type { Heartbeat } from "#model/record.ts";
import type { IndexFollower } from "#server/index/follower.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import type { ServerOptions } from "#server/serve.ts";
import { AbandonedAsks } from "./abandoned.ts";
import { recordedProblems } from "./problems.ts";
import { Pulse } from "./pulse.ts";

interface Watched {
  options: ServerOptions;
  live: LiveGuard;
  index: JournalIndex;
  follower: IndexFollower;
  verifier: Verifier;
}

/** Works out whether the guard is on and what is wrong, and ends the asks that nobody will answer. */
export class Monitor extends EventEmitter<{ changed: [GuardStatus] }> {
  /** The last heartbeat of every plugin that has not stopped in good order. */
  heartbeats: Heartbeat[] = [];
  readonly #watched: Watched;
  readonly #pulse = new Pulse();
  readonly #abandoned: AbandonedAsks;
  #fresh: Heartbeat[] = [];
  #fault: Error | undefined;
  #announced = "";

  constructor(watched: Watched) {
    super();
    this.#watched = watched;
    this.#abandoned = new AbandonedAsks(watched.index);
  }

  /** Never throws. */
  tick(): void {
    const { index, follower } = this.#watched;
    this.status();
    this.#orElse(undefined, () => {
      const conclusions = follower.isCurrent ? this.#abandoned.find(this.heartbeats, this.#fresh) : [];
      if (conclusions.length === 0) return;
      index.conclude(conclusions);
      follower.emit("advanced");
    });
  }

  /**
   * Never throws: what cannot be read is one of the problems. Whoever asks, a change goes to every reader, or the one
   * who saw a passing state would never hear that it has passed.
   */
  status(): GuardStatus {
    const status = this.#look();
    const text = JSON.stringify(status);
    if (text !== this.#announced) this.emit("changed", status);
    this.#announced = text;
    return status;
  }

  #look(): GuardStatus {
    const { options, live, index } = this.#watched;
    this.heartbeats = this.#orElse([], () => readHeartbeats(options.folder));
    this.#fresh = this.heartbeats.filter(({ stream, at }) => this.#pulse.isAlive(stream, at));
    const port = this.#fresh.find((beat) => beat.gateway_port)?.gateway_port;
    return {
      guards: this.#fresh.map(({ at: _at, ...guard }) => guard),
      last_heard: this.#fresh.length > 0 ? undefined : this.#orElse(undefined, () => this.#lastHeard()),
      profile: live.store.policy.profile,
      policy_fingerprint: live.store.policy.fingerprint,
      settings: live.store.settings,
      packs: live.store.packs,
      control_ui: port && !options.demo ? `http://127.0.0.1:${Number(port)}/` : undefined,
      journal: this.#orElse("", () => index.meta.journal),
      indexing: index.progress,
      problems: this.#problems(),
    };
  }

  #lastHeard(): number | undefined {
    const { database } = this.#watched.index;
    const [recorded = 0] = database.column<number>("SELECT max(last_at) FROM streams WHERE writer = 'plugin'");
    return Math.max(recorded, ...this.heartbeats.map(({ at }) => at)) || undefined;
  }

  #problems(): Problem[] {
    const { options, live, index, follower, verifier } = this.#watched;
    const recorded = this.#orElse([], () => recordedProblems(index, options.command));
    const fault = follower.fault ?? this.#fault;
    this.#fault = undefined;
    const verify = `${options.command} verify-audit`;
    const own = [
      verifier.status.integrity?.ok === false && {
        message: `The record does not verify. Run "${verify}".`,
        zh: `记录未通过校验。请运行“${verify}”。`,
      },
      fault && {
        message: `This list may be behind, since the server cannot keep its index: ${fault.message}`,
        zh: `服务器无法维护索引，列表可能滞后：${fault.message}`,
      },
    ];
    const all: Problem[] = [
      ...own.flatMap((problem) => problem || []),
      ...this.#fresh.flatMap((beat) => beat.problems),
      ...live.store.problems,
      ...live.problems(),
      ...recorded,
    ];
    // Plugins and the server read the same packs, and find the same faults.
    return [...new Map(all.map((problem) => [[problem.file, problem.line, problem.message].join(), problem])).values()];
  }

  #orElse<T>(fallback: T, read: () => T): T {
    try {
      return read();
    } catch (error) {
      this.#fault = error as Error;
      return fallback;
    }
  }
}
