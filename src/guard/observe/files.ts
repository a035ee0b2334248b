import { existsSync, realpathSync } from "node:fs";
import type { Policy } from "#engine/policy.ts";
import type { Bodies } from "#model/record.ts";
import type { Masker } from "#secrets/masker.ts";

/** Answers the engine's questions about the file system. */
export class Files {
  readonly #written = new Map<string, string>();

  readonly #masker: Masker;

  constructor(masker: Masker) {
    this.#masker = masker;
  }

  link(path: string): string | null {
    const real = existsSync(path) ? realpathSync.native(path) : path;
    return real === path ? null : real;
  }

  script(path: string): string | null {
    return this.#written.get(path) ?? null;
  }

  /** Notes a call that may run. */
  noteCall({ call, decision }: Bodies["decision"], _policy: Policy): void {
    const write = decision.trace.effects.find((effect) => effect.op === "file.write");
    if (write && typeof call.params.content === "string")
      this.#written.set(write.target, this.#masker.mask(call.params.content));
  }
}
