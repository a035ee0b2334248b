import type { Policy } from "#engine/policy.ts";
import { History } from "#engine/rv/history.ts";
import type { Verdict } from "#model/decision.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Entry } from "#model/record.ts";
import type { Gap } from "./gaps.ts";
import { rejudge } from "./rejudge.ts";
import { StaleAnswers } from "./stale-answers.ts";
import type { Then } from "./streams.ts";
import type { Judgement } from "./tally.ts";

const REMEMBERED = 50_000;

/** The past as one policy would have made it: what the guard would have remembered, had these been its verdicts. */
export class Lane {
  readonly #history = new History();
  readonly #stale = new StaleAnswers(REMEMBERED);
  /** The new verdicts of the calls whose verdict changed. */
  readonly #changed = new RecentMap<string, Verdict>(REMEMBERED);

  judge(entry: Entry<"decision">, policy: Policy, { installation, policy: original }: Then): Judgement | Gap {
    const { at, body } = entry;
    const { action_id } = body;
    const history = this.#history;
    const conversation = history.conversationKey(body.call);
    const isStale = this.#stale.within(conversation);
    const decision = rejudge(body, { policy, history, installation, now: at, original, isStale });
    if (typeof decision === "string") {
      this.note(entry, policy);
      return decision;
    }
    if (policy !== original) this.#stale.note(conversation, body, original ?? policy, { decision, policy });

    history.apply({ type: "decision", at, body: { ...body, decision } }, policy);
    if (decision.action !== body.decision.action) this.#changed.set(action_id, decision.action);
    // The call did run, so a new card is taken as approved.
    if (decision.action === "ask" && body.decision.action === "allow") {
      history.apply({ type: "resolution", at, body: { action_id, resolution: "allow-once" } }, policy);
    }
    return { decision, policy };
  }

  /** Takes in an entry as it was recorded, unless a changed verdict means that it would not have come about. */
  note(entry: Entry, policy: Policy): void {
    const verdict = "action_id" in entry.body ? this.#changed.get(entry.body.action_id) : undefined;
    const isOfCard = entry.type === "resolution" || entry.type === "grant";
    if (verdict !== "block" && !(verdict === "allow" && isOfCard)) this.#history.apply(entry, policy);
  }
}
