import { randomUUID } from "node:crypto";
import type { Scene, Step } from "./script.ts";
import type { OpenCall, Speaker, StandInHost, Turn } from "./stand-in-host.ts";

const THINKING_MS = 900;
const ANSWERING_MS = 3000;
const RUNNING_MS = 80;

/** Plays scenes through a host at a human pace. `wait` lets time pass, in fact or only on the clock. */
export class Player {
  readonly #host: StandInHost;
  readonly #wait: (ms: number) => Promise<void>;

  constructor(host: StandInHost, wait: (ms: number) => Promise<void>) {
    this.#host = host;
    this.#wait = wait;
  }

  /** Plays a scene in a session of its own, and returns its calls. */
  play(scene: Scene): Promise<OpenCall[]> {
    const { agent = "main", guest, cron } = scene.speaker ?? {};
    const session = guest || cron ? undefined : `agent:${agent}:${randomUUID().slice(0, 8)}`;
    return this.#turn(scene, { ...scene.speaker, session });
  }

  async #turn({ after, prompt, steps }: Scene, speaker: Speaker): Promise<OpenCall[]> {
    const calls = after ? await this.#turn(after, speaker) : [];
    let turn = this.#host.say(prompt, speaker);
    for (const next of steps) {
      if ("task" in next) {
        const helper = await turn.spawn(next.task);
        for (const step of next.steps) calls.push(...(await this.#together(helper, [step])));
        turn = turn.receive(helper, next.report);
      } else {
        calls.push(...(await this.#together(turn, [next].flat())));
      }
    }
    return calls;
  }

  async #together(turn: Turn, steps: Step[]): Promise<OpenCall[]> {
    const open: [OpenCall, Step][] = [];
    for (const step of steps) open.push([await turn.begin(step.tool, step.params), step]);
    for (const [call, step] of open) {
      const { answer = "allow-once", durationMs = RUNNING_MS } = step;
      if (call.pending) await this.#wait(answer === "timeout" ? (call.card?.timeoutMs ?? 0) : ANSWERING_MS);
      call.answer(answer);
      if (!call.refusal) await this.#wait(durationMs);
      call.end({ ...step, durationMs });
    }
    await this.#wait(THINKING_MS);
    return open.map(([call]) => call);
  }
}
