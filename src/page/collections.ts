export function groupBy<T, K>(entries: Iterable<T>, keyOf: (entry: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return groups;
}

/** A binary search, for a test that fails up to some entry and passes from there on. The length if none passes. */
export function firstIndexWhere<T>(entries: T[], test: (entry: T) => boolean): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(entries[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Caches a function's result by its first argument, for as long as that object lives. */
export function memoised<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, { value: Value }>();
  return (key, ...rest) => {
    const answer = known.get(key);
    if (answer) return answer.value;
    const value = compute(key, ...rest);
    known.set(key, { value });
    return value;
  };
}
