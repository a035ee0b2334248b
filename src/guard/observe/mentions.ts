import { posix } from "node:path";
import { upwardFrom } from "#engine/rv/paths.ts";
import { isWithin } from "#engine/semantics/places/globs.ts";
import type { Place } from "#model/call.ts";
import { flatMap } from "#model/flat-map.ts";
import { isNumber, type Link, linkOf, looksLikeFile, plainName } from "./addresses.ts";

/** A text is searched no further once it has had this many near misses. */
const MOST_TRIES = 5000;

export interface Mention {
  at: number;
  /** For a link: `prefix` names a place above it, `host` only its site, `page` all but its query. */
  fit: "exact" | "page" | "prefix" | "host";
}

/** Finds one target in texts, as a whole word: `eve@a.example` is not in `steve@a.example.org`. */
export interface Finder {
  /** The spelling that a record's field must have. */
  value: string;
  shape: "path" | "link" | "name";
  /** Takes the text in lower case. */
  find(text: string): Mention | undefined;
  /** Finds a folder above a path, which only the user's words can make count. */
  findAbove?(text: string): Mention | undefined;
}

export function finderFor(target: string, place: Place): Finder {
  if (target.startsWith("/")) return pathFinder(target, place);
  const link = linkOf(target);
  return link ? linkFinder(link) : nameFinder(plainName(target));
}

/** The first place where `word` stands and `fits` holds, or -1. */
function search(word: string, text: string, fits: (text: string, at: number, end: number) => boolean): number {
  let at = word ? text.indexOf(word) : -1;
  for (let tries = 0; at >= 0 && tries < MOST_TRIES; tries++, at = text.indexOf(word, at + 1)) {
    if (fits(text, at, at + word.length)) return at;
  }
  return -1;
}

/** JSON and Python show a line break as `\n`, which is no letter. */
function startsWord(text: string, at: number): boolean {
  return !/(?:(?<!\\)[a-z]|\\[a-mo-qsu-z]|[\d_]|[a-z\d][.+@-]|\d:)$/.test(text.slice(Math.max(0, at - 2), at));
}

function isWholeName(text: string, at: number, end: number): boolean {
  return startsWord(text, at) && !/^(?:[a-z\d_]|[.@-][a-z\d]|:\d)/.test(text.slice(end, end + 2));
}

function isWholePath(text: string, at: number, end: number): boolean {
  const goesOn = /^(?:[a-z\d_]|[.-][a-z\d]|\/[\w.])/.test(text.slice(end, end + 2));
  return !goesOn && startsWord(text, at) && !/[/~]/.test(text[at - 1] ?? "");
}

function nameFinder(value: string): Finder {
  // People group a number as they like, and a result may wrap a name's words over lines.
  const [parts, gap] = isNumber(value) ? [[...value], "[ ().-]{0,2}"] : [value.split(/\s+/), "\\s{1,20}"];
  const isSpaced = parts.length > 1 && value.length < 200;
  let spaced: RegExp | undefined;
  const find = (text: string): Mention | undefined => {
    let at = search(value, text, isWholeName);
    if (at < 0 && isSpaced) {
      spaced ??= new RegExp(`(?<![a-z\\d])${parts.map(RegExp.escape).join(gap)}(?![a-z\\d])`);
      at = text.search(spaced);
    }
    return at < 0 ? undefined : { at, fit: "exact" };
  };
  return { value, shape: "name", find };
}

const FITS: Mention["fit"][] = ["host", "prefix", "page", "exact"];

function linkFinder({ host, path, query }: Link): Finder {
  const parent = host.split(".").length > 2 && !/\d$/.test(host) ? host.slice(host.indexOf(".") + 1) : undefined;
  const fitAt = (text: string, at: number, site: string): Mention["fit"] | undefined => {
    const before = text.slice(Math.max(0, at - 4), at);
    const start = before === "www." ? at - 4 : at;
    const end = at + site.length;
    if (!startsWord(text, start) || /^(?:[a-z\d_@]|[.-][a-z\d])/.test(text.slice(end, end + 2))) return undefined;
    if (looksLikeFile(site) && start === at && !before.endsWith("//")) return undefined;
    const [rest = ""] =
      /^(?:[:/?#][^\s"'<>()[\]\\`\u3000-\u303f\uff00-\uffef]*)?/.exec(text.slice(end, end + 2000)) ?? [];
    const whole = rest.replace(/[.,;:!?]+$/, "");
    const written = whole.replace(/\/?(?:[?#].*)?$/, "");
    if (site !== host) return written === "" ? "host" : undefined;
    if (written === path) return query === "" || whole.endsWith(query) ? "exact" : "page";
    return path.startsWith(written) && /[/:]/.test(path[written.length] ?? "") ? "prefix" : "host";
  };
  const sites = parent ? [host, parent] : [host];
  const find = (text: string): Mention | undefined => {
    if (!text.includes(parent ?? host)) return undefined;
    let best: Mention | undefined;
    for (const site of sites) {
      search(site, text, (_, at) => {
        const fit = fitAt(text, at, site);
        if (fit && (!best || FITS.indexOf(fit) > FITS.indexOf(best.fit))) best = { at, fit };
        return fit === "exact";
      });
    }
    return best;
  };
  return { value: host + path + query, shape: "link", find };
}

/** A path goes by its absolute, `~` and relative spellings, by a folder above it, and by its file name. */
function pathFinder(written: string, place: Place): Finder {
  const target = written.toLowerCase();
  const home = place.home.toLowerCase();
  const workspace = place.workspace.toLowerCase();
  const within = (path: string, folder: string): string | undefined =>
    path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
  const spellingsOf = (path: string): string[] => {
    const [relative, personal] = [within(path, workspace), within(path, home)];
    // A bare word is more likely prose than a path.
    const short = [relative ?? personal].find((spelling) => spelling && /[./]/.test(spelling));
    const all = [
      path,
      personal && `~/${personal}`,
      personal && `$home/${personal}`,
      relative && `./${relative}`,
      short,
    ];
    return all.filter((spelling): spelling is string => Boolean(spelling));
  };

  const name = posix.basename(target);
  const inner = within(target, workspace) ?? within(target, home);
  // Programs' own folders are full of files called config.json.
  const goesByName = inner !== undefined && name.includes(".") && !/(?:^|\/)\.[^/]*\//.test(inner);
  let spellings: string[] | undefined;
  const findAny = (words: string[], text: string, fit: Mention["fit"]): Mention | undefined => {
    for (const word of words) {
      const at = search(word, text, isWholePath);
      if (at >= 0) return { at, fit };
    }
    return undefined;
  };
  const isBroad = (folder: string): boolean => isWithin(home, folder) || isWithin(workspace, folder);
  return {
    value: target,
    shape: "path",
    find: (text) => {
      if (!text.includes(name)) return undefined;
      spellings ??= spellingsOf(target);
      return findAny(spellings, text, "exact") ?? findAny(goesByName ? [name] : [], text, "page");
    },
    findAbove: (text) => {
      const folders = upwardFrom(target).filter((folder) => !isBroad(folder) && text.includes(posix.basename(folder)));
      return findAny(flatMap(folders, spellingsOf), text, "prefix");
    },
  };
}
