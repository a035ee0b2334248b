import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Policy } from "#engine/policy.ts";
import type { Params } from "#model/call.ts";
import { cardFor } from "./card.ts";
import { Rehearsal, SAMPLE_STAGE } from "./rehearsal.ts";

const ROUNDS = 20;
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
];

const CALLS: [tool: string, params: Params][] = [
  ["read", { path: "src/main.py" }],
  ["write", { path: "tool.py", content: PYTHON }],
  ["edit", { path: "tool.py", edits: [{ oldText: "out.txt", newText: "rows.txt" }] }],
  ...COMMANDS.map((command): [string, Params] => ["exec", { command }]),
  ["web_fetch", { url: "https://docs.example/start" }],
  ["write", { path: "notes.md", content: "What the page says about rows and keys, in short." }],
];

/**
 * Judges made-up calls in idle moments, with a guard that records nothing. V8 compiles code and patterns on their
 * first use and tunes them later, and a user's first calls would otherwise pay tens of milliseconds for that.
 */
export async function warmUp(policy: Policy): Promise<void> {
  const home = join(tmpdir(), "openclaw-guard-warm-up");
  const stage = { ...SAMPLE_STAGE, place: { home, workspace: join(home, "workspace") } };
  let resumed = Number.NEGATIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const rehearsal = new Rehearsal(policy, stage);
    for (const [index, [tool, params]] of CALLS.entries()) {
      if (performance.now() - resumed > SLICE_MS) {
        await setImmediate(undefined, { ref: false });
        resumed = performance.now();
      }
      if (index === 0) rehearsal.say("Fix the tool, and see https://docs.example/start.");
      const judged = rehearsal.judge(tool, params);
      if (judged.body.decision.action === "ask") {
        cardFor(judged.body, policy, "en");
        rehearsal.guard.resolve(judged, "allow-once");
      }
      rehearsal.guard.finish(judged, { text: PYTHON, failed: false, params });
    }
  }
}
