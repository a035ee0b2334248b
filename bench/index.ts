// Runs every benchmark in turn, or those named: npm run bench -- [--quick] [NAME...]
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { basename, join } from "node:path";

const [flags, names] = [true, false].map((isFlag) =>
  process.argv.slice(2).filter((word) => word.startsWith("-") === isFlag),
);
const all = globSync("*.ts", { cwd: import.meta.dirname }).map((file) => basename(file, ".ts"));

for (const name of names?.length ? names : all.filter((each) => each !== "index").sort()) {
  console.log(`\n# ${name}`);
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`), ...(flags ?? [])], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
