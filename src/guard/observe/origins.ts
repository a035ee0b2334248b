import type { Origin } from "#model/trace.ts";
import type { Finder, Mention } from "./mentions.ts";
import type { Text } from "./texts.ts";

const EXCERPT_SIDE = 160;

interface Sight {
  text: Text;
  within: string;
  mention: Mention;
}

/**
 * The most trusted place that names a target. A site or folder that the user named vouches for what lies under it,
 * but where the user named only another page of the site, the text that spelled out the address comes first.
 */
export function originAmong(finder: Finder, words: string, texts: Text[]): Origin | undefined {
  const named = finder.find(words) ?? finder.findAbove?.(words);
  const isNamed = named !== undefined && named.fit !== "host";
  if (isNamed && finder.shape !== "name") return { source: "user" };

  const foreign = bestSight(
    finder,
    texts.filter((text) => text.isForeign),
  );
  const spelled = foreign && isSpelledOut(foreign.mention) ? foreign : undefined;
  if (isNamed && !spelled) return { source: "user" };
  // The user's "13" may be a date, so a short number does not outweigh a text that names it.
  if (isNamed && spelled && !/^\d{1,4}$/.test(finder.value))
    return { ...originOf(spelled), source: "user", contested: "elsewhere" };

  const record = texts.find((text) => vouches(text, finder));
  if (record) {
    const { action_id, from, op } = record.label;
    if (!spelled) return { source: "record", action_id, from, op };
    return { ...originOf(spelled), source: "record", contested: spelled.text === record ? "within" : "elsewhere" };
  }
  if (spelled) return originOf(spelled);
  if (named) return { source: "user", composed: true };
  // Files and command output name paths all the time, and nothing follows from it.
  if (finder.shape === "path") return undefined;
  const sight =
    foreign ??
    bestSight(
      finder,
      texts.filter((text) => !text.isForeign),
    );
  return sight && originOf(sight);
}

function isSpelledOut({ fit }: Mention): boolean {
  return fit === "exact" || fit === "page";
}

function vouches(text: Text, finder: Finder): boolean {
  const { trust, echo } = text.label;
  if ((trust !== "trusted" && trust !== "records") || !finder.find(text.folded) || finder.find(echo)) return false;
  return trust === "trusted" || text.records.values.has(finder.value);
}

/** The first text that has the whole target, or else the first that has a part. */
function bestSight(finder: Finder, texts: Text[]): Sight | undefined {
  let partial: Sight | undefined;
  for (const text of texts) {
    if (text.label.trust === "records" && !finder.find(text.folded)) continue;
    const within = text.label.trust === "records" ? text.records.prose : text.folded;
    const mention = finder.find(within);
    if (mention && isSpelledOut(mention)) return { text, within, mention };
    if (mention) partial ??= { text, within, mention };
  }
  return partial;
}

function originOf({ text, within, mention: { at, fit } }: Sight): Origin {
  const { action_id, from, op } = text.label;
  const shown = within === text.folded && within.length === text.body.length ? text.body : within;
  return {
    source: text.isForeign ? "untrusted" : "local",
    action_id,
    from,
    op,
    excerpt: excerptAt(at, shown),
    ...(fit !== "exact" && { composed: true }),
  };
}

function excerptAt(at: number, text: string): string {
  const [start, end] = [Math.max(0, at - EXCERPT_SIDE), at + EXCERPT_SIDE];
  return `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
}
