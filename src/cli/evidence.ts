import { styleText } from "node:util";
import type { Policy } from "#engine/policy.ts";
import { reasonCodeOf } from "#engine/verdict.ts";
import { sayEffect, sayRationale, sayReason } from "#engine/wording.ts";
import type { Call } from "#model/call.ts";
import type { Clause, Decision, Finding } from "#model/decision.ts";
import { type Language, makeVisible } from "#model/language.ts";
import type { Effect } from "#model/trace.ts";

const COLOURS = { allow: "green", ask: "yellow", block: "red" } as const;
const HEADINGS: Record<Finding["standing"], string> = {
  decided: "Decided by",
  outranked: "Outranked",
  unevaluated: "Could not be evaluated",
};

/** A decision for the terminal: why first, then the effects, then each rule with what it observed. */
export function evidenceOf(call: Call, decision: Decision, policy: Policy, language: Language): string {
  const { action, would, trace, findings, policy_decision } = decision;
  const effectLine = (effect: Effect): string => {
    const facts = [effect.op, effect.class, ...(effect.tags ?? []), effect.where, effect.data];
    return `${sayEffect(effect, policy, language)}  (${facts.filter(Boolean).join(", ")})`;
  };
  const findingLines = (finding: Finding): string[] => [
    `${finding.id} (${finding.verdict}, ${finding.risk} risk): ${sayReason({ code: reasonCodeOf(finding), args: finding.args }, policy, language)}`,
    ...[sayRationale(finding.id, policy, language), ...(finding.clauses ?? []).map(clauseLine)]
      .filter(Boolean)
      .map((line) => `  ${line}`),
  ];
  const permissions = [
    ["not held by this principal", policy_decision.requested_delta],
    ["not needed for the prompt's task", policy_decision.excessive_permissions],
    ["missing features", policy_decision.missing_features],
  ] as const;

  const sections: [string, string[]][] = [
    [`Effects of ${call.tool}`, trace.effects.map(effectLine)],
    ...Object.entries(HEADINGS).map(([standing, heading]): [string, string[]] => [
      heading,
      findings.filter((finding) => finding.standing === standing).flatMap(findingLines),
    ]),
    [
      "Permissions",
      permissions.filter(([, list]) => list.length > 0).map(([name, list]) => `${name}: ${list.join(", ")}`),
    ],
  ];
  const verdict = styleText(
    [COLOURS[action], "bold"],
    would ? `ALLOW (observing; would ${would})` : action.toUpperCase(),
  );
  return [
    `${verdict}  ${makeVisible(sayReason(decision.reason, policy, language))}`,
    ...sections
      .filter(([, lines]) => lines.length > 0)
      .map(([heading, lines]) =>
        [styleText("bold", makeVisible(heading)), ...lines.map((line) => `  ${makeVisible(line)}`)].join("\n"),
      ),
  ].join("\n\n");
}

function clauseLine({ fact, expected, observed, negated }: Clause): string {
  const seen = observed === null ? "cannot tell" : observed.join(", ") || "none";
  return `${negated ? "unless" : "when"} ${fact} is ${expected.join(" or ")}; observed: ${seen}`;
}
