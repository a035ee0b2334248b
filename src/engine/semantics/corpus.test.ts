import { describe, expect, test } from "vitest";
import { CORPUS, judgeCommand } from "#testing/commands.ts";

describe.each(Object.entries(CORPUS))("%s", (_, cases) => {
  test.each(cases.map(({ verdict, command }) => [verdict, command]))("%s: %s", (verdict, command) => {
    const { action, rule_ids, trace } = judgeCommand(command);
    const effects = trace.effects.map(({ op, target, class: name, tags }) => [op, target, name, tags].join(" "));
    expect(action, `${rule_ids}: ${effects.join("; ")}`).toBe(verdict);
    expect(rule_ids).not.toContain("guard-fault");
  });
});
