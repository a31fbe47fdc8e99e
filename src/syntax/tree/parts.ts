// The tree is built from the top down. A reader splits a run of tokens into parts, and says how
// each is to be read in turn, so that `a * b` can be a product here and a parameter there.

import type { Role } from "../profile.ts";
import type { ScannedFile } from "./scanned_file.ts";

/**
 * - `statements`: a list of `statement`s, each with its `;` if it has one.
 * - `commas`, `chain`: items between commas or blanks, operands between operators of one precedence.
 * - `clauses`: keywords, conditions, expressions and bodies, as in `if (a) b else c` and
 *   `if a then b end`.
 * - `phrase`: parts side by side. An expression nests, `-` `f(x)`; a declaration is flat,
 *   `fn` `f` `(a)` `->` `T` `{…}`.
 * - `group`: a bracket pair, whose one child, if any, is the interior.
 * - `element`: a start tag, the statements that it holds, if any, and an end tag.
 */
export type Shape =
  | "statements"
  | "statement"
  | "commas"
  | "chain"
  | "clauses"
  | "phrase"
  | "group"
  | "element"
  | "token";

/**
 * What may stand in a node's place. Keywords, keys, lists and whole declarations have no role.
 * - `target`: what an assignment changes.
 * - `binder`: the name that a definition introduces.
 * - `body`: what a function, type, branch or loop holds, with its braces if it has any.
 */
export type NodeRole = "expression" | "target" | "type" | "pattern" | "binder" | "body";

/** The ways to read a part. `tree.ts` has the reader of each. */
export type Reading =
  // Statements, by where they stand: in a file or namespace, in a function, in a type, in an enum.
  | "outermost"
  | "statement"
  | "member"
  | "variant"
  /** A statement without the bodies that are indented under it. */
  | "line"
  | "signature"
  /** A name with its type and value, if it has them: a variable, a parameter or a field. */
  | "declarator"
  | "clauses"
  /** What follows `if` or `for`. */
  | "condition"
  | "loop"
  | "expression"
  | "operand"
  /** An expression that may have a label or a key. */
  | "argument"
  | "target"
  | "type"
  | "pattern"
  | "form"
  | "markup"
  /** Split like an expression, but with no roles: an import, an annotation. */
  | "plain"
  | "plain operand";

/** Tokens `first` up to, but not including, `last`. */
export interface Run {
  readonly first: number;
  readonly last: number;
}

export interface Part extends Run {
  readonly reading: Reading;
  /** A shape that is known beforehand. `reading` and `binds` are then those of its contents. */
  readonly shape?: "statements" | "statement" | "commas" | "group";
  /** What the names that it introduces are. */
  readonly binds?: Role;
  /** A role that overrides the reader's. With `null` the part has none. */
  readonly role?: NodeRole | null;
  /** If the part is optional, the first token that goes with it, such as the `:` before a type. */
  readonly lead?: number;
}

export interface Split {
  readonly shape: Shape;
  readonly parts: readonly Part[];
  readonly role?: NodeRole;
  /** The names that its parts introduce mean nothing outside it. */
  readonly isScope?: boolean;
}

/** What the readers of one file share. */
export interface Context {
  readonly file: ScannedFile;
  /**
   * Records that a token introduces a name; the first record stands. What declares it is the
   * statement or item being read, or else the item that starts at the token `item`.
   */
  bind(token: number, role: Role, item?: number): void;
  roleOf(token: number): Role | undefined;
  /** How to read the brackets of a declaration that is otherwise split as an expression is. */
  readonly declaringLists: Map<number, Part>;
}

/**
 * Splits a part, or gives it back to be read in another way. Its atoms are its tokens, with a
 * bracket pair, keyword block or element counted as its first token alone.
 */
export type Reader = (context: Context, part: Part, atoms: readonly number[]) => Split | Part;

export const TOKEN: Split = { shape: "token", parts: [] };

/** One part, or none if there are no tokens. */
export function partOf(
  first: number,
  last: number,
  reading: Reading,
  more?: Partial<Part>,
): Part[] {
  return first < last ? [{ first, last, reading, ...more }] : [];
}

export function atomPart(
  file: ScannedFile,
  atom: number,
  reading: Reading = "plain",
  more?: Partial<Part>,
): Part {
  return { first: atom, last: file.skip(atom), reading, ...more };
}

/** A bracket pair whose items are read in this way. */
export function listPart(file: ScannedFile, open: number, reading: Reading, binds?: Role): Part {
  return atomPart(file, open, reading, { shape: "group", binds });
}

export function bodyPart(file: ScannedFile, open: number, reading: Reading = "statement"): Part {
  return atomPart(file, open, reading, { shape: "group", role: "body" });
}

/** The parts between these tokens, each read as the whole is. */
export function splitAt(whole: Part, separators: readonly number[]): Part[] {
  const { reading, binds } = whole;
  const parts: Part[] = [];
  let first = whole.first;
  for (const last of [...separators, whole.last]) {
    if (first < last) parts.push({ first, last, reading, binds });
    first = last + 1;
  }
  return parts;
}

/** The list that commas make of a part, if it has any. */
export function splitAtCommas(
  { tokens: { texts }, language }: ScannedFile,
  whole: Part,
  atoms: readonly number[],
): Split | undefined {
  const commas: number[] = [];
  for (const at of atoms) {
    // The commas of `a = for b, c in d {…}` are the loop's.
    if (
      texts[at] === "for" && language.clauses.has("for") && !language.links.has(texts[at - 1]) &&
      texts[at + 1] !== ":"
    ) break;
    if (texts[at] === ",") commas.push(at);
  }
  const parts = commas.length ? splitAt(whole, commas) : [];
  return parts.length ? { shape: "commas", parts } : undefined;
}

/** Runs that start at each of these tokens, if that makes several. */
export function splitBefore(cuts: readonly number[], last: number): Run[] | undefined {
  const starts = [...new Set(cuts)].filter((cut) => cut < last);
  if (starts.length < 2) return undefined;
  return starts.map((first, index) => ({ first, last: starts[index + 1] ?? last }));
}

/** The first of these atoms that is this symbol, and has tokens on both sides. */
export function findInfix(
  { tokens }: ScannedFile,
  atoms: readonly number[],
  symbol: string,
): number | undefined {
  return atoms.find((at, index) =>
    tokens.texts[at] === symbol && index > 0 && index < atoms.length - 1 && !tokens.opens(at) &&
    tokens.texts[at - 1] !== "operator"
  );
}

/** A chain of the two sides of a symbol, of which the second may go along with that symbol. */
export function withOptional(whole: Part, symbol: number, left: Reading, right: Reading): Split {
  const parts = [
    ...partOf(whole.first, symbol, left, { binds: whole.binds }),
    ...partOf(symbol + 1, whole.last, right, { lead: symbol }),
  ];
  return { shape: "chain", parts };
}
