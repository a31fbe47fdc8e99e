// No size switches an edit off. On a large input it waits its turn, and compares fewer things.

const FEWEST_NEIGHBOURS = 8;

/**
 * What to multiply a gain by, when there is this amount of something. Past the comfortable
 * amount it falls in proportion, and is 0 for as long as the search looks only at heavy nodes.
 */
export function priority(document: { floor: number }, amount: number, comfortable: number): number {
  if (amount <= comfortable) return 1;
  return document.floor ? 0 : comfortable / amount;
}

/**
 * A list of comfortable length, whole. Of a longer one, ever fewer of the items around an index,
 * so that comparing each item with its neighbours stays linear.
 */
export function neighbours<Item>(
  items: readonly Item[],
  index: number,
  comfortable: number,
): readonly Item[] {
  if (items.length <= comfortable) return items;
  const count = Math.max(FEWEST_NEIGHBOURS, Math.floor(comfortable ** 2 / items.length));
  const from = Math.max(0, Math.min(index - (count >> 1), items.length - count));
  return items.slice(from, from + count);
}

/** The items that score highest, for guesses that are too many to test them all. */
export function best<Item>(
  items: readonly Item[],
  count: number,
  score: (item: Item) => number,
): Item[] {
  return items.toSorted((a, b) => score(b) - score(a)).slice(0, count);
}
