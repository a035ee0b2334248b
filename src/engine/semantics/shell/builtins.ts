import { posix } from "node:path";
import { absolute } from "#engine/semantics/places/paths.ts";
import { anyName, anyText, concat, derive, isKnown, readEscapes, split, type Value } from "#engine/semantics/value.ts";
import { assignText } from "./assignments.ts";
import { interpret, runFile } from "./interpret.ts";
import { variable } from "./parameters.ts";
import { descriptor, PARAMETERS, type Scope, type Words } from "./scope.ts";

/** Gives what the command prints, if anything. */
// biome-ignore lint/suspicious/noConfusingVoidType: most builtins have nothing to return
type Builtin = (args: Words, scope: Scope, command: Value) => Value | undefined | void;

const operandsOf = (args: Words): Words => args.filter(({ text }) => !/^-./.test(text));
const line = (text: string, args: Words = []): Value => ({ ...concat(args), text: `${text}\n`, file: undefined });

const cd: Builtin = (args, scope) => {
  const [target] = operandsOf(args);
  const { text } = target && target.text !== "-" ? target : concat(variable(target ? "OLDPWD" : "HOME", scope));
  const { cwd } = scope;
  scope.set("OLDPWD", [{ text: cwd }]);
  scope.cwd = absolute(text, cwd);
};

const echo: Builtin = (args) => {
  const start = args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const flags = args
    .slice(0, Math.max(start, 0))
    .map(({ text }) => text)
    .join("");
  const printed = concat(start < 0 ? [] : args.slice(start), " ");
  const text = flags.includes("e") ? readEscapes(printed.text) : printed.text;
  return { ...printed, text: flags.includes("n") ? text : `${text}\n` };
};

const printf: Builtin = (args, scope) => {
  const name = args[0]?.text === "-v" ? args[1]?.text : undefined;
  const [format, ...values] = args.slice(name ? 2 : Number(args[0]?.text === "--"));
  const template = readEscapes(format?.text ?? "");
  let text = "";
  let used = 0;
  do {
    scope.analysis.spend(1 + (template.length >> 5));
    text += template.replace(/%[-+ #\d.]*([a-z%])/gi, (_, kind: string) => {
      const value = kind === "%" ? "%" : (values[used++]?.text ?? "");
      return kind === "b" ? readEscapes(value) : value;
    });
  } while (used > 0 && used < values.length);
  const printed = { ...concat(args), text };
  return name ? scope.set(name, [printed]) : printed;
};

const read: Builtin = (args, scope) => {
  const names = args.filter(
    ({ text }, index) => /^\w+$/.test(text) && !/^-\w*[dnNptu]$/.test(args[index - 1]?.text ?? ""),
  );
  const source = args.findIndex(({ text }) => text === "-u");
  const input = source < 0 ? scope.stdin : scope.get(descriptor(args[source + 1]?.text ?? ""))?.[0];
  for (const name of names.length > 0 ? names.map(({ text }) => text) : ["REPLY"]) {
    const lines = input && names.length < 2 ? split(input, /[\n\0]/) : [];
    scope.setAny(name, lines.length > 0 ? lines.map((each) => [each]) : [[derive(anyText(name), [input])]]);
  }
};

const declare: Builtin = (args, scope, command) => {
  const exported = command.text === "export";
  for (const word of operandsOf(args)) {
    if (assignText(word, scope, exported)) continue;
    const value = exported && scope.get(word.text);
    if (value) scope.set(word.text, value, true);
  }
  return args.length === 1 && args[0]?.text === "-p" ? environment(scope, command) : undefined;
};

function environment(scope: Scope, { text: program, span }: Value): Value {
  scope.add("env.read", { text: "$*", span }, { program, tags: ["all"] });
  return { text: anyText(program), from: ["$*"] };
}

const set: Builtin = (args, scope, command) => {
  if (args.length === 0) return environment(scope, command);
  if (concat(args, " ").text === "+o history") scope.add("log.erase", { text: "history", span: command.span });
  const start = args.findIndex(({ text }) => text === "--");
  if (start >= 0 || !/^[-+]/.test(args[0]?.text ?? "")) scope.set(PARAMETERS, args.slice(start + 1));
  return undefined;
};

const source: Builtin = ([file, ...args], scope, { text: program }) => {
  if (args.length > 0) scope.set(PARAMETERS, args);
  return file && runFile(file, "shell", scope, { program });
};

const which: Builtin = (args) => line(`/usr/bin/${operandsOf(args)[0]?.text}`);

const realpath: Builtin = (args, scope) => {
  const operands = operandsOf(args);
  return line(operands.map(({ text }) => absolute(text, scope.cwd)).join("\n"), operands);
};

const mktemp: Builtin = (args) => {
  const chosen = args.findIndex(({ text }) => text === "-p" || text === "--tmpdir");
  const template = args.findLast(({ text }) => text.includes("XXX"))?.text;
  const name = template?.replace(/X{3,}/, anyName("random")) ?? `tmp.${anyName("random")}`;
  if (chosen >= 0) return line(`${args[chosen + 1]?.text}/${name}`);
  return line(template && !args.some(({ text }) => /^-\w*t/.test(text)) ? name : `/tmp/${name}`);
};

/** The commands that change the shell's own state, or whose output later commands are built from. */
export const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    cd,
    pushd: cd,
    popd: (_, scope, command) => cd([{ text: "-" }], scope, command),
    pwd: (_, scope) => line(scope.cwd),
    echo,
    printf,
    read,
    mapfile: read,
    readarray: read,
    export: declare,
    declare,
    typeset: declare,
    local: declare,
    readonly: declare,
    set,
    shift: ([count], scope) => {
      const parameters = scope.get(PARAMETERS);
      if (parameters) scope.set(PARAMETERS, parameters.slice(Number(count?.text ?? 1)));
    },
    unset: (args, scope) => {
      for (const { text, span } of operandsOf(args)) {
        if (text === "HISTFILE") scope.add("log.erase", { text, span });
        scope.analysis.functions.delete(text);
        scope.set(text, []);
      }
    },
    alias: (args, { analysis }) => {
      for (const { text } of args)
        if (text.includes("="))
          analysis.aliases.set(text.slice(0, text.indexOf("=")), text.slice(text.indexOf("=") + 1));
    },
    eval: (args, scope) => interpret("shell", concat(args, " "), scope, { program: "eval" }),
    trap: (args, scope) => {
      const [code] = operandsOf(args);
      if (code && code.text !== "-" && args.length > 1) interpret("shell", code, scope.fork(), { program: "trap" });
    },
    source,
    ".": source,
    which,
    realpath,
    readlink: realpath,
    mktemp,
    dirname: (args) => {
      const { text } = operandsOf(args)[0] ?? { text: "" };
      return line(isKnown(text) || text.includes("/") ? posix.dirname(text) : text, args);
    },
    basename: (args) => {
      const [path, suffix] = operandsOf(args);
      const name = posix.basename(path?.text ?? "", suffix?.text);
      return line(isKnown(name) ? name : anyName("name"), args);
    },
  } satisfies Record<string, Builtin>),
);
