import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { routinesOf } from "../../syntax/terms/routines.ts";
import { hasOperand, returnsIn } from "../../syntax/terms/statements.ts";

/** A function's last `return`, which may go only with the function. */
export interface FinalReturn extends Range {
  /** Where the function's name is. */
  readonly name: number;
}

/**
 * In C, a function without its last `return` still compiles, and returns whatever a register holds.
 */
export function finalReturnsIn(file: ParsedFile): FinalReturn[] {
  const { tokens, language } = file;
  if (!language.profile.declarators) return [];
  return [...routinesOf(file).values()].flatMap(({ name, body, definition }) => {
    const last = returnsIn(body).at(-1);
    if (last === undefined || !hasOperand(file, last) || language.words.entryPoints.has(name)) {
      return [];
    }
    return {
      start: tokens.start(last),
      end: tokens.end(last),
      name: tokens.start(definition.token),
    };
  }).sort((a, b) => a.start - b.start);
}
