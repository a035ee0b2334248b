export const GLOB = /[*?[]/;

/** Whether a shell pattern matches a name, without backtracking. A bracket is taken to match any one character. */
export function globMatches(glob: string, name: string): boolean {
  const pattern = glob.includes("[") ? glob.replace(/\[[^[\]]+\]/g, "?") : glob;
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let index = 0; index < name.length;) {
    if (pattern[at] === "*") [star, resume] = [at++, index];
    else if (pattern[at] === "?" || pattern[at] === name[index]) [at, index] = [at + 1, index + 1];
    else if (star < 0) return false;
    else [at, index] = [star + 1, ++resume];
  }
  while (pattern[at] === "*") at++;
  return at === pattern.length;
}

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder === "/");
}
