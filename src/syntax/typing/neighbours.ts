import type { ParsedFile } from "../parsed_file.ts";
import type { Facts } from "./facts.ts";

/** Operators that something must follow. `*`, `&`, `>` and `?` may end a type, and `..` a range. */
const UNFINISHED = /^(::|\.|->|=>|[-+/%^!=]|[-+*/%!=<]=|\|\|)$/;
const ENDS = /^([,;)\]}]|::|\.|=)?$/;

/** Notes the tokens that cannot stand side by side, which the tree reads without complaint. */
export function checkNeighbours({ tokens, language: { profile } }: ParsedFile, facts: Facts): void {
  const isName = (at: number): boolean => tokens.isName(at) && tokens.text(at)[0] !== "'";
  for (let at = 0; at < tokens.count; at++) {
    const [before, text, next] = [at - 1, at, at + 1].map((each) => tokens.text(each));
    // These may also be a result's type, a capture, a macro's mark or the name of an operator.
    const isWhole = /^(->|operator|\[)$/.test(before) || (next === "::" && text !== "::");
    const lacksOperand = UNFINISHED.test(text) && ENDS.test(next) && !isWhole;
    const lacksName = text === "::" && next === "(";
    const lacksOperator = !!profile.typing && isName(at) && isName(at + 1) &&
      !tokens.startsLine[at + 1];
    if (lacksOperand || lacksName || lacksOperator) facts.fault("syntax", "");
  }
}
