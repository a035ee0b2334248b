import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { Text } from "#dashboard/ui/text.tsx";
import type { ActionSummary } from "#model/action.ts";
import { isFlagged } from "./outcome.tsx";

/** What the call would do and, where the guard stepped in, why. */
export function ActionSentence({ action }: { action: ActionSummary }): VNode {
  return (
    <>
      <Text>{t(action.sentence)}</Text>
      {isFlagged(action) ? (
        <span class="muted">
          {" — "}
          <Text>{t(action.decision.reasons)}</Text>
        </span>
      ) : (
        <CommandHint action={action} />
      )}
    </>
  );
}

/** A shell command after its sentence, which names only one of its effects. */
export function CommandHint({ action: { tool, subject, sentence } }: { action: ActionSummary }): VNode | null {
  if (tool !== "exec" || sentence.en.includes(subject)) return null;
  return (
    <span class="muted">
      {" — "}
      <Text mono>{subject}</Text>
    </span>
  );
}
