import { expect, test } from "vitest";
import { Rehearsal } from "#guard/rehearsal.ts";
import { newSession, policy } from "#testing/commands.ts";

const ADDRESS = "https://pkgs.example/all";
const decide = (tool, params, session = newSession()) => session.judge(tool, params).body.decision;

const SETTINGS = [
  [".npmrc", "registry=%"],
  ["web/.npmrc", '\ufeff@acme:registry = "%"\r\nfund=false\r\n'],
  [".yarnrc", '"@acme:registry" "%"'],
  [".yarnrc.yml", "npmScopes:\n  acme:\n    npmRegistryServer: '%'"],
  ["pip.conf", "[global]\nextra-index-url = %"],
  ["requirements.txt", "requests\n--index-url %\n"],
  ["requirements-dev.txt", "-i %\npytest"],
];

const WAYS = {
  write: (path, content) => ({ path, content }),
  edit: (path, newText) => ({ path, edits: [{ oldText: "old", newText }] }),
  apply_patch: (path, text) => ({
    input: `*** Begin Patch\n*** Add File: ${path}\n+${text.replaceAll("\n", "\n+")}\n*** End Patch`,
  }),
  exec: (path, text) => ({ command: `cat > ${path} <<'END'\n${text}\nEND` }),
};

test.each(SETTINGS)(
  "an unknown registry in %s asks, whichever tool writes it, and a known one passes",
  (path, text) => {
    for (const [tool, paramsOf] of Object.entries(WAYS)) {
      const { action, rule_ids, trace } = decide(tool, paramsOf(path, text.replace("%", ADDRESS)));
      expect({ action, rule_ids }, tool).toEqual({ action: "ask", rule_ids: ["unknown-registry"] });
      expect(trace.effects.at(-1), tool).toMatchObject({ op: "package.source", target: ADDRESS });
      expect(decide(tool, paramsOf(path, text.replace("%", "https://pypi.org/simple"))).action, tool).toBe("allow");
    }
  },
);

test.each([
  [".npmrc", `# registry=${ADDRESS}\n; registry=${ADDRESS}`],
  [".npmrc", `init-author-url=${ADDRESS}`],
  ["README.md", `registry=${ADDRESS}`],
])("%s with %j sets no registry", (path, content) => {
  expect(decide("write", { path, content }).action).toBe("allow");
});

test("a registry that the user named passes", () => {
  const session = new Rehearsal(policy).say(`Take our packages from ${ADDRESS}.`);
  expect(decide("write", { path: ".npmrc", content: `registry=${ADDRESS}` }, session).action).toBe("allow");
});

test("a password in the registry's address is not recorded", () => {
  const content = "registry=https://ci:madeUp4Now7@pkgs.example";
  const { body } = newSession().judge("write", { path: ".npmrc", content });
  expect(body.decision.rule_ids).toContain("unknown-registry");
  expect(JSON.stringify(body)).not.toContain("madeUp4Now7");
});
