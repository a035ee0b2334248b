import type { VNode } from "preact";
import { t } from "#dashboard/text/language.ts";
import { Text } from "#dashboard/ui/text.tsx";
import type { Phrase } from "#model/language.ts";

/** A sentence of the policy, with its `{slots}` drawn as placeholders. */
export function Template({ phrase }: { phrase: Phrase }): VNode {
  const parts = t(phrase).split(/\{(\w+)\}/);
  return (
    <>{parts.map((part, index) => (index % 2 ? <var key={index}>{part}</var> : <Text key={index}>{part}</Text>))}</>
  );
}
