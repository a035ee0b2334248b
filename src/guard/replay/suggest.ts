import { posix } from "node:path";
import { literal } from "#engine/pattern.ts";
import { isOrdinaryAsk } from "#engine/pmkb/lifts.ts";
import type { Policy } from "#engine/policy.ts";
import { isWithin } from "#engine/semantics/places/globs.ts";
import { sayEffect } from "#engine/wording.ts";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { packText } from "#guard/policy/pack-text.ts";
import { entriesAllowing, idFor } from "#guard/policy/remedy.ts";
import type { PolicyStore } from "#guard/policy/store.ts";
import { isApproval } from "#model/action.ts";
import { LIMITS } from "#model/limits.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Exception } from "#model/policy/rule.ts";
import { RecentMap } from "#model/recent-map.ts";
import type { Bodies } from "#model/record.ts";
import type { Suggestion } from "#model/replay.ts";
import type { Effect } from "#model/trace.ts";
import { replay } from "./replay.ts";
import { verdictOf } from "./tally.ts";
import { type Pacing, walkRecords } from "./walk.ts";

const LEAST_APPROVALS = 2;
/** Different targets that make a folder, or a site, worth one exception for all of it. */
const LEAST_NEIGHBOURS = 3;
const MOST_SUGGESTIONS = 20;
const MOST_HABITS = 20_000;

/** Exceptions that would answer an ask, and how such asks have ended. */
interface Habit {
  key: string;
  exceptions: Exception[];
  effect: Pick<Effect, "op" | "target">;
  action_id: string;
  approved: number;
  no_approver: number;
  /** For a whole folder or site, the narrower habits in it that were approved. */
  covers?: Set<string>;
}

/** The narrowest exceptions for asks that the user keeps approving or that nobody could answer, each replayed. */
export async function suggestExceptions(
  store: PolicyStore,
  { signal, onProgress }: Pacing = {},
): Promise<Suggestion[]> {
  const { policy, userPacks } = store;
  const half = (done: number): Pacing => ({ signal, onProgress: (share) => onProgress?.((done + share) / 2) });
  const habits = worthSuggesting(await habitsIn(store.folder.journal, policy, half(0)), policy);
  if (habits.length === 0) return [];

  const allows = new Map(habits.map(({ key }) => [key, 0]));
  const suggested = { exceptions: habits.flatMap(({ exceptions }) => exceptions) };
  await replay(store, {
    ...half(1),
    policy: assemblePolicy(policy.profile, { ...userPacks, suggested }),
    baseline: policy,
    only: (decision) => verdictOf(decision) === "ask",
    onCall: ({ body }, { decision }, after) => {
      if (typeof after === "string" || verdictOf(after.decision) !== "allow") return;
      for (const { key } of habitsOf({ ...body, decision }, policy)) {
        const count = allows.get(key);
        if (count !== undefined) allows.set(key, count + 1);
      }
    },
  });
  return habits
    .map((habit) => describe(habit, allows.get(habit.key) ?? 0, policy))
    .filter((suggestion) => suggestion.allows > 0)
    .slice(0, MOST_SUGGESTIONS);
}

async function habitsIn(journal: string, policy: Policy, pacing: Pacing): Promise<Habit[]> {
  const waiting = new RecentMap<string, Bodies["decision"]>(LIMITS.openCalls);
  const habits = new RecentMap<string, Habit>(MOST_HABITS);
  const keysByAction = new RecentMap<string, string[]>(MOST_HABITS);
  // One denial, or one part in a chain that was then blocked, rules a habit out for good.
  const ruledOut = new Set<string>();
  await walkRecords(
    journal,
    ({ type, body }) => {
      if (type === "decision" && body.decision.action === "ask") waiting.set(body.action_id, body);
      if (type === "decision" && body.decision.action === "block") {
        const causes = body.decision.findings.flatMap((finding) => finding.causes ?? []);
        for (const key of causes.flatMap(({ action_id }) => keysByAction.get(action_id) ?? [])) ruledOut.add(key);
      }
      const asked = type === "resolution" && waiting.get(body.action_id);
      if (!asked) return;
      waiting.delete(asked.action_id);
      const found = habitsOf(asked, policy);
      keysByAction.set(
        asked.action_id,
        found.map(({ key }) => key),
      );
      for (const fresh of found) {
        if (body.resolution === "denied") ruledOut.add(fresh.key);
        // Nobody has seen this call, and its target came from text that anyone could have written.
        if (body.resolution === "no_approver" && asked.decision.findings.some(({ causes }) => causes)) continue;
        const habit = habits.get(fresh.key) ?? fresh;
        habits.set(habit.key, Object.assign(habit, { action_id: asked.action_id }));
        if (body.resolution === "no_approver") habit.no_approver++;
        if (!isApproval(body.resolution)) continue;
        habit.approved++;
        if (habit.covers && habit.covers.size < LIMITS.openCalls) habit.covers.add(found[0]?.key ?? "");
      }
    },
    pacing,
  );
  return [...habits.values()].filter(({ key }) => !ruledOut.has(key));
}

/** The exact habit of an ask and, where it has one target, that of the target's folder or site. Secrets make none. */
function habitsOf(body: Bodies["decision"], policy: Policy): Habit[] {
  const { action_id, call, decision } = body;
  if (decision.semantics.classification === "secret") return [];
  const entries = entriesAllowing(body, policy);
  const effect = decision.trace.effects[decision.findings.find(isOrdinaryAsk)?.effect ?? -1];
  if (typeof entries !== "object" || !entries.exceptions || entries.rules || !effect) return [];
  const habit = (target: string, exceptions: Omit<Exception, "id">[]): Habit => {
    const about = { op: effect.op, target };
    const key = idFor(
      about,
      exceptions.map(({ when, lifts }) => [when, lifts]),
    );
    const named = exceptions.map(({ when, lifts }, index) => ({
      id: index > 0 ? `${key}-${index + 1}` : key,
      lifts,
      when,
    }));
    return { key, exceptions: named, effect: about, action_id, approved: 0, no_approver: 0 };
  };
  const exact = habit(effect.target, entries.exceptions);
  const [only, second] = entries.exceptions;
  const around = surroundingsOf(effect, call.place.home);
  if (!only || second || !around) return [exact];
  const when = { ...only.when, target: `${literal(around)}/*` };
  return [exact, { ...habit(`${around}/*`, [{ ...only, when }]), covers: new Set() }];
}

/** Never the home folder or a top-level one: those are no narrow exception. */
function surroundingsOf({ target }: Effect, home: string): string | undefined {
  if (/^https?:\/\//.test(target)) return URL.parse(target)?.origin;
  const folder = posix.dirname(target);
  return /^\/[^/]+\/./.test(folder) && !isWithin(home, folder) ? folder : undefined;
}

/** It keeps more than it will show, since replay drops those that the policy in force already allows. */
function worthSuggesting(habits: Habit[], { knowledge }: Policy): Habit[] {
  const wide = habits.filter(({ covers }) => covers && covers.size >= LEAST_NEIGHBOURS);
  const covered = new Set(wide.flatMap(({ covers }) => [...(covers ?? [])]));
  const exact = habits.filter(
    ({ key, covers, approved, no_approver }) =>
      !covers && !covered.has(key) && (approved >= LEAST_APPROVALS || no_approver > 0),
  );
  return [...wide, ...exact]
    .filter(({ key }) => !Object.hasOwn(knowledge.sources, key))
    .sort((a, b) => b.approved + b.no_approver - a.approved - a.no_approver)
    .slice(0, MOST_SUGGESTIONS * 10);
}

function describe(
  { key, exceptions, effect, action_id, approved, no_approver }: Habit,
  allows: number,
  policy: Policy,
): Suggestion {
  return {
    id: key,
    sentence: { en: sayEffect(effect, policy, "en"), zh: sayEffect(effect, policy, "zh") },
    rule_ids: [...new Set(exceptions.flatMap(({ lifts }) => listOf(lifts)))],
    approved,
    no_approver,
    action_id,
    pack: packText({ exceptions }),
    allows,
  };
}
