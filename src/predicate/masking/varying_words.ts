import { mainFinding } from "../output/find_errors.ts";
import type { Finding } from "../output/finding.ts";

const TOKEN = /\d+\.\d+|\d+|\w+/g;

/** Numbers and random-looking words that another run lacks. Other changes are another bug. */
export function varyingWords(text: string, others: readonly string[]): Set<string> {
  const printed = others.map((other) => new Set(other.match(TOKEN)));
  return new Set(
    text.match(TOKEN)?.filter((token) =>
      (/\d/.test(token) || !/^[A-Z]?[a-z]+(?:[A-Z][a-z]+)*$|^[A-Z]+$/.test(token)) &&
      printed.some((tokens) => !tokens.has(token))
    ),
  );
}

export function varyingWordsOf(finding: Finding, twins: readonly Finding[]): Set<string> {
  return varyingWords(textOf(finding), twins.map(textOf));
}

/** The same report among those of another run, where threads may have printed in another order. */
export function counterpart(finding: Finding, others: readonly Finding[]): Finding | undefined {
  const alike = others.filter(({ family }) => family === finding.family);
  // Of several that are equally alike, the main one is taken.
  const main = mainFinding(alike);
  return main && (likest(textOf(finding), [main, ...alike], textOf) ?? main);
}

/** The first of the items that share the most words with a text, if any shares one. */
export function likest<Item>(
  text: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
): Item | undefined {
  const words = new Set(text.match(/\w+/g));
  let [best, most]: [Item | undefined, number] = [undefined, 0];
  for (const item of items) {
    const other = textOf(item);
    if (other === text) return item;
    const shared = new Set(other.match(/\w+/g)?.filter((word) => words.has(word))).size;
    if (shared > most) [best, most] = [item, shared];
  }
  return best;
}

function textOf({ clues }: Finding): string {
  return clues.map(({ text }) => text).join("\n");
}
