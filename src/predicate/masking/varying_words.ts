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
  const textOf = ({ clues }: Finding) => clues.map(({ text }) => text).join("\n");
  return varyingWords(textOf(finding), twins.map(textOf));
}
