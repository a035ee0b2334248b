/** Sets an entry as the newest. When that leaves more than `capacity`, it removes the oldest and returns it. */
export function renew<K, V>(map: Map<K, V>, key: K, value: V, capacity: number): [K, V] | undefined {
  map.delete(key);
  map.set(key, value);
  if (map.size <= capacity) return undefined;
  const oldest = map.entries().next().value as [K, V];
  map.delete(oldest[0]);
  return oldest;
}

export function dropWhere<K, V>(map: Map<K, V>, isSpent: (value: V) => boolean): void {
  for (const [key, value] of map) if (isSpent(value)) map.delete(key);
}
