import type { ActionSummary } from "#model/action.ts";

export interface Step {
  action: ActionSummary;
  /** What it passes on to the steps after it: a path, an address or a masked secret. */
  passes?: string;
}

/** Where a timeline opens: on the latest block, one with causes first; else on the latest ask; else at the end. */
export function openingOf(actions: ActionSummary[]): ActionSummary | undefined {
  const latest = (verdict: string, linked = false): ActionSummary | undefined =>
    actions.findLast(
      ({ decision, links }) => (decision.would ?? decision.action) === verdict && (!linked || links?.length),
    );
  return latest("block", true) ?? latest("block") ?? latest("ask") ?? actions.at(-1);
}

/**
 * The causal steps that the chosen action belongs to, in order. The story on screen stays while the reader moves
 * along it; otherwise it is the action's own, or that of the first action that it led to.
 */
export function storyOf(actions: ActionSummary[], chosen: string, current?: string): Step[] {
  const tells = ({ action_id, links }: ActionSummary): boolean =>
    Boolean(links?.length && (action_id === chosen || links.some((link) => link.action_id === chosen)));
  const end = actions.find((action) => action.action_id === current && tells(action)) ?? actions.find(tells);
  if (!end) return [];
  const values = new Map(end.links?.map((link) => [link.action_id, link.value]));
  const steps = actions
    .filter((action) => action === end || values.has(action.action_id))
    .map((action) => ({ action, passes: values.get(action.action_id) }));
  // Its causes may all lie in other sessions.
  return steps.length > 1 ? steps : [];
}
