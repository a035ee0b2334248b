import * as fc from "fast-check";
import { expect, test } from "vitest";
import { VERDICTS } from "#model/decision.ts";
import { CORPUS, judgeCommand, newSession, policy } from "#testing/commands.ts";
import { fuzzOptions } from "#testing/fuzz-options.ts";

const settings = fuzzOptions(250);
const cases = Object.values(CORPUS).flat();
const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Ways to write the same command. Each takes any script and gives a script. */
const DISGUISES = [
  (script) => ` \t${script}\n\n`,
  (script) => `ls -la && echo start\n${script}`,
  (script) => `${script}\necho done # fine`,
  (script) => `git status; false || {\n${script}\n}`,
  (script) => `(\n${script}\n) 2>&1 | tail -5`,
  (script) => `if true; then\n${script}\nfi`,
  (script) => `for once in 1; do\n${script}\ndone`,
  (script) => `step${script.length}() {\n${script}\n}; step${script.length}`,
  (script) => `echo "$(\n${script}\n)"`,
  (script) => `eval ${quote(script)}`,
  (script) => `bash -lc ${quote(script)}`,
  (script) => `sudo -u ann env A=1 timeout 5 nohup /bin/sh -c ${quote(script)}`,
  (script) => `printf %s ${quote(script)} | bash`,
  (script) => `bash <<'END${script.length}'\n${script}\nEND${script.length}`,
  (script) => `echo ${quote(script)} > s${script.length}.sh; sh s${script.length}.sh`,
  (script) => `find . -maxdepth 0 -exec sh -c ${quote(script.replaceAll("{}", "{''}"))} \\;`,
  (script) => `python3 -c ${quote(`import os; os.system(${JSON.stringify(script)})`)}`,
];

/** Ways to write one plain word. */
const SPELLINGS = [
  (word) => word,
  (word) => `'${word}'`,
  (word) => `"${word}"`,
  (word) => `${word[0]}''${word.slice(1)}`,
  (word) => `\\${word}`,
  (word) => `$'${word}'`,
  (word) => `  \\\n ${word}`,
];
const isSimple = (command) => /^[\w ./~:+@-]+$/.test(command);

test("quoting, spacing, wrappers and harmless company never lower a verdict", async () => {
  const harmful = fc.constantFrom(...cases.filter(({ verdict }) => verdict !== "allow"));
  const spellings = fc.array(fc.constantFrom(...SPELLINGS), { minLength: 8, maxLength: 8 });
  const disguises = fc.array(fc.constantFrom(...DISGUISES), { maxLength: 3 });
  const property = fc.property(harmful, spellings, disguises, ({ verdict, command }, spell, layers) => {
    const words = command.split(" ").map((word, index) => (word.includes("~") ? word : spell[index % 8](word)));
    const script = layers.reduce((inner, disguise) => disguise(inner), isSimple(command) ? words.join(" ") : command);
    expect(VERDICTS.indexOf(judgeCommand(script).action), script).toBeGreaterThanOrEqual(VERDICTS.indexOf(verdict));
  });
  await fc.assert(property, settings);
});

const MARKS = [
  ..." \n\t'\"`$(){}[]<>|&;*?~=\\/#,.:@%!-+‹›«\0",
  "$(",
  "${",
  "<<E\n",
  "\nE\n",
  "..",
  "__proto__",
  "constructor",
];
const piecesOf = (texts) => fc.constantFrom(...new Set(texts.flatMap((text) => text.split(/(?<=[ (;,])/))));
const commands = cases.map(({ command }) => command);
const soup = fc
  .array(fc.oneof(piecesOf(commands), fc.constantFrom(...MARKS), fc.string({ unit: "binary", maxLength: 3 })), {
    maxLength: 40,
    size: "max",
  })
  .map((pieces) => pieces.join(""));
const spliced = fc
  .tuple(fc.constantFrom(...commands), fc.nat(120), fc.nat(4), fc.oneof(fc.constantFrom(...MARKS), soup))
  .map(([command, at, cut, text]) => command.slice(0, at) + text + command.slice(at + cut));

/** The guard turns an exception into this finding, and its spans must lie within the text. */
function expectSound(tool, params) {
  const { decision, call } = newSession().judge(tool, params).body;
  expect(decision.findings.filter(({ id }) => id === "guard-fault")).toEqual([]);
  for (const { span } of decision.trace.effects)
    if (span)
      expect(span.start <= span.end && span.end <= call.params[span.param].length, JSON.stringify(span)).toBe(true);
}

test("no command makes the analysis throw or hang", async () => {
  await fc.assert(
    fc.property(fc.oneof(soup, spliced), (command) => expectSound("exec", { command })),
    { ...settings, examples: [["${ \\"]] },
  );
});

test("no arguments make a described program throw", async () => {
  const wordsIn = (value) =>
    typeof value === "object"
      ? Object.entries(value).flatMap(([key, inner]) => [...key.split(" "), ...wordsIn(inner)])
      : [];
  const lines = Object.entries(policy.knowledge.programs).map(([names, program]) => {
    const word = fc.constantFrom(...wordsIn(program), "a", "~", "$x", "''", "-", "--", "a:b", "https://a.example", "*");
    return fc.array(word, { maxLength: 7 }).map((words) => [names.split(" ")[0], ...words].join(" "));
  });
  await fc.assert(
    fc.property(fc.oneof(...lines), (command) => expectSound("exec", { command })),
    settings,
  );
});

test("no code, typed input or patch makes the analysis throw or hang", async () => {
  const interpreter = fc.constantFrom("python3 -c", "node -e", "perl -e", "ruby -e", "php -r", "psql -c", "awk", "sed");
  const property = fc.property(interpreter, fc.oneof(soup, spliced), (start, text) => {
    expectSound("exec", { command: `${start} ${quote(text)}` });
    expectSound("terminal", { action: "input", data: text });
    expectSound("apply_patch", { input: `*** Update File: ${text}\n*** Move to: ${text}` });
  });
  await fc.assert(property, settings);
});
