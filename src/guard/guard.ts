import { randomUUID, randomUUIDv7 } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { askBecause, unjudged } from "#engine/fault.ts";
import { judge } from "#engine/judge.ts";
import { GRANT_MS } from "#engine/pmkb/grants.ts";
import { operationOf, type Policy } from "#engine/policy.ts";
import { History } from "#engine/rv/history.ts";
import { holderOfSecrets, intakeOf, readsSecrets } from "#engine/rv/intake.ts";
import { isApproval } from "#model/action.ts";
import { type Call, callOf, type Installation, type Params, type Run } from "#model/call.ts";
import type { Decision } from "#model/decision.ts";
import { LIMITS } from "#model/limits.ts";
import { MASK_START, MASKS } from "#model/mask.ts";
import type { Answers, Observation, Observe, Question } from "#model/observation.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Bodies, Entry, Resolution } from "#model/record.ts";
import { DEFAULT_SETTINGS, type Settings } from "#model/settings.ts";
import type { Masker } from "#secrets/masker.ts";
import { cutForRecord, exceededLimit } from "./bounds.ts";
import { Files } from "./observe/files.ts";
import { type Asker, Sources } from "./observe/sources.ts";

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
  /** Whether the history still lacks records that the journal has. */
  isBehind?: () => boolean;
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

/** Of one result, so that a dump of secrets cannot crowd the others out. */
const MOST_SECRETS = 128;
/** The agents whose own files are remembered. */
const MOST_AGENTS = 32;

/** The running guard: masks, judges, records and remembers. Every host goes through it. */
export class Guard {
  policy: Policy;
  settings: Settings = DEFAULT_SETTINGS;
  readonly history = new History();
  readonly #sources: Sources;
  readonly #files = new RecentMap<string, Files>(MOST_AGENTS);
  readonly #masker: Masker;
  readonly #recorder: Recorder | undefined;
  readonly #clock: () => number;
  readonly #isBehind: () => boolean;
  installation: Installation;

  constructor({ policy, installation, masker, recorder, clock = Date.now, isBehind = () => false }: GuardParts) {
    this.policy = policy;
    this.installation = this.history.installation = installation;
    this.#masker = masker;
    this.#sources = new Sources(masker);
    this.#recorder = recorder;
    this.#clock = clock;
    this.#isBehind = isBehind;
  }

  startRun(run: Run): void {
    const at = this.#clock();
    const masked = { ...run, prompt: this.#masker.mask(run.prompt) };
    this.#sources.meet(run, this.history);
    this.#sources.noteRun(masked, this.history, at);
    this.#recordMemos(at);
    this.note({ type: "run", at, body: { ...masked, prompt: masked.prompt.slice(0, LIMITS.recordedString) } });
  }

  /** Never allows a change that it could not judge in full, or could not record. */
  judge(raw: Call): Judged {
    return this.commit(this.weigh(raw));
  }

  /** The engine's decision, not yet recorded or remembered. */
  weigh(raw: Call): Draft {
    const started = performance.now();
    const isBehind = this.#isBehind();
    const observed: Observation[] = [];
    const { call, decision: judged } = this.#decide(raw, observed, this.#clock());
    const decision = isBehind && this.#needsCertainty(judged) ? askBecause(judged, "catching-up", {}) : judged;
    const micros = Math.round((performance.now() - started) * 1000);
    return { action_id: randomUUIDv7(), call, decision, observed, micros };
  }

  /** Records a draft, whose decision a second opinion may have changed. */
  commit(body: Draft): Judged {
    const at = this.#clock();
    const expires_at = at + this.settings.approval_timeout_seconds * 1000;
    if (body.decision.action === "ask") body.expires_at = expires_at;
    this.#recordMemos(at);
    const error = this.#recorder?.record({ type: "decision", at, body: cutForRecord(body) });
    if (error !== undefined && this.#needsCertainty(body.decision)) {
      Object.assign(body, { decision: askBecause(body.decision, "unrecorded", { error }), expires_at });
    }
    this.history.apply({ type: "decision", at, body }, this.policy);
    if (body.decision.action === "allow") this.#filesOf(body.call).noteCall(body, this.policy);
    return { body };
  }

  /** Notes how OpenClaw's card ended. Only the first answer counts. */
  resolve(judged: Judged, resolution: Resolution): void {
    if (judged.resolution) return;
    judged.resolution = resolution;
    const { action_id, call, decision } = judged.body;
    const at = this.#clock();
    this.note({ type: "resolution", at, body: { action_id, resolution } });
    if (isApproval(resolution)) this.#filesOf(call).noteCall(judged.body, this.policy);
    if (resolution !== "allow-always") return;
    for (const scope of decision.offer ?? []) {
      const holder = { principal: call.principal.id, agent: call.agent };
      const id = `grant-${randomUUID().slice(0, 8)}`;
      this.note({ type: "grant", at, body: { id, ...scope, ...holder, action_id, expires_at: at + GRANT_MS } });
    }
  }

  /** Notes a call's end. The host reports one for calls that never ran, too. */
  finish(judged: Judged, result: Result): void {
    const { action_id, call, decision } = judged.body;
    const stopped = decision.action === "block" || (judged.resolution && !isApproval(judged.resolution));
    const at = this.#clock();
    const text = stopped ? this.#masker.mask(result.text) : this.read(judged, result.text, at);
    const outcome: Bodies["result"] = {
      action_id,
      status: stopped ? "not_run" : result.failed ? "failed" : "executed",
      excerpt: text.slice(0, LIMITS.excerpt),
      size: result.text.length,
      duration_ms: result.durationMs,
    };
    const differs = (params: Params): boolean => !isDeepStrictEqual(params, call.params);
    if (result.params && !stopped && differs(result.params) && !exceededLimit(result.params)) {
      const ran = this.#masker.maskAll(result.params);
      if (differs(ran)) outcome.drift = ran;
    }
    this.note({ type: "result", at, body: outcome });
  }

  /** Takes in text that a call gave the model, and returns it masked. A host may call it again with a fuller copy. */
  read({ body: { action_id, call, decision } }: Judged, text: string, at: number = this.#clock()): string {
    const { effects } = decision.trace;
    if (effects.some(readsSecrets)) this.#masker.learn(text);
    const masked = this.#masker.mask(text);
    this.#recordMemos(at);
    const intake = intakeOf(call.tool, effects, this.policy);
    if (!intake) return masked;
    this.#sources.noteResult(action_id, masked, intake, { call, history: this.history, now: at });

    const isForeign = intake.trust === "untrusted" || intake.trust === "records";
    const addresses = isForeign ? this.#sources.fingerprintsIn(masked) : [];
    const secrets = isForeign && intake.data !== "secret" ? [] : secretsIn(masked, call);
    if (addresses.length + secrets.length > 0) {
      const { params: _, ...rest } = call;
      const effect = secrets.length > 0 ? holderOfSecrets(effects, intake.effect) : intake.effect;
      this.note({ type: "intake", at, body: { action_id, call: rest, effect, secrets, addresses } });
    }
    return masked;
  }

  mask(text: string): string {
    return this.#masker.mask(text);
  }

  /** Records an entry, and remembers it whether or not that worked. */
  note(entry: Entry): void {
    this.#recorder?.record(entry);
    this.history.apply(entry, this.policy);
  }

  #decide(raw: Call, observed: Observation[], now: number): { call: Call; decision: Decision } {
    const { policy, history, installation } = this;
    let call: Call | undefined;
    const unread = (code: string, args: Record<string, string>): { call: Call; decision: Decision } => ({
      call: call ?? { ...raw, params: {} },
      decision: unjudged(raw.tool, policy, code, args),
    });
    try {
      const limit = exceededLimit(raw.params);
      if (limit) return unread("too-large", { limit });
      call = callOf(raw.tool, this.#masker.maskAll(raw.params), raw.call_id, raw, raw.place);
      this.#sources.meet(call, history);
      const observe = this.#observer({ call, raw: raw.params, history, now, searched: 0 }, observed);
      return { call, decision: judge({ call, policy, history, installation, now, observe }) };
    } catch (error) {
      return unread("guard-fault", { error: this.mask(String(error)) });
    }
  }

  /** Asks the world each question once, and keeps the answer for the record. */
  #observer(asker: Asker, observed: Observation[]): Observe {
    const ask = (question: Question, subject: string): unknown =>
      question === "origin" || question === "borrowed" || question === "quoted"
        ? this.#sources[question](subject, asker)
        : this.#filesOf(asker.call)[question](subject);
    const bySubject = new Map<string, Observation>();
    return <Q extends Question>(question: Q, subject: string): Answers[Q] => {
      let observation = bySubject.get(subject);
      if (!observation) {
        observation = { subject };
        bySubject.set(subject, observation);
        observed.push(observation);
      }
      if (observation[question] === undefined) observation[question] = ask(question, subject) as never;
      return observation[question] as Answers[Q];
    };
  }

  /** What one agent made is not another's to delete. */
  #filesOf({ agent }: Call): Files {
    const files = this.#files.get(agent) ?? new Files(this.#masker);
    this.#files.set(agent, files);
    return files;
  }

  #recordMemos(at: number): void {
    const memos = this.#masker.takeFresh();
    if (memos.length > 0) this.#recorder?.record({ type: "learned", at, body: { memos } });
  }

  /** Whether a doubt must stop the call. A fetch only reads, but its address can carry data out. */
  #needsCertainty({ trace }: Decision): boolean {
    if (this.policy.profile === "observe") return false;
    return trace.effects.some(
      ({ op, data }) => operationOf(this.policy, op).kind !== "read" || (op === "net.fetch" && data),
    );
  }
}

/** The fingerprints of the secrets that a result shows, but for those that the call itself supplied. */
function secretsIn(masked: string, { params }: Call): string[] {
  if (!masked.includes(MASK_START)) return [];
  const supplied = JSON.stringify(params);
  const found = new Set(masked.matchAll(MASKS).map(([, fingerprint = ""]) => fingerprint));
  return found
    .values()
    .filter((fingerprint) => !supplied.includes(fingerprint))
    .take(MOST_SECRETS)
    .toArray();
}
