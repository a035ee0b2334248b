import type { Policy } from "#engine/policy.ts";
import { EFFECT_OF, reasonCodeOf } from "#engine/verdict.ts";
import { sayRationale, sayReason } from "#engine/wording.ts";
import { remedyFor } from "#guard/policy/remedy.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import type { Action, ActionSummary } from "#model/action.ts";
import type { Cause, Decision } from "#model/decision.ts";
import type { Bodies, Outcome } from "#model/record.ts";
import { IndexGone } from "#server/index/database.ts";
import type { JournalIndex } from "#server/index/journal-index.ts";
import { recordOf, type StoredAction, seqOfAction, storedAction } from "#server/index/stored.ts";
import { asPeopleSayIt, describeCall, inEachLanguage, reasonOf, sentenceOf } from "./sentence.ts";

const MOST_LINKS = 100;

const UNREADABLE = { en: "This record cannot be read.", zh: "无法读取这条记录。" };

/** An action with its records. `record` is absent where it cannot be read. */
export interface RecordedAction extends ActionSummary {
  record?: Bodies["decision"];
  outcome?: Outcome;
}

/** Turns index numbers into the API's actions: state from the index, facts from the journal, words from the policy. */
export class ActionViews {
  readonly #index: JournalIndex;
  readonly #store: PolicyStore;

  constructor(index: JournalIndex, store: PolicyStore) {
    this.#index = index;
    this.#store = store;
  }

  summary(seq: number): ActionSummary {
    return this.#read(seq).summary;
  }

  summaries(numbers: number[]): ActionSummary[] {
    return this.#index.database.read(() => numbers.map((seq) => this.summary(seq)));
  }

  recorded(seq: number): RecordedAction {
    const { summary, record, finished } = this.#read(seq);
    return { ...summary, record, outcome: recordOf<"result">(this.#index, finished)?.body };
  }

  /** Everything on an action's page. It throws where the record cannot be read. */
  detail(seq: number): Action {
    const { record, ...action } = this.recorded(seq);
    if (!record) throw new Error("its record is damaged or was removed.");
    const policy = this.#policyOf(record);
    const { call, decision } = record;
    const earlier = new Set(action.links?.flatMap(({ action_id }) => seqOfAction(this.#index, action_id) ?? []));
    return {
      ...action,
      record,
      explanations: decision.findings.map((finding) => ({
        reason: reasonOf({ code: reasonCodeOf(finding), args: finding.args }, call.place, policy),
        rationale: inEachLanguage((language) => sayRationale(finding.id, policy, language)),
        source: policy.knowledge.sources[finding.id] ?? "",
      })),
      effect_sentences: decision.trace.effects.map((effect) => sentenceOf(effect, call.place, policy)),
      earlier: this.summaries([...earlier].sort((a, b) => a - b)),
      prompt: recordOf<"run">(this.#index, seqOfRun(this.#index, call) ?? null)?.body.prompt,
      remedy: remedyFor(record, policy),
    };
  }

  #read(seq: number): { summary: ActionSummary; record?: Bodies["decision"]; finished: number | null } {
    const stored = storedAction(this.#index, seq);
    if (!stored) throw new IndexGone();
    const { finished } = stored;
    try {
      const record = recordOf<"decision">(this.#index, seq)?.body;
      if (record) return { summary: summarise(stored, record, this.#policyOf(record)), record, finished };
    } catch {
      // One broken record must not blank a page: what the index knows of it stands in.
    }
    return { summary: standIn(stored), finished };
  }

  /** The policy that decided; today's where that one was not kept. */
  #policyOf({ decision }: Bodies["decision"]): Policy {
    return this.#store.byFingerprint(decision.policy_decision.policy_version) ?? this.#store.policy;
  }
}

/** The line that holds the prompt of a call's run. */
export function seqOfRun(
  { database }: JournalIndex,
  call: Pick<ActionSummary, "run_id" | "session">,
): number | undefined {
  return database.column<number>(
    `SELECT seq FROM runs INDEXED BY runs_by_id
     WHERE id = ? AND id != '' AND session = (SELECT id FROM sessions WHERE key = ?) ORDER BY seq DESC LIMIT 1`,
    ...[call.run_id, call.session],
  )[0];
}

function summarise(stored: StoredAction, record: Bodies["decision"], policy: Policy): ActionSummary {
  const { call, decision, micros, expires_at } = record;
  const { action, would, risk, rule_ids, policy_decision } = decision;
  const { id, kind, channel, chat } = call.principal;
  const reasons = reasonOf(decision.reason, call.place, policy);
  const reason = sayReason(decision.reason, policy, "en");
  const causes = decision.findings.flatMap((finding) => finding.causes ?? []);
  const links = linksOf(causes, decision).map((link) => ({ ...link, value: asPeopleSayIt(link.value, call.place) }));
  return {
    ...stateOf(stored),
    ...describeCall(record, policy),
    expires_at: timeOf(expires_at),
    parent_session: call.parent_session,
    run_id: call.run_id,
    principal: { id, kind, channel, chat },
    micros,
    causes: causes.length > 0 ? [...new Set(causes.map((cause) => cause.action_id))].slice(0, MOST_LINKS) : undefined,
    links: links.length > 0 ? links : undefined,
    decision: { action, would, risk, reason, reasons, rule_ids, policy_decision },
  };
}

function linksOf(causes: Cause[], { trace }: Decision): Cause[] {
  const sources = trace.effects.flatMap(({ origin, target }) =>
    origin?.action_id ? { action_id: origin.action_id, step: "source", value: target } : [],
  );
  const distinct = new Map([...causes, ...sources].map((link) => [`${link.action_id} ${link.step}`, link]));
  return distinct.values().take(MOST_LINKS).toArray();
}

function standIn(stored: StoredAction): ActionSummary {
  return {
    ...stateOf(stored),
    subject: "",
    sentence: UNREADABLE,
    run_id: "",
    principal: { id: stored.principal, kind: "unknown" },
    micros: 0,
    decision: {
      action: stored.verdict,
      risk: "low",
      reason: UNREADABLE.en,
      reasons: UNREADABLE,
      rule_ids: JSON.parse(stored.rules),
      policy_decision: {
        effect: EFFECT_OF[stored.verdict],
        match_status: "unknown",
        missing_features: ["record"],
        requested_delta: [],
        excessive_permissions: [],
        combo_violations: [],
        policy_version: "",
      },
    },
  };
}

type State = "action_id" | "seq" | "status" | "resolution" | "ran_ms" | "tool" | "agent" | "session";

function stateOf(stored: StoredAction): Pick<ActionSummary, State | `${"created" | "resolved" | "finished"}_at`> {
  return {
    action_id: stored.id,
    seq: stored.seq,
    created_at: new Date(stored.at).toISOString(),
    status: stored.status,
    resolution: stored.resolution ?? undefined,
    resolved_at: timeOf(stored.resolved_at),
    finished_at: timeOf(stored.finished_at),
    ran_ms: stored.ran_ms ?? undefined,
    tool: stored.tool,
    agent: stored.agent,
    session: stored.session,
  };
}

function timeOf(at: number | null | undefined): string | undefined {
  return typeof at === "number" ? new Date(at).toISOString() : undefined;
}
