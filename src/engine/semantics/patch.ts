import type { Scope } from "./shell/scope.ts";
import { toolPath } from "./targets.ts";
import type { Value } from "./value.ts";

const HEADER = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): *(.*)$/gm;

/** Reads the format of `apply_patch`. */
export function readPatch(code: Value, scope: Scope): void {
  const { analysis } = scope;
  const { text: patch } = code;
  scope.enter(code);
  const headers = [...patch.matchAll(HEADER)];
  if (headers.length === 0) scope.add("unknown.syntax", { text: "patch" });
  let moved: string[] | undefined;

  for (const [position, { 0: line, 1: action, 2: name = "", index }] of headers.entries()) {
    const next = headers[position + 1];
    const end = index + line.length;
    const span = scope.spanOf({ pos: end - name.length, end });
    const path = { text: toolPath(name.trim(), analysis.scene), span };
    if (action === "Delete File") {
      scope.add("file.delete", path);
      continue;
    }
    if (next?.[1] === "Move to") {
      moved = scope.add("file.move", path).map((effect) => effect.target);
      continue;
    }
    const added = Array.from(patch.slice(end, next?.index).matchAll(/^\+(.*)/gm), ([, text]) => `${text}\n`);
    const content = { text: added.join(""), from: action === "Move to" ? moved : undefined };
    // The new lines of an update join what is known of the file.
    analysis.write(path, content, scope, { tags: scope.tags }, action !== "Add File");
  }
}
