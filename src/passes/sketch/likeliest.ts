/** The items that score highest. Guesses that come in pairs are too many to test them all. */
export function likeliest<Item>(
  items: readonly Item[],
  score: (item: Item) => number,
  count: number,
): Item[] {
  return items.toSorted((a, b) => score(b) - score(a)).slice(0, count);
}
