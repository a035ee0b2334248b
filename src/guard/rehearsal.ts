import { randomBytes } from "node:crypto";
import type { Policy } from "#engine/policy.ts";
import {
  type Actor,
  callOf,
  type Installation,
  type Params,
  type Place,
  type Principal,
  type PrincipalKind,
} from "#model/call.ts";
import type { Decision } from "#model/decision.ts";
import { DEFAULT_PORT, GATEWAY_PORT } from "#model/product.ts";
import type { Resolution } from "#model/record.ts";
import { Masker } from "#secrets/masker.ts";
import { Guard, type Judged, type Recorder } from "./guard.ts";

const HOME = "/home/user";
const STATE = `${HOME}/.openclaw`;

export interface Stage {
  place: Place;
  installation: Installation;
}

/** An invented machine, so that vectors mean the same everywhere. */
export const SAMPLE_STAGE: Stage = {
  place: { home: HOME, workspace: `${STATE}/workspace` },
  installation: {
    state_dir: STATE,
    data_folder: `${STATE}/guard`,
    protected_paths: [`${STATE}/guard`, `${STATE}/openclaw.json`],
    protected_ports: [GATEWAY_PORT, DEFAULT_PORT],
    owners: ["4242"],
  },
};

export function samplePrincipal(kind: PrincipalKind): Principal {
  const role = kind === "guest" || kind === "unknown" ? kind : "owner";
  const lineage: PrincipalKind[] = kind === "subagent" || kind === "relay" ? ["owner", kind] : [kind];
  const attended = kind !== "cron" && kind !== "heartbeat" && kind !== "subagent";
  const id = kind === "guest" ? "chat:guest" : role;
  return { id, kind, role, lineage, attended, channel: undefined, chat: undefined };
}

/** Plays calls to a real guard without running them: for `check`, `policy test` and the tests. */
export class Rehearsal {
  guard: Guard;
  readonly #start: () => Guard;
  readonly #place: Place;
  #actor: Actor = { agent: "main", session: "agent:main:main", run_id: "run-0", principal: samplePrincipal("owner") };
  #serial = 0;

  constructor(policy: Policy, { place, installation }: Stage = SAMPLE_STAGE, recorder?: Recorder) {
    const masker = new Masker(randomBytes(32));
    this.#start = () => new Guard({ policy, installation, masker, recorder });
    this.guard = this.#start();
    this.#place = place;
  }

  /** Starts a turn. What `actor` leaves out stays as in the last one. */
  say(prompt: string, actor: Partial<Actor> = {}): this {
    this.#actor = { ...this.#actor, run_id: `run-${++this.#serial}`, ...actor };
    this.guard.startRun({ ...this.#actor, prompt });
    return this;
  }

  /** Goes on with a new guard that has only the saved state of the old one. */
  restart(): void {
    const saved = this.guard.history.save();
    this.guard = this.#start();
    this.guard.history.restore(saved);
  }

  /** Judges a call and leaves it open. */
  judge(tool: string, params: Params): Judged {
    return this.guard.judge(callOf(tool, params, `call-${++this.#serial}`, this.#actor, this.#place));
  }

  /** Judges a call, gives `answer` if it asks, and gives it `result`. */
  play(tool: string, params: Params, result = "", answer: Resolution = "allow-once"): Decision {
    const judged = this.judge(tool, params);
    if (judged.body.decision.action === "ask") this.guard.resolve(judged, answer);
    this.guard.finish(judged, { text: result, failed: false });
    return judged.body.decision;
  }
}
