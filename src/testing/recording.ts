import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type DataFolder, dataFolder } from "#guard/data-folder.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { Rehearsal, SAMPLE_STAGE } from "#guard/rehearsal.ts";
import { JournalWriter } from "#journal/writer.ts";
import type { Entry } from "#model/record.ts";
import { scratchFolder } from "./scratch.ts";

export function savePack(folder: DataFolder, name: string, text: string) {
  mkdirSync(folder.packs, { recursive: true });
  writeFileSync(join(folder.packs, name), text);
}

/** A rehearsal whose decisions go to a real journal, under the packs that the folder holds now. */
export function recording(folder = dataFolder(scratchFolder())) {
  const store = new PolicyStore(folder);
  store.keep();
  const writer = new JournalWriter(folder.journal);
  onTestFinished(() => writer.close());
  const record = (entry: Entry) => void writer.append(entry);
  const rehearsal = new Rehearsal(store.policy, SAMPLE_STAGE, { record });
  const { installation } = SAMPLE_STAGE;
  record({ type: "start", at: Date.now(), body: { writer: "plugin", pid: 1, version: "test", installation } });
  /** Judges a call, and ends its card, if it has one, in this way. */
  const answer = (resolution, tool, params = {}) => {
    const judged = rehearsal.judge(tool, params);
    if (judged.body.decision.action === "ask") rehearsal.guard.resolve(judged, resolution);
    rehearsal.guard.finish(judged, { text: "", failed: false });
    return judged.body.decision;
  };
  return { folder, store, rehearsal: rehearsal.say("Carry on."), answer };
}
