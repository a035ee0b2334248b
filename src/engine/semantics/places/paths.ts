import { posix } from "node:path";
import type { Scene } from "#engine/scene.ts";
import type { Location } from "#model/trace.ts";
import { isWithin } from "./globs.ts";

export interface Mount {
  inside: string;
  host: string;
}

/** Where a command runs. */
export interface Site {
  readonly cwd: string;
  /** Absent on the host. */
  readonly where?: Location | undefined;
  /** The folders of the host that a sandbox or container sees. */
  readonly mounts?: Mount[] | undefined;
  /** Symbolic links that were made earlier in the same call. */
  readonly links?: Map<string, string> | undefined;
}

/** Where a sandbox works, and what stands for the unknown working folder of any other container. */
export const SANDBOX_WORKSPACE = "/workspace";

/** Where a call starts. */
export function siteOf(where: Location | undefined, { call: { place } }: Scene): Site {
  if (where === undefined || where === "host") return { cwd: place.workspace };
  if (where !== "sandbox") return { cwd: place.home, where };
  const { workspace_access: access, binds } = place.sandbox ?? { workspace_access: "none", binds: [] };
  const mounts = binds.map((bind): Mount => {
    const [host = "", inside = host] = bind.split(":");
    return { inside: posix.resolve("/", inside), host: expandHome(host, place.home) };
  });
  if (access !== "none") mounts.push({ inside: access === "rw" ? SANDBOX_WORKSPACE : "/agent", host: place.workspace });
  return { cwd: SANDBOX_WORKSPACE, where, mounts };
}

export function expandHome(path: string, home: string): string {
  return path === "~" || path.startsWith("~/") ? home + path.slice(1) : path;
}

const UNTIDY = /\/\.{0,2}(?:\/|$)/;

/** A path that starts with unknown text stays as it is. */
export function absolute(path: string, cwd: string): string {
  const joined = path[0] === "/" || path[0] === "‹" ? path : `${cwd}/${path}`;
  return joined[0] === "/" && UNTIDY.test(joined) ? posix.resolve(joined) : joined;
}

/** The path that an absolute path at a site really touches, and where that is. */
export function throughMounts(path: string, { where, mounts }: Site): { path: string; where: Location | undefined } {
  let nearest: Mount | undefined;
  for (const mount of mounts ?? [])
    if (isWithin(path, mount.inside) && mount.inside.length > (nearest?.inside.length ?? 0)) nearest = mount;
  if (!nearest) return { path, where };
  return { path: posix.resolve(`${nearest.host}/${path.slice(nearest.inside.length)}`), where: undefined };
}

/** Resolves the symbolic links in a path of the host: those of this call, then those on disk. */
export function followLinks(written: string, { links }: Site, { observe, call }: Scene): string {
  let path = written.startsWith("/proc/") ? written.replace(/^(?:\/proc\/[^/]+\/root)+(?=\/)/, "") : written;
  // Newest first, as a later link may point at an earlier one.
  for (const [link, target] of links?.size ? [...links].reverse() : [])
    if (isWithin(path, link)) path = target + path.slice(link.length);
  // These would resolve to the gateway's own descriptors, not the command's.
  const real = /^\/(?:proc|dev)\//.test(path) ? null : observe("link", path);
  if (real === null) return absolute(path, "/");
  // The workspace or the home folder may itself lie behind a link.
  for (const folder of [call.place.workspace, call.place.home]) {
    const realFolder = observe("link", folder) ?? folder;
    if (isWithin(real, realFolder)) return folder + real.slice(realFolder.length);
  }
  return real;
}
