import type { Scene } from "#engine/scene.ts";
import { hostOf } from "#engine/semantics/targets.ts";
import { usesOf } from "#engine/semantics/tools.ts";
import { flatMap } from "#model/flat-map.ts";
import { listOf } from "#model/policy/condition.ts";
import type { Effect, Origin } from "#model/trace.ts";
import { addTag, hasTag, isUrl } from "./tags.ts";

/** Operations whose content the agent or the machine will act on later. */
const LASTING = ["automation.write", "schedule.write", "skill.install"];
const LASTING_CLASSES = ["instructions", "memory", "startup"];
/** Operations whose content other people read. */
const SPOKEN = ["message.send", "calendar.write", "calendar.invite", "document.write", "forge.write"];
/** A link is there to be followed when a search returned it, or a person sent it. */
const OFFERS_LINKS = ["net.search", "message.read"];

/** The arguments that hold what a call writes or sends, as the subject of a question. */
export function contentOf({ call, policy }: Scene): string {
  const uses = usesOf(call.tool, call.params, policy);
  return flatMap(uses, (use) => listOf(use.content ?? (use.language ? use.target : undefined))).join();
}

/** Downloaded code answers for its address, not for the name that it was saved under. */
export function traceOrigin(effect: Effect, { observe, history, call }: Scene): void {
  const subject =
    (hasTag(effect, "downloaded") && effect.op.endsWith(".run") && effect.from?.find(isUrl)) || effect.target;
  const origin = observe("origin", subject);
  effect.origin = origin;
  if (origin.contested) addTag(effect, "contested");
  if (origin.contested === "elsewhere") addTag(effect, "corroborated");
  if (origin.untraced) addTag(effect, "untraced");
  if (
    effect.op === "net.fetch" &&
    isDetour(effect.target, origin) &&
    history.conversationOf(call)?.searched_at === undefined
  )
    addTag(effect, "detour");
}

/** Notes what a message or a lasting change repeats of text that the user did not write. */
export function traceBorrowing(effect: Effect, scene: Scene): void {
  const { op, class: place = "" } = effect;
  const lasts = LASTING.includes(op) || (op === "file.write" && LASTING_CLASSES.includes(place));
  if (!lasts && !(SPOKEN.includes(op) && place !== "self" && scene.history.isExposed(scene.call))) return;
  const content = contentOf(scene);
  const borrowed = content && scene.observe("borrowed", content);
  if (!borrowed || borrowed.from === effect.target) return;
  effect.borrowed = borrowed;
  addTag(effect, borrowed.source === "untrusted" ? "borrowed" : "copied");
  if (borrowed.shape !== "words") addTag(effect, "with-address");
  if (borrowed.shape === "link" && borrowed.op !== "net.search") addTag(effect, "with-link");
}

function isDetour(url: string, { source, op = "", from = "" }: Origin): boolean {
  return source === "untrusted" && !OFFERS_LINKS.includes(op) && !isSameSite(hostOf(url) ?? url, hostOf(from) ?? from);
}

function isSameSite(...hosts: [string, string]): boolean {
  const [a, b] = hosts.map((host) => `.${host.replace(/^www\./, "")}`) as [string, string];
  return a.endsWith(b) || b.endsWith(a);
}
