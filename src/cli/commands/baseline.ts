import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { Command, Option } from "commander";
import { reportOf } from "#baseline/report.ts";
import { render } from "#baseline/reports/render.ts";
import { toText } from "#baseline/reports/text.ts";
import { scan } from "#baseline/scan.ts";
import { type ConfigOptions, choosingConfig, chosenConfig } from "#cli/config-options.ts";
import { LANGUAGES, type Language } from "#model/language.ts";
import { REPORT_FORMATS, type ReportFormat, SEVERITIES, type Severity } from "#model/scan.ts";
import { UserError } from "#model/user-error.ts";

interface Options extends ConfigOptions {
  format?: ReportFormat;
  output?: string;
  lang: Language;
  failOn?: Severity;
  online?: boolean;
}

/** The registry that the user's own npm is set to. */
function npmRegistry(): string {
  const { status, stdout } = spawnSync("npm config get registry", { shell: true, encoding: "utf8" });
  if (status !== 0) throw new UserError("--online needs npm on the PATH, to learn which registry to ask.");
  return stdout.trim();
}

export default choosingConfig(new Command("baseline"))
  .description("scan OpenClaw's config and this machine, and say what to change first")
  .addOption(
    new Option("--format <format>", "write a report (default: by the extension of --output)").choices(REPORT_FORMATS),
  )
  .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
  .option("--output <file>", "write to a file instead of standard output")
  .addOption(new Option("--lang <language>", "the report's language").choices(LANGUAGES).default("en"))
  .addOption(new Option("--fail-on <severity>", "exit with 1 on a finding this severe, or worse").choices(SEVERITIES))
  .option("--online", "send package names and versions to npm's audit service, for known advisories")
  .addHelpText(
    "after",
    "\nA scan changes nothing. It exits with 1 if OpenClaw would refuse the config, and as --fail-on says.",
  )
  .action(async (options: Options) => {
    const { output, lang, failOn, online } = options;
    const format = options.format ?? REPORT_FORMATS.find((name) => extname(output ?? "").toLowerCase() === `.${name}`);
    if (format === "pdf" && !output && process.stdout.isTTY) throw new UserError("Name the PDF's file with --output.");
    const config = chosenConfig(options);
    if (output && config.files.includes(resolve(output))) {
      throw new UserError("--output names the config itself; choose another file.");
    }

    const registry = online ? npmRegistry() : undefined;
    const report = reportOf(await scan(config, { registry }), lang);
    const content = format ? await render(report, format) : toText(report, !output);
    if (output) {
      writeFileSync(output, content, { mode: 0o600 });
      console.error(`Wrote ${output}: ${report.findings.length} findings.`);
    } else process.stdout.write(content);

    const threshold = failOn ? SEVERITIES.indexOf(failOn) : -1;
    const failed = report.findings.some(
      ({ check_id, severity }) => check_id === "config-invalid" || SEVERITIES.indexOf(severity) <= threshold,
    );
    if (failed) process.exitCode = 1;
  });
