/** Each value with how often it occurs, the commonest first. Null and undefined are not counted. */
export function tally<Item, Value>(
  items: Iterable<Item>,
  valuesOf: (item: Item) => Value | readonly Value[] | null | undefined,
) {
  const counts = new Map<Value, number>();
  const count = (value: Value) => counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const item of items) {
    const values = valuesOf(item);
    if (Array.isArray(values)) for (const value of values) count(value);
    else if (values !== null && values !== undefined) count(values as Value);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export const commonest = <Item, Value>(items: Iterable<Item>, valuesOf: (item: Item) => Value | null | undefined) =>
  tally(items, valuesOf)[0]?.[0];

/** The items by their key, in order. */
export function grouped<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key) {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
