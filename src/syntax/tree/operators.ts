// Finds the binary operators among the atoms of an expression, and what hides them.

import { ASSIGNMENT_LEVEL, COLON_LEVEL } from "../language.ts";
import { Kind } from "../scan/scanner.ts";
import type { Run } from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** It may be several tokens: `>>`, `not in`. */
export interface Operator extends Run {
  readonly text: string;
  readonly level: number;
}

/** How far to look for the end of a function literal's header. */
const LONGEST_HEADER = 40;

export function isClauseWord({ tokens, language, blocks }: ScannedFile, at: number): boolean {
  return language.clauses.has(tokens.texts[at]) && !blocks.has(at) &&
    !language.links.has(tokens.texts[at - 1]);
}

export function isPrefixWord({ tokens: { texts }, language }: ScannedFile, at: number): boolean {
  return language.words.prefixes.has(texts[at]) && language.keywords.has(texts[at]) &&
    !language.links.has(texts[at - 1]);
}

/** The index of the `for` in `f(a) for a in b`, or -1. */
export function findComprehension(file: ScannedFile, atoms: readonly number[]): number {
  const { tokens: { texts }, language } = file;
  if (isClauseWord(file, atoms[0])) return -1;
  return atoms.findIndex((at) => language.words.loops.has(texts[at]) && isClauseWord(file, at));
}

/** Whether a keyword's last block has steps after it, as in `match a {…}.b()`. */
export function hasSteps(
  { tokens: { texts }, language }: ScannedFile,
  atoms: readonly number[],
): boolean {
  if (language.conditions.size || !language.words.compounds.has(texts[atoms[0]])) return false;
  const body = atoms.findLastIndex((at) => texts[at] === "{");
  return body > 0 && /^[.?]$/.test(texts[atoms[body + 1]]);
}

/** Whether parentheses hold a type, as those of a cast do. */
export function isCast(file: ScannedFile, open: number): boolean {
  const { tokens, language } = file;
  const { texts, kinds } = tokens;
  const after = tokens.skip(open);
  if (!language.profile.declarators || texts[open] !== "(" || !tokens.opens(open)) return false;
  if (isPrefixWord(file, open - 1)) return false;
  const startsOperand = kinds[after] === Kind.number || kinds[after] === Kind.string ||
    (kinds[after] === Kind.word && !language.precedence.has(texts[after])) ||
    /^[~!{]$/.test(texts[after]);
  const end = texts[after - 2];
  return startsOperand || language.types.has(end) || /^[*&>]$|_t$/.test(end) ||
    language.definers.has(texts[open + 1]);
}

/**
 * Where a function literal that starts at this index has the atom that ends its header, or -1:
 * the arrow of `(a): T => b`, or the marks of `|a| b`. Its body reaches as far as it can.
 */
export function findLambda(file: ScannedFile, atoms: readonly number[], index: number): number {
  const { tokens, tokens: { texts }, language } = file;
  const { lambdaMarks } = language.profile;
  const { lambdaArrows } = language.words;
  if (!lambdaMarks && !lambdaArrows.size) return -1;
  while (/^(async|move|static|<)$/.test(texts[atoms[index]]) && index < atoms.length - 2) index++;
  const at = atoms[index];
  const isMarked = texts[at] === lambdaMarks?.[0] && tokens.opens(at);
  if (isMarked || (lambdaMarks && texts[at] === lambdaMarks.join(""))) return index;
  if (lambdaArrows.has(texts[atoms[index + 1]])) return index + 1;
  if (texts[at] !== "(" || texts[atoms[index + 1]] !== ":" || !language.profile.minimalTypes) {
    return -1;
  }
  const result = atoms.slice(index, index + LONGEST_HEADER);
  const arrow = result.findIndex((atom) => lambdaArrows.has(texts[atom]));
  return arrow < 0 ? -1 : index + arrow;
}

/** The index of the body of `function (a) {…}` or `[&](int a) {…}`, if one starts at this index. */
export function findLiteralBody(
  file: ScannedFile,
  atoms: readonly number[],
  index: number,
): number {
  const { tokens: { texts }, language } = file;
  const head = texts[atoms[index]];
  const role = language.definers.get(head);
  const isLiteral = role === "function" || (head === "class" && role === "type") ||
    (head === "[" && language.profile.declarators && /^[({<]$/.test(texts[atoms[index + 1]]));
  if (!isLiteral || file.blocks.has(atoms[index])) return -1;
  const header = atoms.slice(index, index + LONGEST_HEADER);
  const body = header.findIndex((at) => opensBody(file, at));
  return body < 0 ? -1 : index + body;
}

/** Whether a token is a brace that is no part of a type, as those of `: {…}` and `struct{…}` are. */
export function opensBody({ tokens, language }: ScannedFile, at: number): boolean {
  const before = tokens.texts[at - 1];
  const isType = language.profile.typesFollow
    ? before === "struct" || before === "interface"
    : /^([:|&]|is|keyof)$/.test(before) && !language.profile.declarators &&
      tokens.partners[at - 1] < 0;
  return tokens.texts[at] === "{" && tokens.opens(at) && !isType;
}

/** The operators up to the first function literal or clause, which takes all that follows. */
export function findOperators(file: ScannedFile, atoms: readonly number[]): Operator[] {
  const { tokens: { texts, kinds }, language } = file;
  const found: Operator[] = [];
  let afterOperand = false;
  let openConditionals = 0;
  for (let index = 0; index < atoms.length - 1; index++) {
    const at = atoms[index];
    const text = texts[at];
    if (!afterOperand) {
      const lambda = findLambda(file, atoms, index);
      if ((lambda >= 0 && !openConditionals) || (found.length && isClauseWord(file, at))) break;
      const end = lambda >= 0 ? lambda : findLiteralBody(file, atoms, index);
      if (end >= 0) {
        afterOperand = lambda < 0;
        index = end;
        continue;
      }
    }
    const operator: Operator | undefined = afterOperand || text === ":"
      ? operatorAt(file, atoms, index)
      : undefined;
    if (operator) {
      if (text === "?") openConditionals++;
      else if (text === ":" && openConditionals) openConditionals--;
      found.push(operator);
      index += operator.last - at - 1;
      afterOperand = false;
    } else if (afterOperand && isClauseWord(file, at)) {
      found.push({ first: at, last: at + 1, text, level: COLON_LEVEL });
      break;
    } else if (kinds[at] === Kind.symbol && file.skip(at) === at + 1) {
      afterOperand &&= language.words.postfixes.has(text) || text === "~" || text === "?";
    } else {
      // In Go's `[]*T` and `map[K]*T` the brackets start a type.
      const startsType: boolean = text === "[" && !!language.profile.typesFollow &&
        (!afterOperand || texts[at - 1] === "map");
      afterOperand = !isPrefixWord(file, at) && !startsType && (afterOperand || !isCast(file, at));
    }
  }
  return found;
}

function operatorAt(
  file: ScannedFile,
  atoms: readonly number[],
  index: number,
): Operator | undefined {
  const { tokens, tokens: { texts }, language, language: { precedence } } = file;
  const first = atoms[index];
  if (file.skip(first) > first + 1) return undefined;
  let last = first + 1;
  let text = texts[first];
  const isGlued = (): boolean => !tokens.isSpaced(last) && tokens.partners[last] < 0;
  // The scanner leaves `>>`, `>>=` and `//=` in pieces.
  while (text[0] === ">" && texts[last]?.[0] === ">" && isGlued()) text += texts[last++];
  if (/^(\/\/|&\^|[.@])$/.test(text) && texts[last] === "=" && isGlued()) text += texts[last++];
  if (text === "not" && precedence.has(texts[last])) text = texts[last++];
  else if (text === "is" && texts[last] === "not") last++;
  const level = precedence.get(text) ??
    (last > first + 1 && text.endsWith("=") ? ASSIGNMENT_LEVEL : undefined);
  if (level === undefined || last > atoms[atoms.length - 1]) return undefined;
  // Where blanks part a list, the symbols of `-o a/b` are no operators.
  const isInWord = language.profile.spacedLists && !tokens.isSpaced(last) &&
    !language.assigners.has(text);
  const isPointer = "*&&".includes(text) && language.types.has(texts[first - 1]) &&
    !language.links.has(texts[first - 2]) && language.profile.declarators;
  const isPostfix = text === "?" &&
    (language.words.postfixes.has(text) || /^[=:]$/.test(texts[last]));
  return isInWord || isPointer || isPostfix ? undefined : { first, last, text, level };
}
