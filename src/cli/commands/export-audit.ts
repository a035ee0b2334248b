import { statSync } from "node:fs";
import { dirname, extname, resolve, sep } from "node:path";
import { Command, Option } from "commander";
import { withProgress } from "#cli/progress.ts";
import { timeOf } from "#cli/time-option.ts";
import { dataFolder } from "#guard/data-folder.ts";
import { segmentsOf } from "#journal/reader.ts";
import { ENDINGS, STATUSES } from "#model/action.ts";
import type { ActionFilter } from "#model/api.ts";
import { EXPORT_FORMATS, type ExportFormat } from "#model/audit.ts";
import { VERDICTS } from "#model/decision.ts";
import { UserError } from "#model/user-error.ts";
import { exportToFile } from "#server/export/to-file.ts";

interface Options extends ActionFilter {
  output: string;
  search?: string;
  json?: boolean;
}

export default new Command("export-audit")
  .description("write the record to a file, with secrets masked; a .jsonl without filters can be verified elsewhere")
  .requiredOption("-o, --output <file>", "ends in .json, .jsonl or .csv, which picks the format")
  .option("--search <words>", "only actions that hold all these words")
  .addOption(new Option("--verdict <verdict>", "only this verdict").choices(VERDICTS))
  .addOption(new Option("--status <status>", "only this status").choices(STATUSES))
  .addOption(new Option("--resolution <ending>", "only asks that ended so").choices(ENDINGS))
  .option("--tool <name>", "only this tool")
  .option("--agent <id>", "only this agent")
  .option("--principal <id>", "only on behalf of this person, such as owner")
  .option("--session <key>", "only this session")
  .option("--rule <id>", "only actions that this rule decided")
  .option("--from <time>", "from this day or time on, such as 2027-01-31 or 2027-01-31T09:00Z", (text) =>
    timeOf(text, 0),
  )
  .option("--to <time>", "up to this time, or to the end of this day", (text) => timeOf(text, 1))
  .option("--json", "print what was written as JSON")
  .action(async ({ output, search: q, json, ...filter }: Options) => {
    const folder = dataFolder();
    const file = resolve(output);
    const format = formatOf(file);
    if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
      throw new UserError(`There is no folder ${dirname(file)}: make it, or choose another --output.`);
    }
    if (
      file.startsWith(folder.root + sep) &&
      (file.startsWith(folder.journal + sep) || Object.values(folder).includes(file))
    ) {
      throw new UserError(`${file} belongs to the guard itself: choose another --output.`);
    }
    if (segmentsOf(folder.journal).length === 0) {
      throw new UserError(`There is no record in ${folder.root}: set OPENCLAW_GUARD_HOME to the guard's data folder.`);
    }

    const interrupted = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => interrupted.abort(new UserError("Interrupted; nothing was written.")));
    }
    const job = { format, filter: { ...filter, q }, signal: interrupted.signal };
    const exported = await withProgress("Exporting", (onProgress) =>
      exportToFile(folder, file, { ...job, onProgress }),
    ).catch((error) => Promise.reject(interrupted.signal.reason ?? error));

    if (json) console.log(JSON.stringify(exported));
    else if (exported.heads) console.log(`Wrote the whole record to ${file}. Keep ${exported.heads} beside it.`);
    else console.log(`Wrote ${exported.actions} ${exported.actions === 1 ? "action" : "actions"} to ${file}.`);
  });

function formatOf(file: string): ExportFormat {
  const format = EXPORT_FORMATS.find((name) => `.${name}` === extname(file).toLowerCase());
  if (!format) throw new UserError("End --output in .json, .jsonl or .csv, which picks the format.");
  return format;
}
