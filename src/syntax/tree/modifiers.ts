// What leads a declaration without being needed for it.

import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import { type Part, part, type Reading, type Run } from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

interface Code extends Run {
  readonly file: ScannedFile;
}

/** Words whose parentheses belong to them. */
const WITH_ARGUMENTS = new Set(["pub", "__attribute__", "__declspec", "alignas", "_Alignas"]);
/** Keywords that start a type or an operand, and so modify nothing. */
const STARTERS = /^(typename|(__)?(decltype|typeof)(__)?|auto|operator|_|main|[A-Z].*|'.*)$/;
const CONTENTS: Partial<Record<Role, Reading>> = {
  namespace: "outermost",
  extension: "outermost",
  type: "member",
  enum: "variant",
};

/** How the statements in the body of such a definition are read. */
export function contentsOf({ file }: Code, role: Role | undefined): Reading {
  const isCode = file.language.style.runsTypeBodies && role !== "namespace";
  return (role && !isCode && CONTENTS[role]) || "statement";
}

/** The token after `@a.b(c)`, `#[a]` and `[[a]]`. */
export function afterAnnotations(code: Code): number {
  return leading(code, annotationEnd).at(-1)?.last ?? code.first;
}

/** Annotations, and keywords such as `pub(crate)`, `static`, `extern "C"` and `template <…>`. */
export function modifiersOf(code: Code): Part[] {
  return leading(code, (file, at) => annotationEnd(file, at) ?? modifierEnd(file, at));
}

export function afterModifiers(code: Code): number {
  return modifiersOf(code).at(-1)?.last ?? code.first;
}

function leading({ file, first, last }: Code, endOf: typeof annotationEnd): Part[] {
  const parts: Part[] = [];
  for (let at = first, end; (end = endOf(file, at)) !== undefined && end < last; at = end) {
    const hasParameters = file.language.words.generics.has(file.tokens.texts[at]) && end > at + 1;
    parts.push(
      (hasParameters ? part(at, end, "signature", "type") : part(at, end, "flat")).optional(),
    );
  }
  return parts;
}

function annotationEnd({ tokens, language }: ScannedFile, at: number): number | undefined {
  const { annotation, declarators } = language.profile;
  const [text, next] = [tokens.text(at), tokens.text(at + 1)];
  if (tokens.kinds[at] === Kind.attribute) return at + 1;
  if (text === "#" && next === "[") return tokens.skip(at + 1);
  // C++'s `[[a]]` and C#'s `[A]`.
  if (
    text === "[" && declarators && (next === "[" || tokens.kinds[tokens.skip(at)] === Kind.word)
  ) {
    return tokens.skip(at);
  }
  const isMarked = text === (annotation ?? (declarators && "@")) &&
    tokens.kinds[at + 1] === Kind.word;
  if (!isMarked || language.definers.has(next)) return undefined;
  do at += 2; while (tokens.text(at) === "." && tokens.kinds[at + 1] === Kind.word);
  return tokens.text(at) === "(" && !tokens.isSpaced(at) ? tokens.skip(at) : at;
}

function modifierEnd(file: ScannedFile, at: number): number | undefined {
  const { tokens, language: { keywords, types, definers, words } } = file;
  const [text, next] = [tokens.text(at), tokens.text(at + 1)];
  if (!keywords.has(text) && !WITH_ARGUMENTS.has(text)) return undefined;
  if (next === (words.generics.has(text) ? "<" : WITH_ARGUMENTS.has(text) && "(")) {
    return tokens.skip(at + 1);
  }
  if (text === "extern" && tokens.kinds[at + 1] === Kind.string) return at + 2;
  // In Rust's `const fn` the first definer is a modifier, and so is C's `typedef`.
  if (definers.has(text)) {
    return words.aliasers.has(text) || (definers.get(text) === "variable" && definers.has(next))
      ? at + 1
      : undefined;
  }
  const isOther = types.has(text) || words.constants.has(text) || STARTERS.test(text) ||
    file.isClauseWord(at) || file.blocks.has(at);
  const leads = tokens.kinds[at + 1] === Kind.word ||
    (/^(::|[~@#*[<])$/.test(next) && tokens.isSpaced(at + 1));
  return leads && !isOther ? at + 1 : undefined;
}
