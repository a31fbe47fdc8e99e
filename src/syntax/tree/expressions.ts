import type { Shape } from "./node.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import { indentOf } from "./statements.ts";

/** Tokens `first` up to `last`. */
export interface Part {
  readonly first: number;
  readonly last: number;
  /** A list that is one even with a single item. */
  readonly list?: "statements" | "commas";
}

export interface Split {
  readonly shape: Shape;
  readonly parts: readonly Part[];
}

/** Splits several tokens or groups at their loosest joints. */
export function splitExpression(file: ParsedFile, whole: Part, isStatement: boolean): Split {
  const { tokens, language } = file;
  const atoms = tokens.atoms(whole.first, whole.last);
  const splitters: [Shape, () => Part[] | undefined][] = [
    ["clauses", () => isStatement ? splitBlocks(file, atoms, whole.last) : undefined],
    ["clauses", () => splitClauses(file, atoms, whole.last)],
    ["phrase", () => isStatement ? splitHeader(file, atoms) : undefined],
    ["commas", () => splitAt(whole, atoms.filter((at) => tokens.texts[at] === ","))],
    ["chain", () => splitAt(whole, loosestOperators(file, atoms, isStatement))],
  ];
  if (language.profile.statements !== "markup" && language.profile.statements !== "forms") {
    for (const [shape, split] of splitters) {
      const parts = split();
      if (parts) return { shape, parts };
    }
  }
  return { shape: "phrase", parts: atoms.map((at) => ({ first: at, last: tokens.skip(at) })) };
}

export function splitList({ tokens }: ParsedFile, { first, last }: Part): Split {
  const commas = tokens.atoms(first, last).filter((at) => tokens.texts[at] === ",");
  return { shape: "commas", parts: splitAt({ first, last }, commas) ?? [{ first, last }] };
}

/** In `class A : B, C {…}` and `A() : b(1), c(2) {…}` the commas part only the list. */
function splitHeader({ tokens, language }: ParsedFile, atoms: number[]): Part[] | undefined {
  const { texts } = tokens;
  const leads = (at: number): boolean => language.heritage.has(texts[at]);
  const body = atoms[atoms.length - 1];
  if (texts[body] !== "{" || !atoms.some(leads)) return undefined;
  if (atoms.some((at) => /^(=|\?|=>|case)$/.test(texts[at]))) return undefined;
  const parts: Part[] = [];
  for (const at of atoms) {
    const previous = parts.at(-1);
    const last = tokens.skip(at);
    if (!previous || at === body || leads(at)) parts.push({ first: at, last });
    else if (previous.list) parts[parts.length - 1] = { ...previous, last };
    else parts.push({ first: at, last, list: leads(previous.first) ? "commas" : undefined });
  }
  return parts;
}

function splitAt(whole: Part, separators: readonly number[]): Part[] | undefined {
  if (!separators.length) return undefined;
  const parts: Part[] = [];
  let first = whole.first;
  for (const last of [...separators, whole.last]) {
    if (first < last) parts.push({ first, last });
    first = last + 1;
  }
  return parts.length ? parts : undefined;
}

/** Parts that start at each of these tokens. */
function splitBefore(cuts: readonly number[], last: number): Part[] | undefined {
  const starts = [...new Set(cuts)].filter((cut) => cut < last);
  if (starts.length < 2) return undefined;
  return starts.map((first, index) => ({ first, last: starts[index + 1] ?? last }));
}

/** Header lines, the `:` that ends each, and the indented blocks under them. */
function splitBlocks(file: ParsedFile, atoms: number[], last: number): Part[] | undefined {
  if (file.language.profile.statements !== "indentation") return undefined;
  const { startsLine, texts } = file.tokens;
  const indent = indentOf(file, atoms[0]);
  const cuts = [atoms[0]];
  const blocks = new Set<number>();
  let inBlock = false;
  for (const at of atoms.slice(1)) {
    if (!startsLine[at] || (!inBlock && texts[at - 1] === ",")) continue;
    const deeper = indentOf(file, at) > indent;
    if (deeper && inBlock) continue;
    if (deeper && texts[at - 1] === ":") cuts.push(at - 1);
    if (deeper) blocks.add(at);
    cuts.push(at);
    inBlock = deeper;
  }
  return splitBefore(cuts, last)?.map((part) =>
    blocks.has(part.first) ? { ...part, list: "statements" } : part
  );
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
      cuts.push(at, at + 1);
      inValue = false;
    } else if (
      text === ";" || (text === "{" && !inValue) ||
      (text === "(" && language.conditions.has(follows))
    ) {
      cuts.push(at, tokens.skip(at));
    } else if (text === "," || text === "=") inValue = true;
  }
  return splitBefore(cuts, last);
}

function loosestOperators(file: ParsedFile, atoms: number[], isStatement: boolean): number[] {
  const { tokens, language } = file;
  const { texts, kinds } = tokens;
  let loosest = Infinity;
  let found: number[] = [];
  let afterOperand = false;
  for (const at of atoms.slice(0, -1)) {
    const level = tokens.opens(at) ? undefined : language.precedence.get(texts[at]);
    if (level === undefined) {
      if (found.length && language.clauses.has(texts[at])) break;
      const isPostfix = texts[at] === "++" || texts[at] === "--" || texts[at] === "~";
      if (!isPostfix) afterOperand = kinds[at] !== Kind.symbol || tokens.opens(at);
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
