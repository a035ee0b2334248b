import { randomBytes } from "node:crypto";
import { homedir } from "node:os";
import type { Policy } from "#engine/policy.ts";
import type { DataFolder } from "#guard/data-folder.ts";
import { Guard, type Judged } from "#guard/guard.ts";
import { describeInstallation, type HostConfig } from "#guard/installation.ts";
import { workspaceOf } from "#guard/policy/workspaces.ts";
import { Tally } from "#guard/replay/tally.ts";
import type { Decision } from "#model/decision.ts";
import { mapStrings } from "#model/params.ts";
import type { ReplayReport } from "#model/replay.ts";
import { readConfig } from "#openclaw/config/read.ts";
import { Turns } from "#plugin/turns.ts";
import { Masker } from "#secrets/masker.ts";
import type { Step } from "./openclaw-sessions.ts";

const UNGUARDED = { en: "The agent made this call.", zh: "智能体发起过这次调用。" };

/** Plays past sessions to a guard that records nothing. Each call counts as allowed at the time, and each ask as approved. */
export function judgeSessions(steps: Step[], policy: Policy, folder: DataFolder): ReplayReport {
  const config = readConfig();
  const installation = describeInstallation(folder, config.root.value as HostConfig);
  let now = 0;
  const guard = new Guard({ policy, installation, masker: new Masker(randomBytes(32)), clock: () => now });
  const unguarded = { ...policy, knowledge: { ...policy.knowledge, messages: { unguarded: UNGUARDED } } };
  const [turns, tally] = [new Turns(), new Tally()];
  const runs = new Map<string, string>();
  const open = new Map<string, Judged>();

  for (const [index, step] of steps.entries()) {
    now = step.at;
    const { key, agentId, spawnedBy } = step.session;
    if (step.kind === "turn") runs.set(key, `run-${index}`);
    const context = { agentId, sessionKey: key, runId: runs.get(key), channel: "history" };
    const workspace = workspaceOf(agentId, config);
    // The export writes these in place of the folders.
    const restore = (text: string): string =>
      text.replace(/\$(WORKSPACE_DIR|OPENCLAW_STATE_DIR)\b/g, (_, name) =>
        name === "WORKSPACE_DIR" ? workspace : config.stateDir,
      );

    if (step.kind === "turn") {
      if (spawnedBy) turns.spawned(key, spawnedBy);
      guard.startRun(turns.open({ ...step.opening, prompt: restore(step.opening.prompt) }, context));
    } else if (step.kind === "call") {
      // Hooks get names in lower case.
      const call = { tool: step.tool.toLowerCase(), params: mapStrings(step.params, restore), call_id: step.id };
      const judged = guard.judge({ ...call, ...turns.actorOf(context), place: { home: homedir(), workspace } });
      const { decision } = judged.body;
      if (decision.action === "ask") guard.resolve(judged, "allow-once");
      open.set(`${key} ${step.id}`, judged);
      const then: Decision = {
        ...decision,
        action: "allow",
        would: undefined,
        rule_ids: [],
        reason: { code: "unguarded", args: {} },
      };
      tally.add(
        { type: "decision", at: now, body: judged.body },
        { decision: then, policy: unguarded },
        { decision, policy },
      );
    } else {
      const judged = open.get(`${key} ${step.id}`);
      open.delete(`${key} ${step.id}`);
      if (judged) guard.finish(judged, { text: restore(step.text), failed: step.failed });
    }
  }
  const report = tally.report(0);
  return { ...report, changes: report.changes.map(({ action_id: _, ...row }) => row) };
}
