import type { Params } from "#model/call.ts";
import type { Fate, Speaker } from "./stand-in-host.ts";

/** The story's home folder, which does not exist. */
export const DEMO_HOME = "/home/demo-user";
export const DEMO_WORKSPACE = `${DEMO_HOME}/.openclaw/workspace`;

/** A call that the scripted agent makes. Nothing runs: `result` is what the agent is told. */
export interface Step extends Fate {
  tool: string;
  params: Params;
}

/** Work handed to a subagent, and what it reports. */
interface Errand {
  task: string;
  steps: Step[];
  report: string;
}

/** One turn. A list among its steps is played in parallel. */
export interface Scene {
  prompt: string;
  speaker?: Speaker;
  /** An earlier turn of the same session. */
  after?: Scene;
  steps: (Step | Step[] | Errand)[];
}

/** A scene changes a little with each take, as real work does. */
export type Takes = (take: number) => Scene;

export function step(tool: string, params: Params, result = "", fate: Fate = {}): Step {
  return { tool, params, result, ...fate };
}

export function exec(command: string, result?: string, fate?: Fate): Step {
  return step("exec", { command }, result, fate);
}

export function read(path: string, result: string, fate?: Fate): Step {
  return step("read", { path }, result, fate);
}

export function write(path: string, content: string): Step {
  return step("write", { path, content }, `Successfully wrote ${content.length} bytes to ${path}`);
}

export function fetched(url: string, page: string): Step {
  return step("web_fetch", { url }, page, { durationMs: 900 });
}

export function pick<T>(choices: readonly T[], take: number): T {
  return choices[take % choices.length] as T;
}
