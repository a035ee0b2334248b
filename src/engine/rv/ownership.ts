import type { Scene } from "#engine/scene.ts";
import type { Effect } from "#model/trace.ts";
import { upwardFrom } from "./paths.ts";
import { addTag, hasTag } from "./tags.ts";

/** Classes in which making a folder makes all within it the agent's own, and those in which only the file counts. */
const BY_FOLDER = ["workspace", "home", "system", "other", "logs", "repository"];
const BY_FILE = ["project-secrets", "instructions", "memory"];

/** Tags a path that the agent made earlier in the conversation `own`, and one that it makes now `new`. */
export function traceOwnership(effect: Effect, { history, call, observe }: Scene): void {
  const { op, target, class: place = "", where } = effect;
  if (where || hasTag(effect, "root") || (!BY_FOLDER.includes(place) && !BY_FILE.includes(place))) return;
  if (op === "file.list" || (op === "file.read" && place === "workspace")) return;
  const own = history.conversationOf(call)?.own;
  if (own?.size && (BY_FILE.includes(place) ? own.has(target) : upwardFrom(target).some((path) => own.has(path)))) {
    addTag(effect, "own");
  } else if ((op === "file.write" || op === "file.create") && !hasTag(effect, "glob")) {
    if (observe("standing", target) === "absent") addTag(effect, "new");
  }
}
