import { makeVisible } from "#model/language.ts";

/** One line that cannot close the code span around it. */
function flatten(text: string): string {
  return makeVisible(text)
    .replaceAll("`", "ˋ")
    .replace(/\s*\n\s*/g, " ⏎ ")
    .replace(/\s+/g, " ");
}

/** Keeps both ends, where a path or an address says most. */
export function shorten(text: string, room: number): string {
  if (text.length <= room) return text;
  const side = Math.max(0, Math.floor((room - 1) / 2));
  return `${text.slice(0, side)}…${text.slice(text.length - side)}`.toWellFormed();
}

/** Agent-supplied text goes in a code span: Telegram reads the card as Markdown, and leaves those alone. */
export function quote(text: string, room: number): string {
  return `\`${shorten(flatten(shorten(text, room * 8)), room - 2) || " "}\``;
}

/** Quotes the deciding range, with as much of what surrounds it as fits. */
export function quoteAround(text: string, start: number, end: number, room: number): string {
  const core = flatten(text.slice(start, end));
  const spare = room - core.length - 4;
  if (spare <= 0) return `\`${shorten(core, room - 2)}\``;
  const before = flatten(text.slice(Math.max(0, start - room * 8), start));
  const after = flatten(text.slice(end, end + room * 8));
  const left = Math.min(before.length, Math.max(spare >> 1, spare - after.length));
  const right = spare - left;
  const lead = left < before.length ? `…${before.slice(before.length - left)}` : before;
  const trail = right < after.length ? `${after.slice(0, right)}…` : after;
  return `\`${lead}${core}${trail}\``.toWellFormed();
}
