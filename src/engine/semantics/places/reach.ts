import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import { GLOB, globMatches, isWithin } from "./globs.ts";
import { classOfPath, fold, homeAround } from "./path-classes.ts";

/** The classes that must not hide behind a pattern or inside a folder. */
const SENSITIVE = new Set(["guard", "credentials", "project-secrets", "startup", "accounts", "repository"]);

interface Landmark {
  pattern: string;
  segments: string[];
}

const landmarkOf = (pattern: string): Landmark => ({ pattern, segments: fold(pattern).split("/").slice(1) });

const landmarks = compiled(({ knowledge }) => {
  const patterns = knowledge.paths.flatMap((entry) => (SENSITIVE.has(entry.class) ? entry.match : []));
  const under = (anchor: string): Landmark[] =>
    patterns.filter((text) => text.startsWith(`${anchor}/`)).map((text) => landmarkOf(text.slice(anchor.length)));
  return { root: under(""), home: under("~"), anywhere: under("**") };
});

/** The shell's `*` does not match a leading dot. */
function segmentReaches(glob: string, name: string): boolean {
  if (!GLOB.test(glob)) return glob === name || (name.includes("*") && globMatches(name, glob));
  return (glob[0] === "." || name[0] !== ".") && globMatches(glob, name);
}

function reaches(path: string[], landmark: string[], recursive: boolean): boolean {
  for (const [index, name] of landmark.entries()) {
    const segment = path[index];
    if (segment === undefined) return recursive;
    if (segment === "**") return globMatches(path.at(-1) ?? "", landmark.at(-1) ?? "");
    if (!segmentReaches(segment, name)) return false;
  }
  return true;
}

/** By class, one sensitive path that a pattern can match or, if `recursive`, that lies under the path. */
export function reachOf(path: string, recursive: boolean, scene: Scene): Map<string, string> {
  const { installation, call } = scene;
  const { place } = call;
  const { root, home, anywhere } = landmarks(scene.policy);
  const folded = fold(path);
  const segments = folded === "/" ? [] : folded.split("/").slice(1);
  const reached = new Map<string, string>();
  const note = (found: string): void => {
    // A path that spells the landmark out already has the class that it deserves.
    if (isWithin(folded, fold(found))) return;
    const name = classOfPath(found, scene);
    if (SENSITIVE.has(name)) reached.getOrInsert(name, found);
  };
  const search = (base: string, candidates: Landmark[]): void => {
    const start = base ? fold(base).split("/").slice(1) : [];
    if (!reaches(segments, start, true) && !segments.includes("**")) return;
    for (const { pattern, segments: rest } of candidates)
      if (reaches(segments, start.concat(rest), recursive)) note(base + pattern);
  };

  search("", [installation.data_folder, ...installation.protected_paths].map(landmarkOf));
  if (!isWithin(path, place.workspace) || isWithin(place.home, place.workspace)) {
    const owner = homeAround(folded, scene);
    search(owner && owner !== fold(place.home) && !GLOB.test(owner) ? owner : place.home, home);
    search("", root);
  }
  // A name that may lie anywhere counts only where the pattern spells its start: `.e*` reaches `.env`, `*` does not.
  const last = segments.at(-1) ?? "";
  if (last.search(GLOB) > (last[0] === "." ? 0 : 2)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    for (const { pattern, segments: rest } of anywhere)
      if (rest.length === 1 && globMatches(last, rest[0] ?? "")) note(folder + pattern);
  }
  return reached;
}
