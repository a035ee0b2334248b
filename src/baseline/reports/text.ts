import { styleText } from "node:util";
import type { Report } from "#model/scan.ts";
import { type Entry, type Label, outlineOf, type Tone } from "./outline.ts";

const STYLES = {
  critical: ["bold", "red"],
  high: ["red"],
  medium: ["yellow"],
  low: ["blue"],
  info: ["dim"],
  unknown: ["dim"],
  pass: ["green"],
} as const satisfies Record<Tone, string[]>;

/** The summary for a terminal. Passed checks are only counted. */
export function toText(report: Report, colour: boolean): string {
  const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
    colour ? styleText(style, text) : text;
  const label = ({ tone, text }: Label): string => paint([...STYLES[tone]], text);
  const { title, subtitle, counts, ladder, findings, rest } = outlineOf(report);

  const entry = (finding: Entry): string[] => [
    `${label({ ...finding.label, text: `[${finding.label.text}]` })} ${paint("bold", finding.title)} ${paint("dim", finding.id)}`,
    `  ${finding.why}`,
    ...finding.evidence.flatMap(({ setting, origin, note }) => [
      `  • ${setting}  ${paint("dim", origin)}`,
      ...(note ? [`    ${note}`] : []),
    ]),
    `  → ${finding.advice}`,
    ...finding.steps.map((step) => `    ${paint("cyan", step)}`),
    ...finding.terms.map(([name, text]) => paint("dim", `    ${name}: ${text}`)),
    "",
  ];
  const others = rest.flatMap(({ heading, rows }) =>
    rows[0]?.reason === undefined
      ? [`${paint("bold", heading)}: ${rows.length}`]
      : [
          paint("bold", heading),
          ...rows.map(
            ({ label: status, titles, reason }) =>
              `  [${status.text}] ${titles.length > 3 ? `× ${titles.length}` : titles.join("; ")}: ${paint("dim", reason ?? "")}`,
          ),
        ],
  );
  // The verdict comes last, where the terminal leaves it in view.
  return [
    paint("bold", title),
    paint("dim", subtitle),
    "",
    ...(findings.entries.length > 0 ? findings.entries.flatMap(entry) : [findings.empty, ""]),
    ...others,
    "",
    paint("bold", ladder.heading),
    ...ladder.steps.map(
      (step) => `  ${step.title} — ${label(step.label)}${step.next ? paint("bold", `  ← ${step.next}`) : ""}`,
    ),
    "",
    counts.map((count) => label({ ...count, text: `${count.text} ${count.count}` })).join(" · "),
    "",
  ].join("\n");
}
