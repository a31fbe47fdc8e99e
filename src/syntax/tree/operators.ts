// Finds the binary operators among the atoms of an expression, and what hides them.

import { ASSIGNMENT_LEVEL, COLON_LEVEL } from "../language.ts";
import { Kind } from "../scan/scanner.ts";
import type { Fragment } from "./fragment.ts";
import type { Run } from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** It may be several tokens: `>>`, `not in`. */
export interface Operator extends Run {
  readonly text: string;
  readonly level: number;
}

/** How many atoms to look through for the end of a function literal's header. */
const LONGEST_HEADER = 40;

export function isPrefixWord({ texts, language, words }: Fragment, at: number): boolean {
  return words.prefixes.has(texts[at]) && language.keywords.has(texts[at]) &&
    !language.links.has(texts[at - 1]);
}

/** The index of the `for` in `f(a) for a in b`, or -1. */
export function findComprehension(file: ScannedFile, atoms: readonly number[]): number {
  const { tokens: { texts }, language: { words } } = file;
  return file.isClauseWord(atoms[0])
    ? -1
    : atoms.findIndex((at) => words.loops.has(texts[at]) && file.isClauseWord(at));
}

/** Whether a keyword's last block has steps after it, as in `match a {…}.b()`. */
export function hasSteps(code: Fragment): boolean {
  const { texts, language, words, atoms, head } = code;
  if (language.conditions.size || !words.compounds.has(head)) return false;
  const body = atoms.findLastIndex((at) => texts[at] === "{");
  return body > 0 && /^[.?]$/.test(code.text(body + 1));
}

/** Whether parentheses hold a type, to judge by their last token and by what follows them. */
export function isCast(code: Fragment, open: number): boolean {
  const { tokens, texts, language, profile } = code;
  if (!profile.declarators || !code.opens(open, "(") || isPrefixWord(code, open - 1)) return false;
  const after = tokens.skip(open);
  const kind = tokens.kinds[after];
  const startsOperand = kind === Kind.number || kind === Kind.string ||
    /^[~!{]$/.test(texts[after]) ||
    (kind === Kind.word && !language.precedence.has(texts[after]));
  const end = texts[after - 2];
  return startsOperand || language.types.has(end) || /^[*&>]$|_t$/.test(end) ||
    language.definers.has(texts[open + 1]);
}

/**
 * If a function literal whose body reaches as far as it can starts at this index: the index of the
 * arrow in `(a): T => b`, or of the marks in `|a| b`. Otherwise -1.
 */
export function findLambda(code: Fragment, index: number): number {
  const { texts, profile: { lambdaMarks, minimalTypes }, words: { lambdaArrows }, atoms } = code;
  if (!lambdaMarks && !lambdaArrows.size) return -1;
  if (/^(async|move|static)$/.test(code.text(index)) && index < atoms.length - 2) index++;
  if (code.opens(atoms[index], "<")) index++;
  if (
    lambdaMarks &&
    (code.opens(atoms[index], lambdaMarks[0]) || code.text(index) === lambdaMarks.join(""))
  ) return index;
  if (lambdaArrows.has(code.text(index + 1))) return index + 1;
  if (code.text(index) !== "(" || code.text(index + 1) !== ":" || !minimalTypes) return -1;
  return findAhead(code, index, (at) => lambdaArrows.has(texts[at]));
}

/** The index of the body of `function (a) {…}` or `[&](int a) {…}`, if one starts at this index. */
export function findLiteralBody(code: Fragment, index: number): number {
  const { file, language, profile, atoms } = code;
  const head = code.text(index);
  const role = language.definers.get(head);
  const isLiteral = role === "function" || (head === "class" && role === "type") ||
    (head === "[" && profile.declarators && /^[({<]$/.test(code.text(index + 1)));
  return isLiteral && !file.blocks.has(atoms[index])
    ? findAhead(code, index, (at) => opensBody(code, at))
    : -1;
}

function findAhead({ atoms }: Fragment, index: number, test: (at: number) => boolean): number {
  const found = atoms.slice(index, index + LONGEST_HEADER).findIndex(test);
  return found < 0 ? -1 : index + found;
}

/** Whether a token is a brace that is no part of a type, as those of `: {…}` and `struct{…}` are. */
export function opensBody(code: Fragment, at: number): boolean {
  const { tokens, texts, profile } = code;
  if (!code.opens(at, "{")) return false;
  if (profile.typesFollow) return !/^(struct|interface)$/.test(texts[at - 1]);
  return !!profile.declarators || tokens.partner(at - 1) >= 0 ||
    !/^([:|&]|is|keyof)$/.test(texts[at - 1]);
}

/**
 * The operators up to the first function literal or clause, which takes all that follows. A clause
 * keyword after an operand, as in `a if b`, is the last of them.
 */
export function findOperators(code: Fragment): Operator[] {
  const { file, texts, atoms } = code;
  const found: Operator[] = [];
  let afterOperand = false;
  let openConditionals = 0;
  for (let index = 0; index < atoms.length - 1; index++) {
    const at = atoms[index];
    const text = texts[at];
    // A backslash at the end of a line only joins the next one to it.
    if (text === "\\" && /[\r\n]/.test(file.text.charAt(file.tokens.end(at)))) continue;
    const lambda: number = afterOperand ? -1 : findLambda(code, index);
    const headerEnd: number = afterOperand || lambda >= 0 ? lambda : findLiteralBody(code, index);
    const operator = afterOperand || text === ":" ? operatorAt(code, at) : undefined;
    if (lambda >= 0 && !openConditionals) break;
    if (headerEnd >= 0) {
      index = headerEnd;
      afterOperand = lambda < 0;
    } else if (operator) {
      openConditionals = Math.max(0, openConditionals + (text === "?" ? 1 : text === ":" ? -1 : 0));
      found.push(operator);
      index += operator.last - at - 1;
      afterOperand = false;
    } else if (file.isClauseWord(at) && (afterOperand || found.length)) {
      if (afterOperand) found.push({ first: at, last: at + 1, text, level: COLON_LEVEL });
      break;
    } else afterOperand = endsOperand(code, at, afterOperand);
  }
  return found;
}

function endsOperand(code: Fragment, at: number, afterOperand: boolean): boolean {
  const { file, tokens, texts, profile, words } = code;
  const text = texts[at];
  if (tokens.kinds[at] === Kind.symbol && file.skip(at) === at + 1) {
    return afterOperand && (words.postfixes.has(text) || text === "~" || text === "?");
  }
  // In Go's `[]*T` and `map[K]*T` the brackets start a type.
  if (text === "[" && profile.typesFollow && (!afterOperand || texts[at - 1] === "map")) {
    return false;
  }
  return !isPrefixWord(code, at) && (afterOperand || !isCast(code, at));
}

function operatorAt(code: Fragment, first: number): Operator | undefined {
  const { file, tokens, texts, language, language: { precedence }, profile, words } = code;
  if (file.skip(first) > first + 1) return undefined;
  let last = first + 1;
  let text = texts[first];
  // The scanner leaves `>>`, `>>=` and `//=` in pieces.
  const isGlued = (): boolean => !tokens.isSpaced(last) && tokens.partners[last] < 0;
  while (text[0] === ">" && texts[last]?.[0] === ">" && isGlued()) text += texts[last++];
  if (texts[last] === "=" && /^(\/\/|&\^|[.@])$/.test(text) && isGlued()) text += texts[last++];
  if (text === "not" && precedence.has(texts[last])) text = texts[last++];
  else if (text === "is" && texts[last] === "not") last++;
  const level = precedence.get(text) ??
    (last > first + 1 && text.endsWith("=") ? ASSIGNMENT_LEVEL : undefined);
  if (level === undefined || last > code.lastAtom) return undefined;
  // Where blanks part a list, the symbols of `-o a/b` are no operators.
  const isInWord = profile.spacedLists && !tokens.isSpaced(last) && !language.assigners.has(text);
  const isPointer = profile.declarators && "*&&".includes(text) &&
    language.types.has(texts[first - 1]);
  const isPostfix = text === "?" && (words.postfixes.has(text) || /^[=:]$/.test(texts[last]));
  return isInWord || isPointer || isPostfix ? undefined : { first, last, text, level };
}
