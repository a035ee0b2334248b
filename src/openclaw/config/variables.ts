import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { mapChildren, type Tree } from "./tree.ts";

export type Variables = Record<string, string | undefined>;

/** `$${NAME}` is an escape. */
const REFERENCE = /\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g;

/** A file that is missing or closed to us has no variables, which leaves those that it would set unseen. */
export function readDotenv(file: string): Variables {
  try {
    return parseEnv(new TextDecoder().decode(readFileSync(file)));
  } catch {
    return {};
  }
}

/** Earlier sources win, and an empty value counts as none. */
export function mergeVariables(...sources: Variables[]): Variables {
  return Object.fromEntries(
    sources.toReversed().flatMap((source) => Object.entries(source).filter(([, text]) => text)),
  );
}

/** The config's own `env.vars`. */
export function declaredVariables(root: Tree): Variables {
  const child = (tree: Tree | undefined, key: string): Tree | undefined =>
    tree?.content instanceof Map ? tree.content.get(key) : undefined;
  const env = child(root, "env");
  const members = [env, child(env, "vars")].flatMap((tree) => (tree?.content instanceof Map ? [...tree.content] : []));
  return Object.fromEntries(
    members.flatMap(([name, { content }]) =>
      typeof content === "string" && !content.match(REFERENCE) ? [[name, content]] : [],
    ),
  );
}

/** Replaces each `${NAME}`. One with no value stays as it is written. */
export function substitute(tree: Tree, values: Variables): Tree {
  const template = tree.content;
  if (typeof template !== "string") return mapChildren(tree, (child) => substitute(child, values));
  const variables: string[] = [];
  const content = template.replace(REFERENCE, (reference, escaped: string, name: string) => {
    if (escaped) return reference.slice(1);
    variables.push(name);
    return values[name] ?? reference;
  });
  if (variables.length === 0) return { ...tree, content };
  return { ...tree, content, template, variables, unseen: variables.filter((name) => values[name] === undefined) };
}
