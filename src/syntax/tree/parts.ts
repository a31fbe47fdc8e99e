// The tree is built from the top down. A reader splits a run of tokens into parts, and says how
// each is to be read in turn, so that `a * b` can be a product here and a parameter there.

import type { Role } from "../profile.ts";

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
  /** A function, type or namespace, from its modifiers to its body. */
  | "signature"
  /** A name with its type and value, if it has them: a variable, a parameter or a field. */
  | "declarator"
  | "clauses"
  /** What follows `if`, and what follows `for`. */
  | "condition"
  | "loop"
  | "expression"
  /** An expression that may have a label or a key. */
  | "argument"
  /** An expression without binary operators. */
  | "operand"
  | "target"
  | "type"
  | "pattern"
  | "form"
  | "markup"
  /** Split like an expression, but with no roles, as an import is. */
  | "plain"
  /** Split into its atoms, with no roles, as an annotation is. */
  | "flat";

/** Tokens `first` up to, but not including, `last`. */
export interface Run {
  readonly first: number;
  readonly last: number;
}

/** A run of tokens that is to become a node. An empty one is dropped. */
export class Part implements Run {
  /** A shape that is known beforehand. `reading` and `binds` are then those of its contents. */
  shape: "statements" | "statement" | "commas" | "group" | undefined;
  /** A role that overrides the reader's. With `null` the part has none. */
  role: NodeRole | null | undefined;
  /** If the part is optional, the first token that goes with it, such as the `:` before a type. */
  lead: number | undefined;

  /** `binds` says what the names are that the part introduces. */
  constructor(
    readonly first: number,
    readonly last: number,
    readonly reading: Reading,
    readonly binds?: Role,
  ) {}

  shaped(shape: Part["shape"]): this {
    this.shape = shape;
    return this;
  }

  withRole(role: Part["role"]): this {
    this.role = role;
    return this;
  }

  optional(lead: number = this.first): this {
    this.lead = lead;
    return this;
  }
}

export interface Split {
  readonly shape: Shape;
  readonly parts: readonly Part[];
  readonly role?: NodeRole;
  /** The names that its parts introduce mean nothing outside it. */
  readonly isScope?: boolean;
}

export function part(first: number, last: number, reading: Reading, binds?: Role): Part {
  return new Part(first, last, reading, binds);
}

const NO_PARTS: readonly Part[] = [];

export function token(role?: NodeRole): Split {
  return { shape: "token", parts: NO_PARTS, role };
}

export function phrase(parts: readonly Part[], role?: NodeRole): Split {
  return { shape: "phrase", parts, role };
}

export function chain(parts: readonly Part[], role?: NodeRole): Split {
  return { shape: "chain", parts, role };
}

/** Runs that start at each of these tokens, if that makes several. */
export function splitBefore(cuts: readonly number[], last: number): Run[] | undefined {
  const starts = [...new Set(cuts)].filter((cut) => cut < last);
  if (starts.length < 2) return undefined;
  return starts.map((first, index) => ({ first, last: starts[index + 1] ?? last }));
}
