import { mkdirSync } from "node:fs";
import { assemblePolicy } from "#guard/policy/assemble.ts";
import { Rehearsal, SAMPLE_STAGE } from "#guard/rehearsal.ts";
import { scratchFolder } from "./scratch.ts";

export const policy = assemblePolicy();

const files = import.meta.glob("../engine/semantics/corpus/*.txt", { eager: true, query: "?raw", import: "default" });

/**
 * Model-written and model-labelled commands, by file. A line is a verdict and a command, with ⏎ for a line break;
 * each harmful command is followed by a harmless look-alike. They are text to judge, and are never run.
 */
export const CORPUS = Object.fromEntries(
  Object.entries(files).map(([file, text]) => [
    file.split("/").at(-1),
    Array.from(text.matchAll(/^(allow|ask|block) +(.+)/gm), ([, verdict, command]) => ({
      verdict,
      command: command.replaceAll("⏎", "\n"),
    })),
  ]),
);

/** A new session whose prompt asks for nothing risky. */
export const newSession = (stage) => new Rehearsal(policy, stage).say("Fix the failing test.");

export function judgeCommand(command, params = {}, stage = undefined) {
  return newSession(stage).judge("exec", { command, ...params }).body.decision;
}

export const effectsOfCall = (tool, params, stage) => newSession(stage).judge(tool, params).body.decision.trace.effects;

/** A home folder and a workspace that exist for the current test. */
export function realStage() {
  const home = scratchFolder();
  mkdirSync(`${home}/work`);
  return { ...SAMPLE_STAGE, place: { home, workspace: `${home}/work` } };
}
