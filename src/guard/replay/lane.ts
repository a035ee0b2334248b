import type { Policy } from "#engine/policy.ts";
import { History } from "#engine/rv/history.ts";
import type { Installation } from "#model/call.ts";
import type { Verdict } from "#model/decision.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Entry } from "#model/record.ts";
import type { Gap } from "./gaps.ts";
import { rejudge } from "./rejudge.ts";
import type { Judgement } from "./tally.ts";

const REMEMBERED = 50_000;

/** The past as one policy would have made it: what the guard would have remembered, had these been its verdicts. */
export class Lane {
  readonly #history = new History();
  /** The new verdicts of the calls whose verdict changed. */
  readonly #changed = new RecentMap<string, Verdict>(REMEMBERED);
  readonly #isUndone = (actionId: string): boolean => this.#changed.get(actionId) === "block";

  judge(
    entry: Entry<"decision">,
    policy: Policy,
    installation: Installation,
    original: Policy | undefined,
  ): Judgement | Gap {
    const { at, body } = entry;
    const history = this.#history;
    const decision = rejudge(body, { policy, history, installation, now: at, original, isUndone: this.#isUndone });
    if (typeof decision === "string") {
      this.note(entry, policy);
      return decision;
    }
    history.apply({ type: "decision", at, body: { ...body, decision } }, policy);
    if (decision.action !== body.decision.action) this.#changed.set(body.action_id, decision.action);
    // The call did run, so a new card is taken as approved.
    if (decision.action === "ask" && body.decision.action === "allow") {
      history.apply({ type: "resolution", at, body: { action_id: body.action_id, resolution: "allow-once" } }, policy);
    }
    return { decision, policy };
  }

  /** Takes in any other entry, as far as it would still have come about. */
  note(entry: Entry, policy: Policy): void {
    const verdict = "action_id" in entry.body ? this.#changed.get(entry.body.action_id) : undefined;
    if (verdict === undefined || verdict === "ask") this.#history.apply(entry, policy);
    else if (verdict === "block") {
      if (entry.type === "result")
        this.#history.apply({ ...entry, body: { ...entry.body, status: "not_run" } }, policy);
    } else if (entry.type !== "resolution" && entry.type !== "grant") this.#history.apply(entry, policy);
  }
}
