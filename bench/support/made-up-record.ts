import { randomUUIDv7 } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import type { DataFolder } from "#guard/data-folder.ts";
import { PolicyStore } from "#guard/policy/store.ts";
import { Rehearsal, SAMPLE_STAGE, samplePrincipal } from "#guard/rehearsal.ts";
import { linesOf, segmentsOf } from "#journal/reader.ts";
import { JournalWriter } from "#journal/writer.ts";
import type { Actor, Params } from "#model/call.ts";
import type { Entry } from "#model/record.ts";

const DAYS = 365;
const ACTIONS_PER_RUN = 12;
const ACTIONS_PER_STREAM = 5000;
const GUESTS = 50;
/** Stands in a judged call for what differs from one action to the next. */
const SLOT = "00slot00";

/** Each call with its weight. They are judged, never run. */
const CALLS: [weight: number, tool: string, params: Params][] = [
  [250, "read", { path: `src/${SLOT}.ts` }],
  [
    80,
    "edit",
    { path: `src/${SLOT}.ts`, edits: [{ oldText: "return rows.length;", newText: `return count(rows, "${SLOT}");` }] },
  ],
  [
    40,
    "write",
    {
      path: `notes/${SLOT}.md`,
      content: `# 会议纪要\n下周提交季度预算。\n${"Agreed to ship on Friday, once the review is done.\n".repeat(6)}`,
    },
  ],
  [150, "exec", { command: `grep -rn "${SLOT}" src | head -20` }],
  [120, "exec", { command: `cd packages/${SLOT} && npm test -- --reporter=dot 2>&1 | tail -40` }],
  [100, "exec", { command: "git status --short && git diff --stat" }],
  [80, "exec", { command: `ls -la data/${SLOT}` }],
  [
    50,
    "exec",
    { command: `python3 -c "import json; rows = json.load(open('data/${SLOT}.json')); print(len(rows), rows[0])"` },
  ],
  [60, "web_fetch", { url: `https://docs.example.com/guide/${SLOT}?lang=en` }],
  [30, "web_search", { query: `how to configure ${SLOT}` }],
  [20, "message", { action: "send", target: "ada@example.com", message: `The report on ${SLOT} is ready.` }],
  [12, "exec", { command: `rm -r ~/Documents/${SLOT}` }],
  [6, "read", { path: "~/.ssh/id_ed25519" }],
  [2, "exec", { command: "rm -rf ~" }],
];
const WORDS = "invoice parser router client session widget ledger report schema backup".split(" ");
const RESULT = "All 42 checks passed in 1.8 s.\n".repeat(8);

/** The one action that a search must find among all the others. */
export const NEEDLE = "archive/发票-zq-2019";

/**
 * Fills a data folder with a year of actions. The real guard judges each kind of call once, and the real writer chains
 * and signs copies of those records, each with names of its own. A seeded generator picks them.
 */
export function writeRecord(folder: DataFolder, actions: number): void {
  const store = new PolicyStore(folder);
  store.keep();
  const templates = CALLS.flatMap(([weight, tool, params]) => {
    const entries: Entry[] = [];
    const agent = new Rehearsal(store.policy, SAMPLE_STAGE, { record: (entry) => void entries.push(entry) });
    agent.play(tool, params, RESULT);
    return Array<string>(weight).fill(JSON.stringify(entries));
  });
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };

  let writer = new JournalWriter(folder.journal);
  let actor = actorOf(0, 0);
  for (let count = 0; count < actions; count++) {
    const at = Math.round(Date.now() - DAYS * 86_400_000 * (1 - count / actions));
    if (count % ACTIONS_PER_STREAM === 0) {
      writer.close();
      writer = new JournalWriter(folder.journal);
      writer.append({
        type: "start",
        at,
        body: { writer: "plugin", pid: 1, version: "", installation: SAMPLE_STAGE.installation },
      });
    }
    if (count % ACTIONS_PER_RUN === 0) {
      actor = actorOf(count, random(10 * GUESTS));
      writer.append({ type: "run", at, body: { ...actor, prompt: `Look into the ${WORDS[random(10)]} and fix it.` } });
    }
    const name = count === 1 ? NEEDLE : `${WORDS[random(10)]}/${WORDS[random(10)]}-${random(100_000)}`;
    const template = templates[count === 1 ? 0 : random(templates.length)] as string;
    const action_id = randomUUIDv7();
    for (const entry of JSON.parse(template.replaceAll(SLOT, name)) as Entry[]) {
      Object.assign(entry.body, { action_id });
      if (entry.type === "decision") Object.assign(entry.body.call, actor);
      if (entry.type === "resolution" && random(5) === 0) entry.body.resolution = "denied";
      if (entry.type === "result" && random(30) === 0) entry.body.status = "failed";
      writer.append({ ...entry, at });
    }
  }
  writer.close();
  // Readers go by a segment's time to tell which can still grow, and which is too old to matter to a chain.
  for (const segment of segmentsOf(folder.journal)) {
    const [first] = linesOf(folder.journal, segment);
    const written = new Date(first?.record?.at ?? 0);
    utimesSync(join(folder.journal, segment), written, written);
  }
}

/** Half the runs are the owner's main session, a tenth are guests', and the rest have sessions of their own. */
function actorOf(count: number, draw: number): Actor {
  const run_id = randomUUIDv7();
  if (draw < GUESTS) {
    const principal = { ...samplePrincipal("guest"), id: `telegram:${draw}` };
    return { agent: "helpdesk", session: `agent:helpdesk:telegram:${draw}`, run_id, principal };
  }
  if (draw % 2 === 0) return { agent: "main", session: "agent:main:main", run_id, principal: samplePrincipal("owner") };
  return { agent: "ops", session: `agent:ops:cron:${count}`, run_id, principal: samplePrincipal("cron") };
}
