// Runs of keywords with their conditions, expressions and bodies: `if a {…} else {…}`.

import type { Fragment, Reader } from "./fragment.ts";
import { LOOP_MARKS, splitKeywordBlock } from "./headers.ts";
import { findComprehension } from "./operators.ts";
import { type Part, part, type Reading, type Split } from "./parts.ts";

/** An `else if` chain of more atoms stays flat, so that runs of its branches can go at once. */
const LONGEST_NESTED = 160;

export const readClauses: Reader = (code) => {
  const block = code.atoms.length === 1 && code.file.blocks.get(code.first);
  return block ? splitKeywordBlock(code, block) : new Clauses(code).read();
};

/** Reads one clause after another. Each starts with a keyword. */
class Clauses {
  readonly #code: Fragment;
  readonly #parts: Part[] = [];
  /** The first atom that is in no part yet. */
  #index = 0;
  #keyword = "";
  /** The keyword, or for the `in` of a loop the loop's. */
  #owner = "";
  /** The clauses follow an operand, as in `a if b else c`. */
  #isInfix = false;

  constructor(code: Fragment) {
    this.#code = code;
  }

  read(): Split | Part {
    const code = this.#code;
    const { file, language, words, atoms, head } = code;
    const loop = findComprehension(file, atoms);
    const start = file.isClauseWord(code.first) ? 0 : loop > 0 ? loop : this.#nextKeyword();
    if (atoms.length === 1 || start === atoms.length) {
      return start ? code.as("operand") : code.as("flat").withRole(null);
    }
    this.#isInfix = start > 0;
    const isPath = language.definers.get(code.text(start)) === "import";
    this.#take(start, loop > 0 ? "argument" : isPath ? "plain" : "expression");
    while (this.#index < atoms.length) {
      const at = atoms[this.#index];
      const keyword = this.#keyword = code.text(this.#index);
      if (!words.loops.has(this.#owner) || !LOOP_MARKS.includes(keyword)) this.#owner = keyword;
      const own = this.#take(this.#index + 1, "flat");
      if (this.#takesStatement()) this.#readWithStatement();
      else if (language.isLoose || !this.#readToEnd()) this.#readToKeyword();
      // A filter, a later branch and a later clause of a query are optional.
      const isOptional = loop > 0
        ? keyword === "if"
        : words.compounds.size
        ? language.continuations.has(keyword) && !this.#isInfix
        : at > code.first;
      const end = this.#parts.findLast(({ first, last }) => first < last);
      if (isOptional && end !== own) end?.optional(at);
    }
    // What a `guard` binds is for the statements after it.
    const isScope = loop > 0 ||
      (language.hasBlockScopes && words.compounds.has(head) && !head.startsWith("guard"));
    return { shape: "clauses", parts: this.#parts, isScope };
  }

  /** Makes a part of the atoms up to the one with this index. */
  #take(end: number, reading: Reading, binds?: Part["binds"]): Part {
    const taken = part(this.#code.at(this.#index), this.#code.at(end), reading, binds);
    this.#parts.push(taken);
    this.#index = end;
    return taken;
  }

  #takeBody(): void {
    this.#take(this.#index + 1, "statement").shaped("group").withRole("body");
  }

  /** Where conditions have parentheses, a body may be any statement: `if (a) b`, `else c`. */
  #takesStatement(): boolean {
    const code = this.#code;
    const { conditions, keywords, definers, profile } = code.language;
    if (this.#isInfix || !conditions.size || profile.spacedLists) return false;
    if (!conditions.has(this.#keyword)) return /^(else|do)$/.test(this.#keyword);
    // `if constexpr (…)`, `for await (…)`.
    const hasModifier = keywords.has(code.text(this.#index)) &&
      !definers.has(code.text(this.#index));
    return code.opens(code.atoms[this.#index + Number(hasModifier)], "(");
  }

  #readWithStatement(): void {
    const code = this.#code;
    const { file, language, words, atoms } = code;
    const keyword = this.#keyword;
    if (language.conditions.has(keyword)) {
      if (code.text(this.#index) !== "(") this.#take(this.#index + 1, "flat").optional();
      if (words.handlers.has(keyword)) {
        this.#take(this.#index + 1, "declarator", "binding").shaped("group");
      } else {this.#take(this.#index + 1, words.loops.has(keyword) ? "loop" : "condition").shaped(
          "group",
        );}
    }
    const isBlock = code.opens(atoms[this.#index], "{") &&
      (this.#index + 1 === atoms.length || file.isClauseWord(atoms[this.#index + 1]));
    if (isBlock) this.#takeBody();
    else this.#takeStatement();
  }

  /** A body without braces runs up to the `else` of its `if`, or the `while` of its `do`. */
  #takeStatement(): void {
    const code = this.#code;
    const { texts, words, atoms } = code;
    if (
      this.#keyword === "else" && code.text(this.#index) === "if" && atoms.length > LONGEST_NESTED
    ) return;
    let end = this.#keyword === "do" ? atoms.findLastIndex((at) => texts[at] === "while") : -1;
    for (
      let index = this.#index, depth = 0;
      this.#keyword === "if" && end < 0 && index < atoms.length;
      index++
    ) {
      if (code.text(index) === "if") depth++;
      else if (words.alternatives.has(code.text(index)) && depth-- === 0) end = index;
    }
    this.#take(end < this.#index ? atoms.length : end, "statement").shaped("statement").withRole(
      "body",
    );
  }

  /** Reads a clause that takes all that follows, such as `let` and `return`, if this is one. */
  #readToEnd(): boolean {
    const code = this.#code;
    const { language, profile, words, atoms, binds } = code;
    const keyword = this.#keyword;
    const isElse = words.alternatives.has(keyword);
    const isBranch = words.compounds.has(this.#owner) || language.continuations.has(keyword);
    if (language.definers.get(keyword) === "variable") {
      this.#take(atoms.length, "declarator", binds ?? "variable");
    } else if (isElse && !this.#isInfix && code.text(this.#index) === "if") this.#takeStatement();
    else if (!isBranch || (isElse && this.#isInfix && profile.bodyMark)) {
      this.#take(atoms.length, words.importers.has(code.head) ? "plain" : "expression");
    } else if (
      words.loops.has(keyword) && language.conditions.has(keyword) &&
      code.text(atoms.length - 2) === "(" && this.#index < atoms.length - 2
    ) {
      // Perl's `for my $a (@b) {…}`.
      this.#take(atoms.length - 2, "pattern");
      this.#take(atoms.length - 1, "argument").shaped("group");
      this.#take(atoms.length, "operand").withRole("body");
    } else return false;
    return true;
  }

  /** Reads a header, and any bodies in braces after it, up to the next keyword. */
  #readToKeyword(): void {
    const code = this.#code;
    const { texts, language, profile, words, atoms } = code;
    // SQL's `order by`, `insert into`.
    while (!words.compounds.size && /^(by|into|distinct|all)$/.test(code.text(this.#index))) {
      this.#take(this.#index + 1, "flat");
    }
    // MoonBit's `[for a in b => c]` has its element last.
    const arrow = words.loops.has(code.head)
      ? atoms.findIndex((at) => words.armArrows.has(texts[at]))
      : -1;
    const end = this.#nextKeyword();
    if (this.#index < arrow && arrow < end) {
      this.#take(arrow, "expression");
      this.#take(arrow + 1, "flat");
      this.#take(atoms.length, "expression");
      return;
    }
    const beforeMark = LOOP_MARKS.includes(code.text(end));
    const hasBraces = !profile.bodyMark && !beforeMark &&
      (!this.#isInfix || language.continuations.has(this.#keyword));
    const isBody = (index: number): boolean =>
      code.opens(atoms[index], "{") && !/^[=,]$/.test(texts[atoms[index] - 1]) &&
      (index === end - 1 || !!profile.spacedLists);
    let body = end;
    while (hasBraces && body > this.#index && isBody(body - 1)) body--;
    if (atoms.slice(this.#index, body).some((at) => texts[at] === ";")) {
      this.#take(body, words.loops.has(this.#owner) ? "loop" : "statement").shaped("statements");
    } else if (words.loops.has(this.#keyword)) this.#take(body, beforeMark ? "pattern" : "loop");
    else if (language.definers.has(this.#keyword)) this.#take(body, "plain");
    else this.#take(body, words.compounds.has(this.#owner) ? "condition" : "expression");
    while (this.#index < end) this.#takeBody();
  }

  /** The index of the next keyword that starts a clause. One that starts an operand does not. */
  #nextKeyword(): number {
    const { file, tokens, texts, language, language: { precedence }, words, atoms } = this.#code;
    for (let index = this.#index; index < atoms.length; index++) {
      const at = atoms[index];
      // Python's `in` is an operator, but for the first after a `for`.
      if (
        !file.isClauseWord(at) || (precedence.has(texts[at]) && !words.loops.has(this.#keyword))
      ) continue;
      const before = texts[at - 1];
      const followsOperator = precedence.has(before) && tokens.partner(at - 1) < 0 &&
        before !== "*" && !words.postfixes.has(before);
      const startsHeader = !language.isLoose && (index === this.#index || before === ";") &&
        !language.continuations.has(texts[at]);
      if (!followsOperator && !startsHeader) return index;
      // In `let a = if b {…} else {…}` the rest is one operand. In `if let a = b {…}` a body follows.
      if (language.isLoose || !words.compounds.has(this.#owner)) break;
    }
    return atoms.length;
  }
}
