import { setImmediate } from "node:timers/promises";

const SLICE_MS = 4;

/** Cuts long work into slices, between which the event loop runs. */
export class Pacer {
  readonly #signal: AbortSignal | undefined;
  readonly #onRest: (() => void) | undefined;
  #until = performance.now() + SLICE_MS;

  constructor(signal?: AbortSignal, onRest?: () => void) {
    this.#onRest = onRest;
    this.#signal = signal;
  }

  get due(): boolean {
    return performance.now() >= this.#until;
  }

  async rest(): Promise<void> {
    this.#onRest?.();
    await setImmediate(undefined, { signal: this.#signal });
    this.#until = performance.now() + SLICE_MS;
  }
}
