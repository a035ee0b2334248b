import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Log, ReportingDescriptor, Result } from "sarif";
import { PRODUCT, VERSION } from "#model/product.ts";
import type { Check, Report, Severity } from "#model/scan.ts";

/** SARIF's level, and the score by which GitHub ranks security alerts. */
const LEVELS: Record<Severity, [Result.level, string]> = {
  critical: ["error", "9.5"],
  high: ["error", "8.0"],
  medium: ["warning", "5.5"],
  low: ["note", "3.0"],
  info: ["note", "1.0"],
};

/** One result for each place of each finding. Checks that were not judged are notifications. */
export function toSarif(report: Report): Log {
  const results = report.findings.flatMap((finding) =>
    (finding.evidence.length > 0 ? finding.evidence : [undefined]).map(
      (evidence): Result => ({
        ruleId: finding.check_id,
        level: LEVELS[finding.severity][0],
        message: {
          text: escapeText(
            [finding.title, evidence && `${evidence.key} ${evidence.value}`, evidence?.note].filter(Boolean).join("\n"),
          ),
        },
        locations: [locationOf(evidence?.file ?? report.config_path, evidence?.line ?? 1)],
        partialFingerprints: { "setting/v1": `${finding.check_id}:${evidence?.key ?? ""}` },
      }),
    ),
  );
  const notifications = report.checks
    .filter(({ status }) => status === "unknown" || status === "skipped")
    .map(({ check_id, description }) => ({
      associatedRule: { id: check_id },
      message: { text: escapeText(description) },
    }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: PRODUCT, version: VERSION, rules: report.checks.map(ruleOf) } },
        language: report.language === "zh" ? "zh-CN" : "en-US",
        invocations: [
          { executionSuccessful: true, endTimeUtc: report.generated_at, toolExecutionNotifications: notifications },
        ],
        results,
      },
    ],
  };
}

/** In a SARIF message, `[text](target)` is a link. */
function escapeText(text: string): string {
  return text.replaceAll("](", "] (");
}

function ruleOf({ check_id, title, description, recommendation, severity, category, fix }: Check): ReportingDescriptor {
  return {
    id: check_id,
    shortDescription: { text: title },
    fullDescription: { text: description },
    help: { text: [recommendation, ...(fix?.steps ?? []), fix?.needs, fix?.breaks].filter(Boolean).join("\n") },
    properties: { tags: ["security", category], "security-severity": LEVELS[severity][1] },
  };
}

/** Code-scanning services match paths that are relative to the checkout. */
function locationOf(file: string, line: number): Location {
  const path = relative(process.cwd(), file);
  const parts = path.split(sep);
  const uri =
    parts[0] === ".." || isAbsolute(path) ? pathToFileURL(file).href : parts.map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } };
}
