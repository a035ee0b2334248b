import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { askBecause, unjudged } from "#engine/fault.ts";
import { judge } from "#engine/judge.ts";
import { GRANT_HOURS } from "#engine/pmkb/grants.ts";
import { operationOf, type Policy } from "#engine/policy.ts";
import { History } from "#engine/rv/history.ts";
import { isApproval } from "#model/action.ts";
import type { Call, Installation, Params, Run } from "#model/call.ts";
import type { Decision } from "#model/decision.ts";
import { LIMITS } from "#model/limits.ts";
import type { Answers, Observe, Observed, Question } from "#model/observation.ts";
import { mapStrings } from "#model/params.ts";
import type { Bodies, Entry, Outcome, Resolution } from "#model/record.ts";
import { DEFAULT_SETTINGS, type Settings } from "#model/settings.ts";
import type { Masker } from "#secrets/masker.ts";
import { cutForRecord, exceededLimit } from "./bounds.ts";
import { Files } from "./observe/files.ts";
import { Sources } from "./observe/sources.ts";

export interface Recorder {
  /** Returns why the entry could not be written, or nothing once it is. */
  record(entry: Entry): string | undefined;
}

export interface GuardParts {
  policy: Policy;
  installation: Installation;
  masker: Masker;
  /** Without one, nothing is recorded: for `check` and `policy test`. */
  recorder?: Recorder;
  clock?: () => number;
}

/** A judged call, which its host hands back with what became of it. */
export interface Judged {
  /** The call is masked and whole. */
  body: Bodies["decision"];
  resolution?: Resolution;
}

/** A decision before it is recorded. The call is masked and whole. */
export type Draft = Bodies["decision"];

export interface Result {
  text: string;
  failed: boolean;
  /** The arguments that ran, where the host tells. */
  params?: Params;
  durationMs?: number | undefined;
}

const HOUR_MS = 3_600_000;

/** The running guard: masks, judges, records and remembers. Every host goes through it. */
export class Guard {
  policy: Policy;
  installation: Installation;
  settings: Settings = DEFAULT_SETTINGS;
  history = new History();
  readonly sources = new Sources();
  readonly #files: Files;
  readonly #masker: Masker;
  readonly #recorder: Recorder | undefined;
  readonly #clock: () => number;

  constructor({ policy, installation, masker, recorder, clock = Date.now }: GuardParts) {
    this.policy = policy;
    this.installation = installation;
    this.#masker = masker;
    this.#files = new Files(masker);
    this.#recorder = recorder;
    this.#clock = clock;
  }

  startRun(run: Run): void {
    const masked = { ...run, prompt: this.#masker.mask(run.prompt) };
    this.sources.noteRun(masked);
    this.#note({
      type: "run",
      at: this.#clock(),
      body: { ...masked, prompt: masked.prompt.slice(0, LIMITS.recordedString) },
    });
  }

  /** Never throws, and never allows a change that it could not record. */
  judge(raw: Call): Judged {
    return this.commit(this.weigh(raw));
  }

  /** The engine's decision, not yet recorded or remembered. */
  weigh(raw: Call): Draft {
    const started = performance.now();
    const observed: Observed = {};
    const { call, decision } = this.#decide(raw, observed, this.#clock());
    const micros = Math.round((performance.now() - started) * 1000);
    return { action_id: randomUUID(), call, decision, observed, micros };
  }

  /** Records a draft, whose decision a second opinion may have changed. */
  commit(body: Draft): Judged {
    const at = this.#clock();
    const { decision } = body;
    if (decision.action === "ask") body.expires_at = at + this.settings.approval_timeout_seconds * 1000;
    const entry: Entry<"decision"> = { type: "decision", at, body: cutForRecord(body) };
    const error = this.#recorder?.record(entry);
    if (error !== undefined && this.#changesSomething(decision)) {
      body.decision = entry.body.decision = askBecause(decision, "unrecorded", { error });
    }
    this.history.apply(entry, this.policy);
    if (body.decision.action === "allow") this.#files.noteCall(body, this.policy);
    return { body };
  }

  /** Notes how OpenClaw's card ended. Only the first answer counts. */
  resolve(judged: Judged, resolution: Resolution): void {
    if (judged.resolution) return;
    judged.resolution = resolution;
    const { action_id, call, decision } = judged.body;
    const at = this.#clock();
    this.#note({ type: "resolution", at, body: { action_id, resolution } });
    if (isApproval(resolution)) this.#files.noteCall(judged.body, this.policy);
    if (resolution !== "allow-always") return;
    for (const scope of decision.offer ?? []) {
      const holder = { principal: call.principal.id, agent: call.agent };
      const id = `grant-${randomUUID().slice(0, 8)}`;
      this.#note({
        type: "grant",
        at,
        body: { id, ...scope, ...holder, action_id, expires_at: at + GRANT_HOURS * HOUR_MS },
      });
    }
  }

  /** Notes a call's end. The host reports one for calls that never ran, too. */
  finish(judged: Judged, result: Result): void {
    const { action_id, call, decision } = judged.body;
    const stopped = decision.action === "block" || (judged.resolution && !isApproval(judged.resolution));
    const text = stopped ? this.#masker.mask(result.text) : this.read(judged, result.text);
    const outcome: Outcome = {
      status: stopped ? "not_run" : result.failed ? "failed" : "executed",
      excerpt: text.slice(0, LIMITS.excerpt),
      size: result.text.length,
      duration_ms: result.durationMs,
    };
    const ran = result.params && !exceededLimit(result.params) && this.#mask(result.params);
    if (ran && !stopped && !isDeepStrictEqual(ran, call.params)) outcome.drift = ran;
    this.#note({ type: "result", at: this.#clock(), body: { action_id, ...outcome } });
  }

  /** Takes in text that a call gave the model, and returns it masked. A host may call it again with a fuller copy. */
  read(judged: Judged, text: string): string {
    if (judged.body.decision.semantics.classification === "secret") this.#masker.learn(text);
    const masked = this.#masker.mask(text);
    this.sources.noteResult(judged.body, masked);
    return masked;
  }

  mask(text: string): string {
    return this.#masker.mask(text);
  }

  #decide(raw: Call, observed: Observed, now: number): { call: Call; decision: Decision } {
    const { policy, history, installation } = this;
    let call: Call = { ...raw, params: {} };
    try {
      const limit = exceededLimit(raw.params);
      if (limit) return { call, decision: unjudged(call.tool, policy, "too-large", { limit }) };
      call = { ...raw, params: this.#mask(raw.params) };
      return {
        call,
        decision: judge({ call, policy, history, installation, now, observe: this.#observer(call, observed) }),
      };
    } catch (error) {
      return {
        call,
        decision: unjudged(call.tool, policy, "guard-fault", { error: this.#masker.mask(String(error)) }),
      };
    }
  }

  /** Asks the world each question once, and keeps the answer for the record. */
  #observer(call: Call, observed: Observed): Observe {
    const ask = (question: Question, subject: string): unknown =>
      question === "origin" ? this.sources.origin(subject, call) : this.#files[question](subject);
    return <Q extends Question>(question: Q, subject: string): Answers[Q] => {
      observed[question] ??= Object.create(null);
      const answers = observed[question] as Record<string, Answers[Q]>;
      if (!(subject in answers)) answers[subject] = ask(question, subject) as Answers[Q];
      return answers[subject] as Answers[Q];
    };
  }

  #mask(params: Params): Params {
    return mapStrings(params, (text, param) => this.#masker.mask(text, param));
  }

  #changesSomething({ trace }: Decision): boolean {
    return trace.effects.some((effect) => operationOf(this.policy, effect.op).kind !== "read");
  }

  #note(entry: Entry): void {
    this.#recorder?.record(entry);
    this.history.apply(entry, this.policy);
  }
}
