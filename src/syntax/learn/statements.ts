// What ends a statement, and what parts one.

import type { Profile } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { type Line, listOf, share, wordsInKeywordCase } from "./lines.ts";
import * as usual from "./spellings.ts";

type Structure = Pick<
  Profile,
  | "statements"
  | "terminators"
  | "arms"
  | "arrows"
  | "continuations"
  | "clauses"
  | "conditions"
  | "operators"
  | "directive"
  | "angles"
  | "links"
  | "spacedLists"
>;

export function isLispLike({ texts }: Tokens, top: readonly Line[]): boolean {
  return share(top, ({ atoms }) => texts[atoms[0]] === "(") > 0.7;
}

export function learnStatements(
  tokens: Tokens,
  lines: readonly Line[],
  blockCount: number,
): Structure {
  const { texts } = tokens;
  const words = wordsInKeywordCase(tokens);
  const count = (text: string): number => texts.filter((each) => each === text).length;
  const leading = (text: string): Line[] => lines.filter((line) => line.texts[0] === text);
  const ending = (text: string): Line[] => lines.filter((line) => line.texts.at(-1) === text);
  const common = {
    clauses: listOf(words.filter((word) => usual.CLAUSE.test(word))),
    operators: listOf(words.filter((word) => usual.OPERATOR.test(word) && !leading(word).length)),
  };
  const middles = words.filter((word) => usual.MIDDLE.test(word));
  const conditions = listOf(
    words.filter((word) =>
      usual.CLAUSE.test(word) && leading(word).length > 0 && !/^(return|assert)$/.test(word) &&
      leading(word).every((line) => line.texts[1] === "(" && !/^[^\w{]/.test(line.texts[2] ?? ""))
    ),
  );
  const isBraced = count("{") > 4 * blockCount;
  const simple = lines.filter(({ isWhole, atoms, texts, hasBody }) =>
    isWhole && !hasBody && !/^[{#,]$/.test(texts.at(-1)!) && texts[0] !== "#" &&
    !usual.CLOSER.test(texts[0]) && !/^[{)]$/.test(tokens.text(tokens.skip(atoms.at(-1)!)))
  );
  const usesSemicolons = share(simple, (line) => line.texts.at(-1) === ";") > 0.6 ||
    count(";") > 2 * simple.length;
  if (usesSemicolons && (isBraced || !blockCount && share(lines, (line) => line.hasBody) < 0.05)) {
    return {
      ...common,
      statements: "semicolon",
      clauses: listOf(words.filter((word) => /^(else|do|try|return|throw)$/.test(word))),
      conditions,
      continuations: listOf(middles),
      // `<?php` is a line of its own too.
      directive: leading("#").length ? "#" : texts[0] === "<" ? "<" : undefined,
      angles: texts.some((text, at) =>
        text === "<" && !tokens.isSpaced(at) &&
        /^[A-Z]|^(template|class|int)$/.test(texts[at + 1]) &&
        /^[>,]$/.test(texts[at + 2] ?? "")
      ),
    };
  }
  const arms = ["|", "-"].filter((arm) =>
    leading(arm).some(({ atoms, sibling }) =>
      tokens.isSpaced(atoms[0] + 1) && (arm === "|" || sibling?.texts[0] === arm)
    )
  );
  const isArrow = (arrow: string): boolean =>
    ending(arrow).some(({ hasBody }) => hasBody) ||
    lines.some(({ texts }) => /^(\||when|case)$/.test(texts[0]) && texts.includes(arrow));
  const arrows = ["->", "=>", ":-", "-->"].filter(isArrow);
  const endsWithStops = ending(".").length >
    Math.max(
      1,
      lines.filter(({ indent, isWhole }) => isWhole && !indent).length / 4,
    );
  // Such a word stands alone on its line, under the header that it belongs to.
  const hangs = (word: string): boolean =>
    leading(word).some(({ atoms, sibling }) =>
      sibling && (tokens.startsLine[atoms[0] + 1] || /^(in|where)$/.test(word))
    );
  return {
    ...common,
    statements: "indentation",
    conditions,
    terminators: listOf([
      ...endsWithStops ? ["."] : [],
      ...endsWithStops && arrows.length ? [","] : [],
      ...count(";;") ? [";;"] : [],
    ]),
    arms: listOf(arms),
    arrows: listOf(arrows),
    continuations: listOf([
      ...middles,
      ...words.filter((word) => /^(\{|begin|do|in|where)$/i.test(word) && hangs(word)),
    ]),
    links: ["%", ":"].find((symbol) => joinsNames(tokens, symbol)),
    spacedLists: !usesSemicolons && !endsWithStops &&
      juxtapositions(tokens, lines) > count(",") + 2,
  };
}

/** Whether a symbol always stands tight between two words, as the `%` of Fortran's `a%b` does. */
function joinsNames(tokens: Tokens, symbol: string): boolean {
  const own = [...tokens.texts.keys()].filter((at) => tokens.texts[at] === symbol);
  const joins = (at: number): boolean =>
    !tokens.isSpaced(at) && !tokens.isSpaced(at + 1) && tokens.kinds[at + 1] === Kind.word &&
    tokens.kinds[at - 1] !== Kind.number;
  return own.length > 2 && share(own, joins) > 0.9;
}

/** How often an operand follows another with only a blank between, beyond a leading keyword. */
function juxtapositions(tokens: Tokens, lines: readonly Line[]): number {
  const isOperand = (at: number): boolean =>
    tokens.kinds[at] === Kind.word
      ? !usual.isReserved(tokens.texts[at])
      : tokens.kinds[at] !== Kind.symbol || tokens.texts[at] === "$";
  return lines.flatMap(({ atoms }) =>
    atoms.filter((at, index) =>
      index > 0 && tokens.isSpaced(at) && isOperand(at) && isOperand(atoms[index - 1]) &&
      (index > 1 || !tokens.startsLine[atoms[0]]) && tokens.texts[at] !== "{"
    )
  ).length;
}
