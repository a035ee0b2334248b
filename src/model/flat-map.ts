/** As the array's own method, which V8 never inlines and runs several times slower. For code that every call runs. */
export function flatMap<T, U>(items: readonly T[], expand: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const each of expand(item)) all.push(each);
  return all;
}
