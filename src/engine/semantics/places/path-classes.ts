import { anyOf, type Test, wildcard } from "#engine/pattern.ts";
import { compiled } from "#engine/policy.ts";
import type { Scene } from "#engine/scene.ts";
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
const MACOS_ALIAS = /^(?:\/system\/volumes\/data)?(?:\/private(?=\/(?:etc|tmp|var)(?:\/|$)))?(?=\/)/;

/** The spelling in which paths are compared: macOS ignores case, and keeps /etc, /tmp and /var under /private. */
export function fold(path: string): string {
  const lower = path.toLowerCase();
  return lower.startsWith("/private/") || lower.startsWith("/system/") ? lower.replace(MACOS_ALIAS, "") : lower;
}

/** The home folder, of any user, in which a folded path lies. */
export function homeAround(path: string, { call }: Scene): string | undefined {
  const home = fold(call.place.home);
  return isWithin(path, home) ? home : HOME_FOLDER.exec(path)?.[0];
}

/** The class of an absolute path. */
export function classOfPath(written: string, scene: Scene): string {
  const { installation, call, policy } = scene;
  const path = fold(written);
  for (const guarded of installation.protected_paths) {
    const start = fold(guarded);
    // A dot may follow, for the backups of a protected file.
    if (path.startsWith(start) && "/.".includes(path[start.length] ?? "/")) return "guard";
  }

  const workspace = fold(call.place.workspace);
  const state = fold(installation.state_dir);
  const home = homeAround(path, scene);
  const inWorkspace = isWithin(path, workspace);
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

  const anchors = trees(policy);
  descend(anchors.get(""), 0);
  if (home) descend(anchors.get("~"), home.length);
  if (isWithin(path, state)) descend(anchors.get("$state"), state.length);
  if (inWorkspace) descend(anchors.get("."), workspace.length);
  for (let slash = path.indexOf("/", floor); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    descend(anchors.get("**"), slash);
    if (inWorkspace) descend(anchors.get(".**"), slash);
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
  if (inWorkspace) return "workspace";
  if (home) return "home";
  return /^\/(?:home|users|[*?.][^/]*)?(?:\/\*+)*$/.test(path) ? "system" : "other";
}

/** Whether a path is `/`, a home folder, the workspace or a top-level system folder. */
export function isRoot(written: string, scene: Scene): boolean {
  const path = fold(written);
  if (path === fold(scene.call.place.workspace) || path === homeAround(path, scene)) return true;
  return path.lastIndexOf("/") === 0 && classOfPath(written, scene) === "system";
}
