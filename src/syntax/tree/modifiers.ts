// What leads a declaration without being needed for it.

import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import { isClauseWord } from "./operators.ts";
import type { Part, Reading } from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** Words whose parentheses belong to them. */
const WITH_ARGUMENTS = new Set(["pub", "__attribute__", "__declspec", "alignas", "_Alignas"]);
/** Keywords that start a type or an operand, and so modify nothing. */
const STARTERS = /^(typename|(__)?(decltype|typeof)(__)?|auto|operator|_|main|[A-Z].*|'.*)$/;

/** How the statements in the body of such a definition are read. */
export function contentsOf({ language }: ScannedFile, role: Role | undefined): Reading {
  if (role === "namespace") return "outermost";
  if (language.style.runsTypeBodies) return "statement";
  return role === "enum"
    ? "variant"
    : role === "type"
    ? "member"
    : role === "extension"
    ? "outermost"
    : "statement";
}

/** The annotations from a token on: `@a.b(c)`, `#[a]`, `[[a]]`. */
export function annotationsOf(file: ScannedFile, first: number, limit: number): Part[] {
  return leading(first, limit, (at) => annotationEnd(file, at));
}

/** The same with the keywords among them: `pub(crate)`, `static`, `extern "C"`, `template <…>`. */
export function modifiersOf(file: ScannedFile, first: number, limit: number): Part[] {
  return leading(first, limit, (at) => annotationEnd(file, at) ?? modifierEnd(file, at))
    .map((part) =>
      file.language.words.generics.has(file.tokens.texts[part.first]) && part.last > part.first + 1
        ? { ...part, reading: "signature", binds: "type" }
        : part
    );
}

function leading(first: number, limit: number, endOf: (at: number) => number | undefined): Part[] {
  const parts: Part[] = [];
  for (let at = first, last; (last = endOf(at)) !== undefined && last < limit; at = last) {
    parts.push({ first: at, last, reading: "plain operand", lead: at });
  }
  return parts;
}

function annotationEnd({ tokens, language }: ScannedFile, at: number): number | undefined {
  const { annotation, declarators } = language.profile;
  const text = tokens.text(at);
  if (tokens.kinds[at] === Kind.attribute) return at + 1;
  if (text === "#" && tokens.text(at + 1) === "[") return tokens.skip(at + 1);
  if (
    text === "[" && declarators && tokens.startsLine[tokens.skip(at)] !== undefined &&
    (tokens.text(at + 1) === "[" ||
      tokens.kinds[tokens.skip(at)] === Kind.word && !language.definers.has("typedef"))
  ) {
    return tokens.skip(at);
  }
  if (
    text !== (annotation ?? (declarators ? "@" : undefined)) ||
    language.definers.has(tokens.text(at + 1))
  ) return undefined;
  if (tokens.kinds[at + 1] !== Kind.word) return undefined;
  do at += 2; while (tokens.text(at) === "." && tokens.kinds[at + 1] === Kind.word);
  return tokens.text(at) === "(" && !tokens.isSpaced(at) ? tokens.skip(at) : at;
}

function modifierEnd(file: ScannedFile, at: number): number | undefined {
  const { tokens, language, language: { words } } = file;
  const text = tokens.text(at);
  const next = tokens.text(at + 1);
  if ((WITH_ARGUMENTS.has(text) && next === "(") || (words.generics.has(text) && next === "<")) {
    return tokens.skip(at + 1);
  }
  if (text === "extern" && tokens.kinds[at + 1] === Kind.string) return at + 2;
  // In Rust's `const fn` the first definer is a modifier.
  const isDefiner = language.definers.has(text) && !words.aliasers.has(text) &&
    !(language.definers.get(text) === "variable" && language.definers.has(next));
  const isModifier = language.keywords.has(text) && !language.types.has(text) && !isDefiner &&
    (!isClauseWord(file, at) || language.definers.has(next) && language.definers.has(text)) &&
    !words.constants.has(text) && !STARTERS.test(text) && !file.blocks.has(at);
  const leadsWord = tokens.kinds[at + 1] === Kind.word ||
    /^(::|[~@#*[<])$/.test(next) && tokens.isSpaced(at + 1);
  return isModifier && leadsWord ? at + 1 : undefined;
}
