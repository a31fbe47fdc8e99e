// What stands between a keyword and its body.

import { Kind } from "../scan/scanner.ts";
import { declaredNames } from "./declared_names.ts";
import type { Fragment, Reader } from "./fragment.ts";
import type { Branch, KeywordBlock } from "./keyword_blocks.ts";
import { chain, type Part, part, type Split } from "./parts.ts";

/** What stands between the names of a loop and their values. */
export const LOOP_MARKS = ["in", "of", ":", "<-"];

/** An expression, or a declaration that is tested: `let Some(a) = b`, `T a = b`. */
export const readCondition: Reader = (code) => {
  const { file, language, profile, atoms, first, head } = code;
  if (
    profile.declarators && code.has("=") && declaredNames(code, [...atoms])[0]?.role === "variable"
  ) {
    return code.as("declarator", "binding");
  }
  const declares = language.definers.get(head) === "variable" && file.isClauseWord(first);
  return declares ? code.as("clauses", "binding") : code.as("line");
};

/** The header of a loop, or one of its three statements: `const a of b`, `T a : b`, `i = 0`. */
export const readLoop: Reader = (code) => {
  const { texts, language, profile, atoms } = code;
  // PHP's `foreach ($a as $b => $c)` has its names last.
  const as = code.words.patternOperators.has("as") ? code.infix("as") : undefined;
  if (as !== undefined) return chain([code.upTo(as, "expression"), code.from(as + 1, "pattern")]);
  const mark = LOOP_MARKS.map((word) => code.infix(word)).find((at) => at !== undefined);
  if (mark !== undefined && !atoms.some((at) => at < mark && /^(:?=|\?)$/.test(texts[at]))) {
    return chain([
      code.upTo(mark, profile.declarators ? "declarator" : "pattern", "binding"),
      code.from(mark + 1, "expression"),
    ]);
  }
  // MoonBit and Lua need no keyword to declare a loop's variable: `for i = 0; …`.
  const declares = !language.conditions.size && !language.assigners.has(":=") && code.has("=") &&
    !isUpdate(code);
  return declares ? code.as("declarator", "binding") : code.as("statement");
};

/** Whether this is the third statement of a loop's header, which runs between turns. */
function isUpdate({ texts, words, first }: Fragment): boolean {
  let ends = 0;
  for (let at = first - 1; at >= 0 && ends < 2 && !words.loops.has(texts[at]); at--) {
    if (texts[at] === ";") ends++;
  }
  return ends === 2;
}

/** Keywords, headers and bodies. A lead such as `then` is no part, like a comma in a list. */
export function splitKeywordBlock(code: Fragment, { branches, closer }: KeywordBlock): Split {
  const { kinds, startsLine } = code.tokens;
  // The number of a line stays with the keyword on it.
  const isNumbered = (keyword: number): boolean =>
    startsLine[keyword - 1] && !startsLine[keyword] && kinds[keyword - 1] === Kind.number &&
    kinds[0] === Kind.number;
  const parts = branches.flatMap((branch, index): Part[] => {
    const { keyword } = branch;
    const next = branches[index + 1]?.keyword ?? closer;
    const body = part(branch.body, next - Number(isNumbered(next)), "statement").shaped(
      "statements",
    ).withRole("body");
    return [
      part(keyword, keyword + 1, "flat"),
      headerOf(code, branch),
      index ? body.optional(keyword) : body,
    ];
  });
  return {
    shape: "clauses",
    parts: [...parts, code.from(closer, "plain")],
    isScope: parts[1].binds === "binding",
  };
}

function headerOf(code: Fragment, { keyword, headerEnd }: Branch): Part {
  const { tokens, texts, language, profile, words, marks } = code;
  const first = keyword + 1;
  const defines = language.definers.has(texts[keyword]) || marks.roleOf(first) !== undefined;
  // The parameters of `function (a)` and `do |a|`.
  const isLiteral = tokens.skip(first) === headerEnd &&
    code.opens(first, defines ? "(" : profile.lambdaMarks?.[0] ?? "");
  if (isLiteral && !language.isLoose) return code.list(first, "declarator", "binding");
  return part(
    first,
    headerEnd,
    defines
      ? "plain"
      : words.loops.has(texts[keyword]) && !language.isLoose
      ? "loop"
      : "expression",
  );
}
