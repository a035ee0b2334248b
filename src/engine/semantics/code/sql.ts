import type { Cause } from "#engine/semantics/analysis.ts";
import { runHook } from "#engine/semantics/shell/interpret.ts";
import type { Scope } from "#engine/semantics/shell/scope.ts";

const INERT = /'[^']*'?|--.*|\/\*(?!!)[\s\S]*?(?:\*\/|$)/g;
const SHELL_ESCAPE = /^[ \t]*(?:\\!|\.shell|\.system|system)[ \t]+(.+)|\b(?:from|to)\s+program\s+'([^']*)/gim;
const DESTROYS =
  /^(?:drop\s+(?:database|schema|table|keyspace|owned|tablespace)|truncate\b|flush(?:all|db)\b|alter\s+table\s+\S+\s+drop\s+column)|\.(?:drop(?:Database)?\(|(?:deleteMany|remove)\(\s*\{\s*\})/i;
const CHANGES_ROWS = /^(?:delete\s+from|update)\b/i;
const NARROWED = /\bwhere\s+(?!\s|(?:true|1(?: ?= ?1)?)$)/i;
const READS =
  /^(?:select|show|explain|describe|desc|pragma|with|values|table|get|keys|scan|info|ping|[.\\])|\.(?:find|count)/i;

/** Judges SQL statement by statement, and the commands of Redis and MongoDB that match them. */
export function readSql(text: string, scope: Scope, cause: Cause): void {
  for (const [, line, program] of text.matchAll(SHELL_ESCAPE))
    runHook({ text: line ?? program ?? "", span: cause.span }, scope);
  const statements = text.replace(INERT, (inert) => (inert[0] === "'" ? "''" : " ")).split(/;|^[ \t]*([.\\].*)/m);
  const created = new Set(
    Array.from(text.matchAll(/create\s+table\s+(?:if not exists\s+)?([\w."]+)/gi), ([, name]) => name),
  );
  const seen = new Set<string>();
  for (const part of statements) {
    const statement = part?.trim();
    if (!statement) continue;
    const everyRow = CHANGES_ROWS.test(statement) && !NARROWED.test(statement);
    // A schema file drops each table that it is about to make.
    const remade = created.has(/^drop\s+table\s+if\s+exists\s+([\w."]+)/i.exec(statement)?.[1] ?? "");
    const destroys = everyRow || (DESTROYS.test(statement) && !remade);
    const op = destroys ? "db.drop" : READS.test(statement) ? "db.read" : "db.write";
    // A dump has thousands of statements, and one of each harmless kind says enough.
    if (seen.has(op) && !destroys) continue;
    seen.add(op);
    const target = { text: statement.slice(0, 80).replace(/\s+/g, " ") };
    scope.add(op, target, { ...cause, tags: everyRow ? [...(cause.tags ?? []), "all"] : cause.tags });
  }
}
