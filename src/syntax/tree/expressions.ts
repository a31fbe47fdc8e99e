import type { Shape } from "./node.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import { splitIndented } from "./bodies.ts";
import { type Part, type Split, splitAt, splitBefore } from "./parts.ts";

/** Splits several tokens or groups at their loosest joints. */
export function splitExpression(file: ParsedFile, whole: Part, isStatement: boolean): Split {
  const { tokens, language } = file;
  const atoms = file.atoms(whole.first, whole.last);
  const splitters: [Shape, () => Part[] | undefined][] = [
    ["clauses", () => isStatement ? splitIndented(file, atoms, whole.last) : undefined],
    ["clauses", () => splitClauses(file, atoms, whole.last)],
    ["clauses", () => splitAroundBlocks(file, atoms, whole.last)],
    ["phrase", () => isStatement ? splitHeader(file, atoms) : undefined],
    ["commas", () => splitAt(whole, atoms.filter((at) => tokens.texts[at] === ","))],
    ["chain", () => splitAt(whole, loosestOperators(file, atoms, isStatement))],
    ["commas", () => splitAtBlanks(file, atoms, whole.last)],
  ];
  if (language.profile.statements !== "markup" && language.profile.statements !== "forms") {
    for (const [shape, split] of splitters) {
      const parts = split();
      if (parts) return { shape, parts };
    }
  }
  return { shape: "phrase", parts: atoms.map((at) => ({ first: at, last: file.skip(at) })) };
}

export function splitList(file: ParsedFile, { first, last }: Part): Split {
  const commas = file.atoms(first, last).filter((at) => file.tokens.texts[at] === ",");
  return { shape: "commas", parts: splitAt({ first, last }, commas) ?? [{ first, last }] };
}

/** In `class A : B, C {…}` and `A() : b(1), c(2) {…}` the commas part only the list. */
function splitHeader(file: ParsedFile, atoms: number[]): Part[] | undefined {
  const { tokens, language } = file;
  const { texts } = tokens;
  const leads = (at: number): boolean => language.heritage.has(texts[at]);
  const body = atoms[atoms.length - 1];
  if (texts[body] !== "{" || !atoms.some(leads)) return undefined;
  if (atoms.some((at) => /^(=|\?|=>|case)$/.test(texts[at]))) return undefined;
  const parts: Part[] = [];
  for (const at of atoms) {
    const previous = parts.at(-1);
    const last = file.skip(at);
    if (!previous || at === body || leads(at)) parts.push({ first: at, last });
    else if (previous.list) parts[parts.length - 1] = { ...previous, last };
    else parts.push({ first: at, last, list: leads(previous.first) ? "commas" : undefined });
  }
  return parts;
}

/** In `always @(a) begin … end` the block is no operand of what comes before it. */
function splitAroundBlocks(file: ParsedFile, atoms: number[], last: number): Part[] | undefined {
  const { kinds } = file.tokens;
  const blocks = atoms.slice(1).filter((at) =>
    file.blocks.has(at) && kinds[at - 1] !== Kind.symbol
  );
  return splitBefore([atoms[0], ...blocks.flatMap((at) => [at, file.skip(at)])], last);
}

function splitAtBlanks(file: ParsedFile, atoms: number[], last: number): Part[] | undefined {
  const { tokens, language } = file;
  if (!language.profile.spacedLists) return undefined;
  return splitBefore(atoms.filter((at) => at === atoms[0] || tokens.isSpaced(at)), last);
}

function splitClauses(file: ParsedFile, atoms: number[], last: number): Part[] | undefined {
  const { tokens, language } = file;
  const { texts } = tokens;
  if (!language.clauses.has(texts[atoms[0]])) return undefined;
  const cuts: number[] = [];
  let inValue = false;
  for (const at of atoms) {
    const text = texts[at];
    const follows = at > atoms[0] ? texts[at - 1] : "";
    if (language.clauses.has(text) && follows !== ".") {
      // In `let x = if a {…} else {…}` the rest is one operand.
      if (language.precedence.has(follows) && tokens.partners[at - 1] < 0 && follows !== "*") break;
      cuts.push(at, file.skip(at));
      inValue = false;
    } else if (
      text === ";" || (text === "{" && !inValue) ||
      (text === "(" && language.conditions.has(follows))
    ) {
      cuts.push(at, tokens.skip(at));
    } else if (file.blocks.has(at) && tokens.kinds[at - 1] !== Kind.symbol) {
      cuts.push(at, file.skip(at));
    } else if (text === "," || text === "=") inValue = true;
  }
  return splitBefore(cuts, last);
}

/** Where blanks part a list, the symbols of `-o a/b` are no operators. */
function isInWord({ tokens, language }: ParsedFile, at: number): boolean {
  return !!language.profile.spacedLists && !tokens.isSpaced(at + 1) &&
    !language.assigners.has(tokens.texts[at]);
}

function loosestOperators(file: ParsedFile, atoms: number[], isStatement: boolean): number[] {
  const { tokens, language } = file;
  const { texts, kinds } = tokens;
  let loosest = Infinity;
  let found: number[] = [];
  let afterOperand = false;
  for (const at of atoms.slice(0, -1)) {
    const level = tokens.opens(at) || isInWord(file, at) || file.referenceEnd(at)
      ? undefined
      : language.precedence.get(texts[at]);
    if (level === undefined) {
      if (found.length && language.clauses.has(texts[at]) && !file.blocks.has(at)) break;
      const isPostfix = texts[at] === "++" || texts[at] === "--" || texts[at] === "~";
      if (!isPostfix) afterOperand = kinds[at] !== Kind.symbol || file.skip(at) > at + 1;
      continue;
    }
    // The second half of `>>`.
    const isShift = texts[at] === ">" && found.at(-1) === at - 1 && found.at(-3) !== at - 3 &&
      !tokens.isSpaced(at);
    const declares = "*&&".includes(texts[at]) && language.types.has(texts[at - 1]);
    if (isShift) found.push(at);
    else if (afterOperand && !declares && level <= loosest) {
      if (level < loosest) found = [];
      loosest = level;
      found.push(at);
    }
    afterOperand = texts[at] === "?" && !language.precedence.has(texts[at - 1]) &&
      (texts[at + 1] === "=" || texts[at + 1] === ":");
  }
  // In `T *f() {…}` and `class A : B {…}` the symbols are no operators.
  const body = atoms[atoms.length - 1];
  const isDefinition = isStatement && texts[body] === "{" &&
    !language.precedence.has(texts[body - 1]) && !/=/.test(texts[found[0]] ?? "");
  return isDefinition ? [] : found;
}
