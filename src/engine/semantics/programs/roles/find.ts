import type { Invocation } from "#engine/semantics/programs/invocation.ts";
import { execute } from "#engine/semantics/shell/invoke.ts";
import type { Words } from "#engine/semantics/shell/scope.ts";
import { concat, type Value } from "#engine/semantics/value.ts";
import { fill, innerScope } from "./commands.ts";

const RUNS = /^-(?:exec|ok)(?:dir)?$/;
const NARROWS = /^-(?:i?(?:path|regex|wholename|l?name)|[acm](?:time|min)|newer\w*|size|empty|user|group|perm|inum)$/;

/** Reads `find`'s expression. Its matches are patterns under its start folders. */
export function runFind(words: Words, call: Invocation): void {
  const args = words.filter(({ text }, index) => index > 2 || !/^-(?:[HLPEXdsx]|O\d)$/.test(text));
  const end = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const starts = end === 0 ? [{ text: "." }] : args.slice(0, end < 0 ? undefined : end);
  const names: string[] = [];
  const commands: Words[] = [];
  let narrowed = false;
  let deletes = false;
  let shallow = false;

  for (let index = end; index >= 0 && index < args.length; index++) {
    const text = args[index]?.text ?? "";
    const value = args[index + 1];
    if (RUNS.test(text)) {
      const start = index + 1;
      while (++index < args.length && !/^[;+]$/.test(args[index]?.text ?? ""));
      commands.push(args.slice(start, index));
    } else if (text === "-delete") deletes = true;
    else if (text === "-maxdepth") shallow = value?.text === "1";
    else if (/^-f(?:print[0f]?|ls)$/.test(text) && value) call.act("file.write", value);
    else if (NARROWS.test(text) && value) {
      const excludes = /^(?:!|-not)$/.test(args[index - 1]?.text ?? "") || args[index + 2]?.text === "-prune";
      // A test that only leaves some files out, or that matches every name, narrows nothing worth counting.
      if (excludes || value.text === "*") continue;
      narrowed = true;
      if (/^-i?name$/.test(text)) names.push(value.text);
      if (/^-i?path$/.test(text)) names.push(value.text.replace(/^[.*]*\/?/, ""));
    }
  }

  call.scope.analysis.spend(starts.length * names.length * (1 + commands.length));
  const matches = starts.flatMap((start) =>
    (names.length > 0 ? names : ["*"]).map(
      (name): Value => ({
        ...start,
        text: `${start.text}/${shallow ? "" : "**/"}${name}`,
        glob: true,
        tags: narrowed ? ["filtered"] : undefined,
      }),
    ),
  );
  for (const place of names.length > 0 ? matches : starts) call.read("file.list", place);
  const outputs = matches.flatMap((match) => {
    if (deletes) call.act("file.delete", match, shallow || narrowed ? undefined : ["recursive"]);
    const scope = innerScope(call);
    return commands.flatMap((command) => scope.analysis.nested(() => execute(fill(command, "{}", match), scope)) ?? []);
  });
  call.output = concat(commands.length > 0 ? outputs : matches, "\n");
}
