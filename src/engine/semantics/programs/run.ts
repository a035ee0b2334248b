import { operationOf } from "#engine/policy.ts";
import { runInput } from "#engine/semantics/shell/interpret.ts";
import type { Scope, Words } from "#engine/semantics/shell/scope.ts";
import { anyName, anyText, concat, decode, type Value, withTags } from "#engine/semantics/value.ts";
import { type Argument, CommandLine } from "./arguments.ts";
import { type Description, DRY_RUN } from "./catalog.ts";
import { Invocation, type RoleReader, STAGES } from "./invocation.ts";
import { COMMAND_ROLES } from "./roles/commands.ts";
import { FILE_ROLES } from "./roles/files.ts";
import { GIT_ROLES } from "./roles/git.ts";
import { NETWORK_ROLES } from "./roles/network.ts";
import { SYSTEM_ROLES } from "./roles/system.ts";

let roles: Map<string, RoleReader> | undefined;

/** The roles that are not operations. */
export function namedRoles(): Map<string, RoleReader> {
  roles ??= new Map(
    Object.entries({ ...COMMAND_ROLES, ...FILE_ROLES, ...GIT_ROLES, ...NETWORK_ROLES, ...SYSTEM_ROLES }),
  );
  return roles;
}

const READS: RoleReader = { stage: "read", apply: (value, call, role) => call.read(role.name, value, role.tags) };
const ACTS: RoleReader = { stage: "act", apply: (value, call, role) => call.act(role.name, value, role.tags) };
const SENDS: RoleReader = { stage: "connect", apply: (value, call, role) => call.connect(role.name, value, role.tags) };

function readerOf({ role }: Argument, scope: Scope): RoleReader {
  const named = namedRoles().get(role.name);
  if (named) return named;
  const { kind, target } = operationOf(scope.analysis.scene.policy, role.name);
  if (target === "address") return SENDS;
  return kind === "read" ? READS : ACTS;
}

/** Judges a program by its description, and gives what it prints. */
export function runProgram(name: string, program: Description, words: Words, scope: Scope): Value {
  const line = new CommandLine(program, words);
  if (line.asksForHelp) return { text: anyText(name) };
  const call = new Invocation(name, line, words, scope);
  const isDry = line.tags?.includes(DRY_RUN);
  const readers = line.arguments.map((argument) => readerOf(argument, scope));

  for (const stage of STAGES) {
    // A dry run still reads, and still starts the commands that it is given.
    if (isDry && (stage === "connect" || stage === "act")) continue;
    if (stage === "act") addOwnEffect(call);
    for (let index = 0; index < readers.length; index++) {
      const argument = line.arguments[index] as Argument;
      if (readers[index]?.stage === stage) readers[index]?.apply(call.based(argument), call, argument.role);
    }
  }
  const { language } = line.settings;
  if (language && language !== "none" && !call.ranCode && (call.scope.stdin || language !== "sql"))
    call.output = runInput(language, call.scope.spawn(call.parameters), call.cause());
  return call.output ?? outputOf(call);
}

/** The effect of the command as a whole. */
function addOwnEffect(call: Invocation): void {
  const { settings, subcommands, strayCommand } = call.line;
  const { op } = settings;
  const title = [call.name, ...subcommands].join(" ");
  if (!op && strayCommand && !settings.operands) call.act("unknown.program", { text: `${title} ${strayCommand.text}` });
  if (!op || op.name === "none") return;
  const { kind } = operationOf(call.scope.analysis.scene.policy, op.name);
  const names = concat(call.names, " ").text;
  const isAboutNames = /^(?:package|service|process|user)\./.test(op.name) && names;
  const target = { text: op.name === "env.read" ? `$${names || "*"}` : isAboutNames || `${title} ${names}`.trimEnd() };
  if (kind === "read") call.read(op.name, target, op.tags);
  else call.act(op.name, target, op.tags);
}

function outputOf(call: Invocation): Value {
  const { name, line, scope } = call;
  const inputs = call.inputs.length > 0 ? call.inputs : scope.stdin ? [scope.stdin] : [];
  switch (line.settings.output) {
    case "same":
      return inputs.length > 0 ? concat(inputs) : { text: anyText(name) };
    case "lines": {
      if (inputs.length === 1 && inputs[0]?.glob) return withTags(inputs[0], ["filtered"]);
      // A secret variable that is printed into a filter may come out of it.
      const secrets = scope.stdin?.from?.filter((from) => from[0] === "$" && scope.stdin?.text.includes(anyText(from)));
      const product = call.product();
      return secrets?.length ? { ...product, text: product.text + secrets.map(anyText).join("") } : product;
    }
    case "name":
      return { ...call.product(), text: anyName(name) };
    case "decoded":
      return decode(inputs.length > 0 ? concat(inputs) : { text: anyText(name) });
    case "setup":
      return { text: "" };
    case "entries":
    case "paths":
      return call.listing();
    default:
      return call.product();
  }
}
