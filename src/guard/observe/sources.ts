import type { Actor, Run } from "#model/call.ts";
import type { Bodies } from "#model/record.ts";
import type { Origin } from "#model/trace.ts";

/** Answers where a target came from. It holds whole masked texts, which the journal does not. */
export class Sources {
  readonly #texts = new Map<string, { text: string; origin: Origin }[]>();

  origin(target: string, { session }: Actor): Origin {
    return this.#texts.get(session)?.find(({ text }) => text.includes(target))?.origin ?? { source: "none" };
  }

  noteRun({ session, principal, prompt }: Run): void {
    if (principal.kind === "owner")
      this.#texts.getOrInsert(session, []).unshift({ text: prompt, origin: { source: "user" } });
  }

  noteResult({ call, action_id }: Bodies["decision"], text: string): void {
    this.#texts
      .getOrInsert(call.session, [])
      .push({ text, origin: { source: "untrusted", action_id, from: call.tool } });
  }
}
