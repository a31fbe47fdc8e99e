import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { isReserved } from "./spellings.ts";

/** A line of code, with any bracket pair that starts on it, however many lines that takes. */
export interface Line {
  /** Its tokens and bracket pairs, without a line number. */
  readonly atoms: readonly number[];
  /** The first token of each atom. */
  readonly texts: readonly string[];
  readonly indent: number;
  /** Whether it starts a line of the text, and not only what a bracket holds. */
  readonly isWhole: boolean;
  /** Whether the next line is indented further. */
  hasBody: boolean;
  /** The line before at the same indentation, if none between is indented less. */
  readonly sibling: Line | undefined;
}

/** The lines at the top of a file, and then those directly in each bracket pair. */
export function linesByLevel(file: ParsedFile): Line[][] {
  const { count, partners, startsLine } = file.tokens;
  let indent = 0;
  const indents = startsLine.map((starts, token) =>
    starts ? indent = file.indentOf(token) : indent
  );
  const levels = [linesBetween(file, 0, count, indents)];
  for (let token = 0; token < count; token++) {
    if (partners[token] > token + 1) {
      levels.push(linesBetween(file, token + 1, partners[token], indents));
    }
  }
  return levels;
}

function linesBetween(file: ParsedFile, first: number, last: number, indents: number[]): Line[] {
  const { tokens } = file;
  const runs: number[][] = [];
  for (const at of tokens.atoms(first, last)) {
    if (at === first || tokens.startsLine[at]) runs.push([]);
    runs[runs.length - 1].push(at);
  }
  const lines: Line[] = [];
  const open: Line[] = [];
  for (const run of runs) {
    const indent = indents[run[0]];
    const isNumbered = tokens.kinds[run[0]] === Kind.number && tokens.kinds[run[1]] === Kind.word;
    const atoms = isNumbered ? run.slice(1) : run;
    const previous = lines.at(-1);
    if (previous) previous.hasBody = indent > previous.indent;
    while (open.length && open[open.length - 1].indent > indent) open.pop();
    const sibling = open.at(-1)?.indent === indent ? open.pop() : undefined;
    const line = {
      atoms,
      texts: atoms.map((at) => tokens.texts[at]),
      indent,
      isWhole: tokens.startsLine[run[0]],
      hasBody: false,
      sibling,
    };
    lines.push(line);
    open.push(line);
  }
  return lines;
}

export function leading(lines: readonly Line[], text: string): Line[] {
  return lines.filter(({ texts }) => texts[0] === text);
}

export function ending(lines: readonly Line[], text: string): Line[] {
  return lines.filter(({ texts }) => texts.at(-1) === text);
}

export function share<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.length ? items.filter(test).length / items.length : 0;
}

/** One list of all these words and lists. */
export function listOf(words: Iterable<string | undefined>): string {
  return [...new Set([...words].join(" ").match(/\S+/g))].join(" ");
}

/** The tokens that could be keywords, by their case: a file that has `if` has no keyword `If`. */
export function wordsInKeywordCase({ texts, startsLine }: Tokens): string[] {
  const caseOf = (word: string): number => /[a-z]/.test(word) ? Number(/[A-Z]/.test(word)) : 2;
  const leaders = texts.filter((text, at) => startsLine[at] && isReserved(text));
  // A single word, such as a variable `From`, is too little evidence of the keywords' case.
  const [usual = 0] = [...Map.groupBy(leaders, caseOf)].filter(([, own]) => new Set(own).size > 1)
    .sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return [...new Set(texts)].filter((word) => !/[a-z]/i.test(word) || caseOf(word) === usual);
}
