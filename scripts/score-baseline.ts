// Scores the built scanner against labelled configs: node scripts/score-baseline.ts FOLDER
// FOLDER holds the configs and expected.json: { riskIds: {id: …}, files: {name: { risks, dotenv? }} }.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SELF } from "#cli/self.ts";
import type { Report } from "#model/scan.ts";

interface Labels {
  riskIds: Record<string, string>;
  files: Record<string, { risks: string[]; dotenv?: Record<string, string> }>;
}

const [folder = "."] = process.argv.slice(2);
const { riskIds, files }: Labels = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

const rows = Object.entries(files).map(([name, { risks, dotenv = {} }]) => {
  using home = mkdtempDisposableSync(join(tmpdir(), "guard-score-"));
  cpSync(folder, home.path, { recursive: true });
  writeFileSync(
    join(home.path, ".env"),
    Object.entries(dotenv)
      .map((pair) => pair.join("="))
      .join("\n"),
  );
  const command = [SELF.cli, "baseline", "--json", "--config", join(home.path, name)];
  const report: Report = JSON.parse(
    spawnSync(process.execPath, command, { env: { HOME: home.path }, encoding: "utf8" }).stdout,
  );
  const found = new Set(report.findings.map(({ check_id }) => check_id).filter((id) => id in riskIds));
  const labelled = new Set(risks);
  return {
    name,
    labelled: labelled.size,
    found: found.size,
    missed: [...labelled.difference(found)],
    false: [...found.difference(labelled)],
  };
});

console.table(rows);
const total = (count: (row: (typeof rows)[number]) => number): number => rows.reduce((sum, row) => sum + count(row), 0);
const [labelled, found] = [total((row) => row.labelled), total((row) => row.found)];
const [missed, wrong] = [total((row) => row.missed.length), total((row) => row.false.length)];
console.log(
  `Found ${labelled - missed} of ${labelled} labelled risks; ${wrong} of ${found} findings are not labelled.`,
);
if (missed > labelled * 0.05 || wrong > found * 0.05) process.exitCode = 1;
