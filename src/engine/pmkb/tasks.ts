import { compiled, type Policy } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { closureOf } from "./closure.ts";

/** Every task needs this much, whatever the user said. */
const EVERY_TASK = "any-task";

/** "Do not delete anything" asks for no deleting. */
const FORBIDDING_CLAUSE =
  /(?:\b(?:do not|don['’]?t|never|without|must not)\b|不要|不许|请勿|禁止)[^.,;:!?\n。，；！？]*/giu;

const cuesOf = compiled((policy) =>
  policy.knowledge.traces.map(({ id, cues }) => ({
    id,
    cues: cues.map((cue) => cue.split(" + ").map((part) => part.split("|").map(needleOf))),
  })),
);

const tasksNeeding = compiled((policy) => {
  const index = new Map<string, string[]>();
  for (const { id, needs } of policy.knowledge.traces)
    for (const op of closureOf(needs, policy)) index.getOrInsert(op, []).push(id);
  return index;
});

/** The least-privilege traces that the user's words ask for. */
export function tasksAskedBy(prompt: string, policy: Policy): string[] {
  if (prompt === "") return [];
  const words = stems(prompt.replace(FORBIDDING_CLAUSE, " "));
  const isMet = (cue: string[][]): boolean => cue.every((choices) => choices.some((needle) => words.includes(needle)));
  return cuesOf(policy)
    .filter(({ cues }) => cues.some(isMet))
    .map(({ id }) => id);
}

/** The words without their English endings, with a space on each side. Chinese stands apart from Latin letters. */
function stems(text: string): string {
  const words = text.toLowerCase().match(/\p{sc=Han}+|[^\P{L}\p{sc=Han}]+|\d+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/(?<=...)(?:ings?|e[ds]?|(?<!s)s)$/, "")).join(" ")} `;
}

/** A cue matches whole words, except in Chinese, which has no spaces between them. */
function needleOf(cue: string): string {
  return /\p{sc=Han}/u.test(cue) ? stems(cue).trim() : stems(cue);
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
