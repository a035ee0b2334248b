import type { Reader } from "./reader.ts";
import { memberOf, named, UNKNOWN } from "./things.ts";

/** Reads an import, a function's head or a loop's head, or passes over a keyword, if one starts here. */
export function readDeclaration(reader: Reader): boolean {
  const { language } = reader.program;
  switch (reader.peek().text) {
    case "import":
      if (reader.peek(1).text === "(" || reader.peek(1).text === ".") return false;
      return language === "python" ? readPythonImport(reader) : readModuleImport(reader);
    case "from":
      return language === "python" && readPythonImport(reader);
    case "def":
    case "function":
      return reader.peek(2).text === "(" && readFunction(reader);
    case "for":
      return readLoop(reader);
    case "return":
    case "in":
    case "if":
    case "else":
    case "const":
    case "let":
    case "with":
      reader.next();
      return true;
    default:
      return false;
  }
}

function dottedName(reader: Reader): string {
  let name = reader.peek().kind === "name" ? reader.next().text : "";
  while (reader.accept(".")) name += `.${reader.peek().text === "import" ? "" : reader.next().text}`;
  return name;
}

function readPythonImport(reader: Reader): boolean {
  // `raise … from` and `yield from` are no imports.
  if (reader.peek().text === "from" && /^(?:\)|\w+)$/.test(reader.peek(-1).text)) return false;
  const module = reader.accept("from") ? `${dottedName(reader)}.` : "";
  if (module) reader.program.load(module.slice(0, -1));
  if (!reader.accept("import")) return true;
  const isBracketed = reader.accept("(");
  if (reader.accept("*")) reader.program.openModules.add(module);
  do {
    while (isBracketed && reader.peek().kind === "line") reader.next();
    const name = dottedName(reader);
    if (!module) reader.program.load(name);
    reader.program.assign(reader.accept("as") ? reader.next().text : name, named(module + name));
  } while (reader.accept(","));
  return true;
}

function readModuleImport(reader: Reader): boolean {
  const bindings: [alias: string, member: string][] = [];
  let inBraces = false;
  reader.next();
  for (let token = reader.peek(); token.text && token.kind !== "string" && token.text !== ";"; token = reader.peek()) {
    if (token.kind === "line" && !inBraces) return true;
    reader.next();
    if (token.text === "{" || token.text === "}") inBraces = token.text === "{";
    if (token.kind !== "name" || token.text === "from" || token.text === "as") continue;
    bindings.push([reader.accept("as") ? reader.next().text : token.text, inBraces ? `.${token.text}` : ""]);
  }
  const module = moduleName(reader.next().text.slice(1, -1));
  reader.program.load(module);
  for (const [alias, member] of bindings) reader.program.assign(alias, named(module + member));
  return true;
}

export function moduleName(specifier: string): string {
  return specifier.replace(/^node:|\/promises$|-extra$/g, "");
}

const LONGEST_HEAD = 200;

function readFunction(reader: Reader): boolean {
  const { program } = reader;
  reader.next();
  const name = reader.next().text;
  const parameters: string[] = [];
  for (let ahead = 0, depth = 0; ahead < LONGEST_HEAD; ahead++) {
    const { text } = reader.peek(ahead);
    if ("([{".includes(text)) depth++;
    else if (")]}".includes(text) && --depth === 0) break;
    const next = reader.peek(ahead + (reader.peek(ahead + 1).kind === "line" ? 2 : 1));
    if (depth === 1 && (text === "(" || text === ",") && next.kind === "name" && next.text !== "self")
      parameters.push(next.text);
  }
  program.enterFunction(name, parameters, reader.group(reader.next().text).keys);
  if (program.language === "python") return true;
  if (reader.accept("{")) reader.group("{");
  program.leaveFunction();
  return true;
}

const LONGEST_BINDING = 12;

function readLoop(reader: Reader): boolean {
  let ahead = 1;
  const names: string[] = [];
  for (; !/^(?:in|of)$/.test(reader.peek(ahead).text); ahead++) {
    const { text, kind } = reader.peek(ahead);
    if (ahead === LONGEST_BINDING || (kind !== "name" && !"(),[]".includes(text))) return false;
    if (kind === "name" && !/^(?:const|let|var)$/.test(text)) names.push(text);
  }
  for (; ahead >= 0; ahead--) reader.next();
  const member = memberOf(reader.expression());
  for (const [index, name] of names.entries())
    reader.program.assign(name, index === 0 && (names.length === 1 || member.glob) ? member : UNKNOWN);
  return true;
}
