/** Joins two names into a map's key. The same two come call after call, and a string that is used again keeps its hash. */
export function keyJoiner(): (first: string, second: string) => string {
  let latest = { first: "", second: "", key: " · " };
  return (first, second) => {
    if (first !== latest.first || second !== latest.second) latest = { first, second, key: `${first} · ${second}` };
    return latest.key;
  };
}
