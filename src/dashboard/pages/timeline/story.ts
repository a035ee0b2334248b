import type { ActionSummary } from "#model/action.ts";

export interface Step {
  action: ActionSummary;
  /** What it passes on: a path, an address or a masked secret. */
  passes?: string;
  /** The id of the step that takes it. */
  to?: string;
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
  const links = new Map(end.links?.map((link) => [link.action_id, link]));
  const members = actions.filter((action) => action === end || links.has(action.action_id));
  // A chain's data goes from step to step, while the text that a target came from bears on the last call alone.
  const isSource = ({ action_id }: ActionSummary): boolean => links.get(action_id)?.step === "source";
  const steps = members.map((action, index) => {
    const taker = isSource(action) ? end : members.slice(index + 1).find((later) => !isSource(later));
    return { action, passes: links.get(action.action_id)?.value, to: taker?.action_id };
  });
  // Its causes may all lie in other sessions.
  return steps.length > 1 ? steps : [];
}
