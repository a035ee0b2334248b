import { compiled, type Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { closureOf } from "./closure.ts";

/** Every task needs this much, whatever the user said. */
const EVERY_TASK = "any-task";

const tasksOf = compiled((policy) =>
  policy.knowledge.traces.map(({ id, cues, needs }) => ({
    id,
    cues: cues.map((cue) => cue.toLowerCase().split(" + ")),
    needs: closureOf(needs, policy),
  })),
);

const tasksNeeding = compiled((policy) => {
  const index = new Map<string, string[]>();
  for (const { id, needs } of tasksOf(policy)) for (const op of needs) index.getOrInsert(op, []).push(id);
  return index;
});

/** The least-privilege traces that the user's words ask for. A cue matches at the start of a word. */
export function tasksAskedBy(prompt: string, policy: Policy): string[] {
  const words = ` ${prompt.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  // Chinese has no spaces between words.
  const mentions = (cue: string): boolean => words.includes(cue.charCodeAt(0) > 0x2e7f ? cue : ` ${cue}`);
  return tasksOf(policy)
    .filter(({ cues }) => cues.some((cue) => cue.every(mentions)))
    .map(({ id }) => id);
}

/** The tasks of this conversation that need the operation. */
export function purposesOf(op: string, { policy, history, call }: Scene): string[] {
  const asked = history.tasksOf(call);
  return (
    tasksNeeding(policy)
      .get(op)
      ?.filter((id) => id === EVERY_TASK || asked.has(id)) ?? []
  );
}

export function isRequested(op: string, scene: Scene): boolean {
  return purposesOf(op, scene).length > 0;
}
