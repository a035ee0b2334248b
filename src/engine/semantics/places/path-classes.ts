import { anyOf, type Test, wildcard } from "#engine/pattern.ts";
import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
import type { Place } from "#model/call.ts";
import { LIMITS } from "#model/limits.ts";
import { isWithin } from "./globs.ts";

interface Entry {
  class: string;
  rank: number;
  excepts: Test;
}

/** The patterns of `paths`, as a tree of their segments. */
interface Branch {
  named: Map<string, Branch>;
  wild: { matches: Test; branch: Branch }[];
  entries: Entry[];
  /** The entries whose `except` lists this path. */
  excepted: Entry[];
}

const newBranch = (): Branch => ({ named: new Map(), wild: [], entries: [], excepted: [] });

function branchOf(pattern: string, root: Branch): Branch {
  let branch = root;
  for (const segment of pattern.toLowerCase().replace("./**/", ".**/").split("/")) {
    if (branch !== root && segment.includes("*") && !branch.named.has(segment))
      branch.wild.push({ matches: wildcard(segment), branch: branch.named.getOrInsert(segment, newBranch()) });
    branch = branch.named.getOrInsertComputed(segment, newBranch);
  }
  return branch;
}

const trees = compiled(({ knowledge }) => {
  const root = newBranch();
  knowledge.paths.forEach(({ class: name, match, except = [] }, index) => {
    const { paths = [], names = [] } = Object.groupBy(except, (text) => (text.includes("/") ? "paths" : "names"));
    // No later entry, and so no user's pack, can take a path out of the guard's own class.
    const rank = name === "guard" ? Infinity : index;
    const entry = { class: name, rank, excepts: anyOf(names.map((text) => text.toLowerCase())) };
    for (const pattern of match) branchOf(pattern, root).entries.push(entry);
    for (const pattern of paths) branchOf(pattern, root).excepted.push(entry);
  });
  return root.named;
});

const HOME_FOLDER = /^\/(?:root|var\/root|(?:home|users)\/[^/]+)(?=\/|$)/;
const ABOVE_HOMES = /^\/(?:home|users|[*?.][^/]*)?(?:\/\*+)*$/;
const MACOS_ALIAS = /^(?:\/system\/volumes\/data)?(?:\/private(?=\/(?:etc|tmp|var)(?:\/|$)))?(?=\/)/;

/** The spelling in which paths are compared: macOS ignores case, and keeps /etc, /tmp and /var under /private. */
export function fold(path: string): string {
  const lower = path.toLowerCase();
  return lower.startsWith("/private/") || lower.startsWith("/system/") ? lower.replace(MACOS_ALIAS, "") : lower;
}

/** The home folder, of any user, in which a folded path lies. */
export function homeAround(path: string, scene: Scene): string | undefined {
  const { home } = anchorsOf(scene);
  return isWithin(path, home) ? home : HOME_FOLDER.exec(path)?.[0];
}

/** The folders that patterns start from, folded, and the classes that were found with them. */
interface Anchors {
  of: Pick<Scene, "policy" | "installation"> & Pick<Place, "home" | "workspace">;
  home: string;
  workspace: string;
  state: string;
  guarded: string[];
  classes: Map<string, string>;
}

const MOST_CLASSES = 2000;
let latest: Anchors | undefined;

/** One call asks for a path's class many times over, and the next call nearly always has the same folders. */
function anchorsOf({ policy, installation, call }: Scene): Anchors {
  const { home, workspace } = call.place;
  const of = latest?.of;
  const isSame =
    of?.policy === policy && of.installation === installation && of.home === home && of.workspace === workspace;
  if (!latest || !isSame || latest.classes.size > MOST_CLASSES)
    latest = {
      of: { policy, installation, home, workspace },
      home: fold(home),
      workspace: fold(workspace),
      state: fold(installation.state_dir),
      guarded: installation.protected_paths.map(fold),
      classes: new Map(),
    };
  return latest;
}

/** The class of an absolute path. */
export function classOfPath(path: string, scene: Scene): string {
  if (path.length > LIMITS.path) return "other";
  return anchorsOf(scene).classes.getOrInsertComputed(path, () => classify(fold(path), scene));
}

function classify(path: string, scene: Scene): string {
  const { workspace, state, guarded } = anchorsOf(scene);
  for (const start of guarded) {
    // A dot may follow, for the backups of a protected file.
    if (path.startsWith(start) && "/.".includes(path[start.length] ?? "/")) return "guard";
  }

  const home = homeAround(path, scene);
  // A workspace such as `/` does not make scratch files of a home folder inside it.
  const inWorkspace = isWithin(path, workspace) && workspace.length >= (home?.length ?? 0);
  // A pattern that covers the whole workspace or home folder says nothing of what lies in it.
  const floor = inWorkspace ? workspace.length : (home?.length ?? 0);
  const name = path.slice(path.lastIndexOf("/") + 1);
  const matched: Branch[] = [];

  const descend = (branch: Branch | undefined, slash: number): void => {
    if (!branch) return;
    if (slash > floor) matched.push(branch);
    if (slash >= path.length) return;
    const next = path.indexOf("/", slash + 1);
    const end = next < 0 ? path.length : next;
    const segment = path.slice(slash + 1, end);
    descend(branch.named.get(segment), end);
    for (const wild of branch.wild) if (wild.matches(segment)) descend(wild.branch, end);
  };

  const tree = trees(scene.policy);
  descend(tree.get(""), 0);
  if (home) descend(tree.get("~"), home.length);
  if (isWithin(path, state)) descend(tree.get("$state"), state.length);
  if (inWorkspace) descend(tree.get("."), workspace.length);
  for (let slash = path.indexOf("/", floor); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    descend(tree.get("**"), slash);
    if (inWorkspace) descend(tree.get(".**"), slash);
  }
  let best: Entry | undefined;
  for (const { entries } of matched)
    for (const entry of entries)
      if (
        entry.rank > (best?.rank ?? -1) &&
        !entry.excepts(name) &&
        !matched.some(({ excepted }) => excepted.includes(entry))
      )
        best = entry;
  if (best) return best.class;
  if (ABOVE_HOMES.test(path)) return "system";
  if (inWorkspace) return "workspace";
  return home ? "home" : "other";
}

export function isOwnHome(written: string, scene: Scene): boolean {
  return fold(written) === anchorsOf(scene).home;
}

/** Whether a path is `/`, a home folder, the workspace or a top-level system folder. */
export function isRoot(written: string, scene: Scene): boolean {
  const path = fold(written);
  if (path === anchorsOf(scene).workspace || path === homeAround(path, scene)) return true;
  return path.lastIndexOf("/") === 0 && classOfPath(written, scene) === "system";
}
