// A function, type or namespace, from its modifiers to its body. `binds` says which it is:
// `binding` for a function literal, and `member` for a method that no keyword leads.

import { specifiers } from "./declarators.ts";
import type { Fragment, Reader } from "./fragment.ts";
import { contentsOf, modifiersOf } from "./modifiers.ts";
import { opensBody } from "./operators.ts";
import { type Part, part, phrase, type Reading, type Split } from "./parts.ts";

export const readSignature: Reader = (code) => {
  const { tokens, words, marks, atoms, first, last, binds } = code;
  const beforeArrow = binds === "binding" && words.lambdaArrows.has(tokens.text(last));
  // The parameter of `a => b` and `async a => b` has no parentheses.
  if (beforeArrow && atoms.length <= 2 && tokens.mayBeName(code.lastAtom)) {
    marks.bind(code.lastAtom, "binding");
  }
  if (atoms.length === 1) {
    if (!tokens.opens(first)) return code.as("plain");
    return code.head === "{" ? code.body(first) : code.list(first, "declarator", "binding");
  }
  // C# gives a body as `=> a`.
  const equals = (code.profile.declarators ? code.infix("=>") : undefined) ?? code.infix("=");
  if (equals === undefined) return new Signature(code, beforeArrow).split();
  const isAlias = binds === "type" && !code.has("concept") &&
    !atoms.some((at) => at < equals && code.opens(at, "{"));
  return code.withOptional(equals, "signature", isAlias ? "type" : "expression");
};

/** Reads the atoms of a signature from left to right. */
class Signature {
  readonly #code: Fragment;
  readonly #parts: Part[];
  readonly #isFunction: boolean;
  /** Tokens. The name of one that has none is -1, and its body is `undefined`. */
  readonly #name: number;
  readonly #body: number | undefined;
  #hasParameters = false;

  constructor(code: Fragment, beforeArrow: boolean) {
    const { marks, binds } = code;
    this.#code = code;
    this.#parts = modifiersOf(code);
    this.#isFunction = /^(function|binding|member|extension)$/.test(binds ?? "");
    const rest = code.atoms.filter((at) => at >= this.#next);
    const bodies = beforeArrow ? [] : rest.filter((at) => opensBody(code, at));
    this.#body = bodies.at(this.#isFunction ? -1 : 0);
    const isName = (at: number) =>
      marks.roleOf(at) || code.opens(at, "(") && marks.roleOf(at + 1) === "function";
    this.#name = rest.find(isName) ?? unboundName(code, rest) ?? -1;
  }

  /** The first token that is in no part yet. */
  get #next(): number {
    return this.#parts.at(-1)?.last ?? this.#code.first;
  }

  split(): Split {
    const { tokens, profile, last, binds } = this.#code;
    if (profile.declarators && binds === "function" && this.#name >= 0) {
      this.#parts.push(...specifiers(this.#code, this.#next, this.#name));
    }
    while (this.#next < last) {
      const at = this.#next;
      if (at === this.#body) this.#parts.push(this.#code.body(at, this.#contents()));
      else if (this.#startsBareType(at)) this.#addType(at, "type");
      else if (tokens.opens(at) && at !== this.#name) this.#parts.push(this.#list(at));
      else this.#addWord(at);
    }
    return { ...phrase(this.#parts), isScope: binds === "binding" && this.#body !== undefined };
  }

  #contents(): Reading {
    const { language, texts, atoms, head, binds } = this.#code;
    // A class literal and a variant with fields hold members, as a type does.
    const isVariant = binds === "enum" && !atoms.some((at) => language.definers.has(texts[at]));
    if (isVariant || (binds === "binding" && head === "class")) return "member";
    return binds === "extension" && this.#hasParameters
      ? "statement"
      : contentsOf(this.#code, binds);
  }

  /** Go and Zig put no mark before a result, nor Go before what a type stands for. */
  #startsBareType(at: number): boolean {
    const { tokens, texts, profile, binds } = this.#code;
    if (this.#hasParameters) {
      const previous = this.#parts[this.#parts.length - 1];
      return !!profile.unusedIsError && previous.shape === "group" && texts[at] !== "(";
    }
    const isGeneric = at === this.#name + 1 && texts[at] === "[" && !tokens.isSpaced(at);
    return !!profile.typesFollow && binds === "type" && at > this.#name && !isGeneric;
  }

  /** Adds all from this token up to the body, or up to the next keyword that leads something. */
  #addType(first: number, reading: Reading): Part {
    const { file, texts, language, words, last } = this.#code;
    let end = first;
    while (
      end < last && end !== this.#body && !language.heritage.has(texts[end]) &&
      !words.typeEnders.has(texts[end])
    ) {
      end = file.skip(end);
    }
    const type = part(first, end, reading);
    this.#parts.push(this.#hasParameters ? type.optional() : type);
    return type;
  }

  #addWord(at: number): void {
    const code = this.#code;
    const { tokens, texts, language, profile, words, marks, binds } = code;
    const text = texts[at];
    // MoonBit's `impl A for B with f(…) {…}` defines one method.
    const isMethod = binds === "extension" && /^(with|fn)$/.test(texts[at - 1]) &&
      texts[at + 1] === "(";
    if (isMethod && tokens.isName(at)) marks.bind(at, "function");
    const leadsResult = text === "->" || words.typeEnders.has(text) ||
      (text === ":" && !profile.declarators && (this.#isFunction || !language.heritage.has(text)));
    if (at > this.#name && (leadsResult || language.heritage.has(text))) {
      // The list after a constructor's `:` initializes members.
      const holdsValues = !leadsResult &&
        ((text === ":" && this.#isFunction) || !profile.minimalTypes);
      this.#parts.push(code.atom(at));
      this.#addType(at + 1, holdsValues ? "expression" : "type").optional(at).shaped(
        leadsResult ? undefined : "commas",
      );
    } else if (
      (this.#hasParameters && language.keywords.has(text)) ||
      (at > (this.#body ?? Infinity) && !profile.declarators)
    ) {
      // `const`, `noexcept(…)`, `derive(…)`.
      const hasList = at + 1 < code.last && code.opens(at + 1, "(");
      this.#parts.push(part(at, code.file.skip(hasList ? at + 1 : at), "flat").optional());
    } else {
      // In `class API A {…}` a macro stands before the name.
      const isMacro = binds === "type" && at + 1 === this.#name && tokens.isName(at);
      this.#parts.push(isMacro ? code.atom(at).optional() : code.atom(at));
    }
  }

  #list(open: number): Part {
    const code = this.#code;
    const { texts, profile, binds } = code;
    const bracket = texts[open];
    // In C and JavaScript square brackets hold a size, a capture or a computed name.
    if (bracket === "<" || (bracket === "[" && !profile.declarators && !profile.elements)) {
      return this.#generics(open);
    }
    if (bracket === "{") return code.list(open, "member");
    if (bracket === "[") return code.list(open, "argument");
    const isFirst = !this.#hasParameters &&
      !(texts[open - 1] === "operator" && texts[open + 2] === "(");
    this.#hasParameters ||= isFirst && open > this.#name;
    if (!this.#isFunction) {
      const holdsValues = !isFirst || profile.bodyMark || (binds === "enum" && profile.declarators);
      return (holdsValues ? code.list(open, "argument") : code.list(open, "declarator", "member"))
        .optional();
    }
    if (!isFirst && !profile.typesFollow) return code.list(open, "plain");
    const list = code.list(open, "declarator", binds === "binding" ? binds : "parameter");
    // Go's receiver, and its results.
    return open < this.#name || !isFirst ? list.optional() : list;
  }

  /** Type parameters, or the type arguments in `impl A<T>` and `struct A<int>`. */
  #generics(open: number): Part {
    const { texts, language, words, binds } = this.#code;
    const declares = language.definers.has(texts[open - 1]) || this.#name < 0 ||
      (open === this.#name + 1 && binds !== "extension" && !words.generics.size);
    const role = binds === "binding" ? binds : "type-parameter";
    return (declares ? this.#code.list(open, "declarator", role) : this.#code.list(open, "type"))
      .optional();
  }
}

/** The name of a constructor or an operator, which uses a name and so defines none. */
function unboundName(
  { texts, profile, binds }: Fragment,
  atoms: readonly number[],
): number | undefined {
  if (!profile.declarators || binds !== "function") return undefined;
  const list = atoms.findIndex((at) => texts[at] === "(" && !/decltype/.test(texts[at - 1]));
  return atoms.find((at) => texts[at] === "operator") ?? atoms[list - 1];
}
