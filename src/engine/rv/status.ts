import type { Policy } from "#engine/policy.ts";
import type { MonitorScope, MonitorStatus, RvStatus, WindowStatus } from "#model/monitors.ts";
import { LONGEST_WINDOW_MS } from "#model/policy/chain.ts";
import { type CompiledChain, chainsOf } from "./chains.ts";
import type { SavedLedger } from "./ledger.ts";
import { isSatisfied, type Monitor, unexpired } from "./monitors.ts";
import type { SavedScopes } from "./scopes.ts";
import { NO_CALL } from "./verdicts.ts";

interface State {
  scopes: Record<MonitorScope, SavedScopes>;
  ledger: SavedLedger;
  /** Added to the history's times, it gives the wall clock's. */
  skew: number;
}

/** Every live monitor, window and mark, the most recently used first. */
export function statusOf({ scopes, ledger, skew }: State, policy: Policy, now: number): RvStatus {
  const status: RvStatus = { monitors: [], windows: [], tainted: [] };
  for (const scope of ["session", "principal"] as const) {
    for (const [key, watch] of scopes[scope].toReversed()) {
      const live = watch.flatMap(([id, monitors]) => {
        const chain = chainsOf(policy).get(id);
        return chain ? unexpired(monitors, chain, now - skew).map((monitor) => ({ chain, monitor })) : [];
      });
      if (live.length === 0) continue;
      status.monitors.push(...live.map(({ chain, monitor }) => ({ scope, key, ...describe(chain, monitor, skew) })));
      status.windows.push({
        scope,
        key,
        ...windowOf(
          live.map(({ monitor }) => monitor),
          skew,
        ),
      });
    }
  }
  for (const [key, marks] of ledger.toReversed()) {
    for (const { resource, taints, action_id = "", at } of marks.toReversed()) {
      const expires_at = at + skew + LONGEST_WINDOW_MS;
      if (expires_at > now)
        status.tainted.push(...taints.map((taint) => ({ key, resource, taint, action_id, expires_at })));
    }
  }
  return status;
}

function describe(chain: CompiledChain, monitor: Monitor, skew: number): Omit<MonitorStatus, "scope" | "key"> {
  const reached = chain.steps.find(({ name }) => name === monitor.step) ?? chain.last;
  const steps = chain.steps.map(({ name, source }) => {
    const hits = monitor.matches.filter(({ step }) => step === name);
    const last = hits.at(-1);
    const matched = last && { action_id: last.action_id, value: last.value, at: last.at + skew, count: hits.length };
    return { name, title: source.title ?? name, ...(matched && { matched }) };
  });
  const awaited = chain.steps.find(({ index, source }) => index > reached.index && !source.optional);
  return {
    chain: chain.id,
    title: chain.source.title ?? chain.id,
    effect: monitor.coarse ? "ask" : chain.source.effect,
    steps,
    next_step: (isSatisfied(monitor, reached) ? (awaited ?? reached) : reached).index,
    expires_at: monitor.since + chain.window + skew,
  };
}

function windowOf(monitors: Monitor[], skew: number): Pick<WindowStatus, "coarse" | "entries"> {
  const matches = monitors.flatMap(({ matches }) => matches).filter(({ action_id }) => action_id !== NO_CALL);
  const entries = matches.map(({ action_id, op, value, at }) => ({ action_id, op, target: value, at: at + skew }));
  const distinct = new Map(entries.map((entry) => [`${entry.action_id} ${entry.op} ${entry.target}`, entry]));
  return { coarse: monitors.some(({ coarse }) => coarse), entries: [...distinct.values()].sort((a, b) => a.at - b.at) };
}
