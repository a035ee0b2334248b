import type { Entry } from "#model/record.ts";

const SHOWN_MS = 86_400_000;

/** Faults that are over, but that the owner should hear of. Each is shown for a day. */
export class Notices {
  readonly #notices = new Map<string, { message: string; at: number }>();

  add(topic: string, message: string, at: number): void {
    this.#notices.set(topic, { message, at });
  }

  about({ type, at, body }: Entry<"gap" | "recovery">): void {
    if (type === "gap") {
      const since = new Date(body.since).toISOString();
      this.add(type, `${body.lost} record(s) from ${since} on could not be written: ${body.cause}`, at);
      return;
    }
    const outcome = body.complete
      ? "The state was rebuilt from the journal."
      : "Some state is lost, so for a day every session counts as having read untrusted content.";
    this.add(type, `${body.cause} ${outcome}`, at);
  }

  current(now: number): string[] {
    return [...this.#notices.values()].filter(({ at }) => at + SHOWN_MS > now).map(({ message }) => message);
  }
}
