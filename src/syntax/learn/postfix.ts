// Languages such as Forth, where only blanks end a word and operands come first.

import type { Profile } from "../profile.ts";
import { countOf } from "./patterns.ts";

/** A condition comes before its `if`, so `then` closes the block. */
const BLOCKS = [
  "if ... else ... then|endif",
  "do|?do ... loop|+loop",
  "begin ... while ... until|again|repeat",
  "case ... endcase",
  "of ... endof",
];

/** Whether definitions stand between `:` and `;`. */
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
  blocks: BLOCKS,
  definers: { variable: ": variable constant value create" },
  sharesNames: true,
};
