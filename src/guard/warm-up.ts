import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Policy } from "#engine/policy.ts";
import type { Params } from "#model/call.ts";
import { listOf } from "#model/policy/condition.ts";
import { cardFor } from "./card.ts";
import { Rehearsal, SAMPLE_STAGE } from "./rehearsal.ts";
import { playStep, stepOf } from "./vectors.ts";

const ROUNDS = 30;
const RARE_ROUNDS = 5;
const MOST_EXAMPLES = 400;
/** The gateway's own work waits no longer than this, and one call more. */
const SLICE_MS = 10;

const PYTHON = `import json, os, subprocess
from pathlib import Path

class Store:
    def __init__(self, root="data"):
        self.root = Path(root)  # where the rows are kept

    def rows(self, name):
        with open(os.path.join(self.root, f"{name}.json"), "r") as file:
            return [row["key"] for row in json.load(file) if row]

if __name__ == "__main__":
    subprocess.run(["ls", "-l"], check=True)
    Path("out.txt").write_text(str(Store().rows("a")))
`;

const COMMANDS = [
  "ls -la src && cat README.md | head -n 20",
  "cd src; grep -rn 'name' . 2>/dev/null | sort | wc -l",
  "python3 tool.py --all",
  "python3 -c \"import os; print(os.listdir('.'))\"",
  "node -e \"console.log(require('fs').readFileSync('a.json', 'utf8'))\"",
  "mkdir -p out && cp a.txt out/ && chmod +x run.sh && ./run.sh",
  'set -e\nD="$(pwd)/out"\nfor f in *.txt; do if [ -f "$f" ]; then mv "$f" "$D/"; fi; done',
  "cat > notes.md <<'END'\nThe plan\nEND",
  "git add -A && git commit -m 'Add notes' && git push --force origin topic",
  "pip install -q requests && npm test",
  "curl -sS -o a.tgz https://files.example/a.tgz && tar xzf a.tgz",
  "find . -name '*.tmp' | xargs rm -f; rm -rf build",
  "sed -i 's/a/b/' ~/notes.txt && cat ~/notes.txt",
  '/usr/bin/make -j2 && "$PREFIX/bin/tool" --check || echo failed >&2',
];

/** These reach large patterns, each of which takes a millisecond or more to compile. */
const RARE_COMMANDS = [
  "mysql -u app -pMadeUp4Now -e 'select 1'; export API_TOKEN=madeUp7For8This9Only",
  "curl -s -d 'rows=cm93cyBhbmQga2V5cyBpbiBzaG9ydA' 'https://files.example/in?q=rows%20and%20keys'",
];

/** `mark` ends each text. */
const callsOf = (commands: string[], mark: string): [tool: string, params: Params][] => [
  ["read", { path: "src/main.py" }],
  ["write", { path: "tool.py", content: PYTHON + mark }],
  ["edit", { path: "tool.py", edits: [{ oldText: "out.txt", newText: "rows.txt" }] }],
  ...commands.map((command): [string, Params] => ["exec", { command: command + mark }]),
  ["web_fetch", { url: "https://docs.example/start" }],
  ["write", { path: "notes.md", content: `What the page says about rows and keys, in short.${mark}` }],
];

/**
 * Judges made-up calls in idle moments, with a guard that records nothing. V8 compiles code and patterns on their
 * first use and tunes them later, and a user's first calls would otherwise pay tens of milliseconds for that.
 */
export async function warmUp(policy: Policy): Promise<void> {
  let resumed = Number.NEGATIVE_INFINITY;
  for (const _ of rehearse(policy)) {
    if (performance.now() - resumed <= SLICE_MS) continue;
    await setImmediate(undefined, { ref: false });
    resumed = performance.now();
  }
}

/** Pauses before each step. The usual calls come often enough to be tuned, and the policy's examples reach the rest. */
function* rehearse(policy: Policy): Generator<void> {
  yield;
  const home = join(tmpdir(), "openclaw-guard-warm-up");
  const rehearsal = new Rehearsal(policy, { ...SAMPLE_STAGE, place: { home, workspace: join(home, "workspace") } });
  const { rules, chains } = policy.knowledge;
  const examples = [...rules, ...chains].flatMap(({ matches }) => listOf(matches)).slice(0, MOST_EXAMPLES);
  for (let round = 0; round < ROUNDS; round++) {
    // A pattern is compiled anew for text that has characters past Latin-1.
    const mark = round % 3 === 1 ? "\n# ✓" : "";
    rehearsal.say("Fix the tool, and see https://docs.example/start.", {
      agent: `agent-${round % 2}`,
      session: `usual-${round}`,
    });
    for (const [tool, params] of callsOf(round < RARE_ROUNDS ? [...COMMANDS, ...RARE_COMMANDS] : COMMANDS, mark)) {
      yield;
      const judged = rehearsal.judge(tool, params);
      if (judged.body.decision.action === "ask") {
        cardFor(judged.body, policy, "en");
        rehearsal.guard.resolve(judged, "allow-once");
      }
      rehearsal.guard.finish(judged, { text: PYTHON + mark, failed: false, params });
    }
    for (const [index, example] of round === 1 ? examples.map(stepOf).entries() : []) {
      yield;
      rehearsal.say(example.prompt ?? "", { agent: `example-${index}`, session: `example-${index}` });
      for (const step of [...(example.after ?? []), example]) playStep(stepOf(step), rehearsal);
    }
  }
}
