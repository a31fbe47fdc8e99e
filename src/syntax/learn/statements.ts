// Learns what ends a statement, and what separates the items in one.

import type { Profile } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { ending, leading, type Line, listOf, share, wordsInKeywordCase } from "./lines.ts";
import * as usual from "./spellings.ts";

export function learnStatements(
  tokens: Tokens,
  lines: readonly Line[],
  blocks: readonly string[],
): Partial<Profile> {
  const words = wordsInKeywordCase(tokens);
  const starters = new Set(
    tokens.texts.filter((_, at) => tokens.startsLine[at] || /^[(={;]$/.test(tokens.text(at - 1))),
  );
  const clauses = words.filter((word) =>
    usual.CLAUSE.test(word) && (starters.has(word) || usual.INNER_CLAUSE.test(word))
  );
  const takesCondition = (word: string): boolean =>
    !/^(return|assert)$/.test(word) &&
    share(leading(lines, word), ({ texts }) =>
        texts[1] === "(" && !/^[^\w{]/.test(texts[2] ?? "")) === 1;
  const blockWords = new Set(blocks.flatMap((block) => block.match(/\w+/g) ?? []));
  const common = {
    clauses: listOf(clauses),
    conditions: listOf(clauses.filter(takesCondition)),
    operators: listOf(
      words.filter((word) =>
        (usual.OPERATOR.test(word) || (usual.LOOSE_OPERATOR.test(word) && !blockWords.has(word))) &&
        !leading(lines, word).length
      ),
    ),
    angles: tokens.texts.some((_, at) => opensTypes(tokens, at)),
    continuations: listOf(words.filter((word) => usual.MIDDLE.test(word) && !usual.roleOf(word))),
  };
  const semicolons = semicolonShare(tokens, lines);
  const blockCount = blocks.filter((block) => !block.startsWith("#")).length;
  if (countIn(tokens, "{") > 4 * blockCount && semicolons > 0.4) {
    const plain = clauses.filter((word) => /^(else|do|try|return|throw|let)$/.test(word));
    return { ...common, ...bySemicolons(tokens, lines), clauses: listOf(plain) };
  }
  // Without blocks of any kind, an indented line only goes on with the one before, as in SQL.
  const outermost = lines.filter(({ isWhole, indent }) => isWhole && !indent);
  const isScript = !blockCount &&
    share(outermost, ({ atoms }) => tokens.text(atoms[0] - 1) === ";") > 1 / 3;
  if (isScript) return { ...common, ...bySemicolons(tokens, lines) };
  const layout = byLayout(tokens, lines, outermost.length);
  return {
    ...common,
    ...layout,
    continuations: `${common.continuations} ${
      listOf(words.filter((word) => hangs(tokens, lines, word)))
    }`,
    spacedLists: semicolons < 0.6 && !layout.terminators?.includes(".") &&
      juxtapositions(tokens, lines) > countIn(tokens, ",") + 2 * innerCalls(tokens) + 2,
  };
}

function countIn({ texts }: Tokens, text: string): number {
  return texts.filter((each) => each === text).length;
}

/** The share of the lines that could be whole statements which end with a `;`. */
function semicolonShare(tokens: Tokens, lines: readonly Line[]): number {
  const simple = lines.filter(({ isWhole, atoms, texts, hasBody }) =>
    isWhole && !hasBody && !/^[{,]$/.test(texts[texts.length - 1]) && texts[0][0] !== "#" &&
    !usual.CLOSER.test(texts[0]) && !/^[{)]$/.test(tokens.text(tokens.skip(atoms.at(-1)!)))
  );
  const isMinified = countIn(tokens, ";") > 2 * simple.length;
  return isMinified ? 1 : share(simple, ({ texts }) => texts.at(-1) === ";");
}

function bySemicolons(tokens: Tokens, lines: readonly Line[]): Partial<Profile> {
  const { texts } = tokens;
  const isDirective = (mark: string): boolean =>
    share(lines.filter(({ texts }) => texts[0][0] === mark), ({ texts }) => texts.at(-1) !== ";") >
      0.5;
  return {
    statements: "semicolon",
    // `<?php` is a line of its own too.
    directive: ["#", "%", "`"].find(isDirective) ?? (texts[0] === "<" ? "<" : undefined),
  };
}

/** Whether a token starts a list of types: `template <`, `a<B>`, `A<u8,`. */
function opensTypes(tokens: Tokens, at: number): boolean {
  const [before, type, after] = [-1, 1, 2].map((offset) => tokens.text(at + offset));
  const isTight = !tokens.isSpaced(at) && tokens.kinds[at - 1] === Kind.word;
  return tokens.text(at) === "<" && (before === "template" ||
    (isTight && (/^[A-Z]/.test(type) || usual.TYPE.test(type)) && /^[>,=<]$/.test(after)));
}

function byLayout(tokens: Tokens, lines: readonly Line[], outermost: number): Partial<Profile> {
  const arms = ["|", "-"].filter((arm) =>
    leading(lines, arm).some(({ atoms, sibling }) =>
      tokens.isSpaced(atoms[0] + 1) && (arm === "|" || sibling?.texts[0] === arm)
    )
  );
  const arrows = ["->", "=>", ":-", "-->"].filter((arrow) =>
    ending(lines, arrow).some(({ hasBody }) => hasBody) ||
    lines.some(({ texts }) => /^(\||when|case)$/.test(texts[0]) && texts.includes(arrow))
  );
  const endsWithStops = ending(lines, ".").length > Math.max(1, outermost / 4);
  return {
    statements: "indentation",
    terminators: listOf([
      ...endsWithStops ? ["."] : [],
      ...endsWithStops && arrows.length ? [","] : [],
      ...countIn(tokens, ";;") ? [";;"] : [],
    ]),
    arms: listOf(arms),
    arrows: listOf(arrows),
    links: ["%", ":"].find((symbol) => joinsNames(tokens, symbol)),
  };
}

/** Whether a word such as `begin` stands on a line of its own, under the header that it serves. */
function hangs(tokens: Tokens, lines: readonly Line[], word: string): boolean {
  return /^(\{|begin|do|in|where)$/i.test(word) &&
    leading(lines, word).some(({ atoms, sibling }) =>
      sibling && (tokens.startsLine[atoms[0] + 1] || /^(in|where)$/.test(word))
    );
}

/** Whether a symbol always stands tight between two words, as the `%` of Fortran's `a%b` does. */
function joinsNames(tokens: Tokens, symbol: string): boolean {
  const own = [...tokens.texts.keys()].filter((at) => tokens.texts[at] === symbol);
  const joins = (at: number): boolean =>
    !tokens.isSpaced(at) && !tokens.isSpaced(at + 1) && tokens.kinds[at + 1] === Kind.word &&
    tokens.kinds[at - 1] !== Kind.number;
  return own.length > 2 && share(own, joins) > 0.9;
}

/** The calls with parentheses that are more than a command: `a.f(b)`, `g(f(b))`. */
function innerCalls(tokens: Tokens): number {
  return tokens.texts.filter((text, at) =>
    text === "(" && !tokens.isSpaced(at) && tokens.kinds[at - 1] === Kind.word &&
    !tokens.startsLine[at - 1] && tokens.text(at - 2) !== "$"
  ).length;
}

/** How often an operand follows another with only a blank between, beyond a leading keyword. */
function juxtapositions(tokens: Tokens, lines: readonly Line[]): number {
  const isOperand = (at: number): boolean =>
    tokens.kinds[at] === Kind.word
      ? !usual.isReserved(tokens.texts[at]) && !usual.TYPE.test(tokens.texts[at])
      : tokens.kinds[at] !== Kind.symbol || tokens.texts[at] === "$";
  return lines.flatMap(({ atoms }) =>
    atoms.filter((at, index) =>
      index > 0 && tokens.isSpaced(at) && isOperand(at) && isOperand(atoms[index - 1]) &&
      (index > 1 || !tokens.startsLine[atoms[0]]) && tokens.texts[at] !== "{" &&
      // `f (a)` is a call in any language.
      (tokens.texts[at] !== "(" || isOperand(atoms[index - 2] ?? 0) && index > 1)
    )
  ).length;
}
