// Kinds of text that are recognised as a whole, since each has one way to be read.

import type { Profile } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import { ending, leading, type Line, share } from "./lines.ts";
import { countOf } from "./patterns.ts";

export function isMarkup(text: string): boolean {
  return /^\s*</.test(text) && countOf(text, /<\/\w|\/>/) > countOf(text, /<\w/) / 2;
}

export const MARKUP: Partial<Profile> = {
  statements: "markup",
  blockComment: ["<!--", "-->"],
  quotes: [{ open: '"', multiline: true, raw: true }, { open: "'", multiline: true, raw: true }],
  wordCharacters: "-:.",
  isApproximate: true,
};

export function isLispLike({ texts }: Tokens, top: readonly Line[]): boolean {
  return share(top, ({ atoms }) => texts[atoms[0]] === "(") > 0.7;
}

export const FORMS: Partial<Profile> = {
  statements: "forms",
  wordCharacters: "!$%&*+-./:<=>?^~#",
  operators: undefined,
  keepsSpaces: false,
};

/** Whether most of the outermost lines start rules such as `a : b | c ;`. */
export function isGrammar({ texts, kinds }: Tokens, top: readonly Line[]): boolean {
  const named = top.filter(({ indent, atoms }) => !indent && kinds[atoms[0]] === Kind.word);
  return named.length > 2 && share(named, ({ atoms }) => texts[atoms[0] + 1] === ":") > 0.6 &&
    leading(top, "|").length > 1 && ending(top, ";").length > named.length / 2;
}

export const GRAMMAR: Partial<Profile> = {
  statements: "semicolon",
  directive: "%",
  spacedLists: true,
  assigners: ":",
  continuations: "|",
  sharesNames: true,
  values: [],
};

/** A condition comes before its `if`, so `then` closes the block. */
const POSTFIX_BLOCKS = [
  "if ... else ... then|endif",
  "do|?do ... loop|+loop",
  "begin ... while ... until|again|repeat",
  "case ... endcase",
  "of ... endof",
];

/** Whether definitions stand between `:` and `;`, as in Forth, where only blanks end a word. */
export function isPostfix(text: string): boolean {
  const definitions = countOf(text, /^: \S/);
  return definitions > 0 && countOf(text, /\s;(?:\s|$)/) >= definitions;
}

export const POSTFIX: Partial<Profile> = {
  ignoresCase: true,
  statements: "indentation",
  blockComment: undefined,
  operators: undefined,
  wordCharacters: "!#$%&'*+,-./<=>?@^|~",
  spacedLists: true,
  blocks: POSTFIX_BLOCKS,
  definers: { variable: ": variable constant value create" },
  sharesNames: true,
};
