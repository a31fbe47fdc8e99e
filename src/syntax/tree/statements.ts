import { COLON_LEVEL } from "../language.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import { awaitsArms, lineRunsOn, startsArm } from "./bodies.ts";

/** Symbols that may start a statement right after a block, even on its line. */
const STARTERS = new Set(["{", "!", "~", "#", "@", "++", "--"]);
/** Symbols that go on with a statement after its block, even on a new line. */
const FOLLOWERS = new Set([";", ",", ".", "=", "?", ":", "&&", "||", "|", "=>"]);
const AFTER_DECLARATOR = new Set([";", ",", "=", "["]);

/** Where the statement that starts at `first` ends, at `limit` at the latest. */
export function statementEnd(file: ParsedFile, first: number, limit: number): number {
  const { tokens, language } = file;
  const { texts, startsLine } = tokens;
  const { statements, directive, declarators } = language.profile;
  if (statements === "forms") return formEnd(file, first, limit);
  const isDirective = texts[first] === directive && texts[first + 1] !== "[";
  const indent = statements === "indentation" ? file.indentOf(first) : 0;
  let inBlock = false;
  let hasArms = false;
  let annotated = texts[first] === language.profile.annotation;
  let definesType = false;
  let inInitializers = false;
  for (let at = first, next: number;; at = next) {
    next = file.skip(at);
    if (next >= limit) return limit;
    if (isDirective) {
      if (startsLine[next]) return next;
      continue;
    }
    if (startsLine[next] && texts[next] === directive && texts[first] !== directive) return next;
    if (statements === "indentation" && startsLine[next]) {
      if (file.indentOf(next) > indent) inBlock ||= !lineRunsOn(file, next);
      else if (startsArm(file, first, next) && (hasArms ||= awaitsArms(file, next))) inBlock = true;
      else if (texts[next - 1] === "," && !inBlock && lineRunsOn(file, next)) continue;
      else if (annotated || continues(file, first, next)) inBlock = false;
      else return next;
      annotated &&= texts[next] === language.profile.annotation;
      continue;
    }
    if (inBlock || continues(file, first, next)) continue;
    if (texts[at] === ";" || texts[at] === ";;") return next;
    const isLabel = texts[at] === ":" && at === first + 1 && language.keywords.has(texts[first]);
    if (isLabel && declarators) return next;
    const role = language.definers.get(texts[at]);
    if (role === "type" || role === "enum") definesType = true;
    inInitializers ||= texts[at] === ":" && texts[at - 1] === ")" && !!declarators;
    if (texts[at] === "{" && tokens.opens(at) && statements !== "indentation") {
      // Neither `A() : b{1}` nor `requires (T a) {…}` has reached its body.
      if (inInitializers && tokens.isName(at - 1)) continue;
      const lead = texts[at - 1] === ")" ? tokens.partners[at - 1] - 1 : at - 1;
      if (texts[lead] === "requires" && /^(requires|&&|\|\|)$/.test(texts[lead - 1])) continue;
      if (endsAfterBlock(file, at, next, definesType)) return next;
    } else if (startsLine[next] && statements !== "semicolon") {
      if (!annotated && !lineGoesOn(file, next)) return next;
      annotated &&= texts[next] === language.profile.annotation;
    }
  }
}

function continues(file: ParsedFile, first: number, next: number): boolean {
  const { texts, startsLine } = file.tokens;
  if (texts[next] === "while" && texts[first] === "do" && !file.blocks.has(first)) return true;
  // A `begin` on a line of its own belongs to the header above it, if that is still open.
  if (file.blocks.has(next) && file.language.terminators.has(texts[next - 1])) return false;
  if (file.blocks.has(next) && texts[next - 1] === "=") return true;
  if (!file.language.continuations.has(texts[next])) return false;
  return file.language.profile.statements !== "indentation" || !startsLine[next] ||
    file.indentOf(next) >= file.indentOf(first);
}

function endsAfterBlock(
  file: ParsedFile,
  open: number,
  next: number,
  definesType: boolean,
): boolean {
  const { kinds, texts, startsLine } = file.tokens;
  const { statements, declarators } = file.language.profile;
  if (FOLLOWERS.has(texts[next]) || (definesType && texts[next] === "__attribute__")) return false;
  if (declarators && definesType && texts[open - 1] !== ")" && file.tokens.isName(next)) {
    return !AFTER_DECLARATOR.has(texts[next + 1]);
  }
  if (startsLine[next]) return true;
  // A value follows its type, as in `struct{ a int }{1}`.
  if (statements === "newline" && texts[next] === "{" && !file.tokens.isSpaced(next)) return false;
  if (statements === "lines" || file.language.precedence.has(texts[next])) return false;
  // A subscript, as in `$h{key}`, is no block.
  if (/^[$@%]|^->$/.test(texts[open - 1] ?? "")) return false;
  return kinds[next] === Kind.word || STARTERS.has(texts[next]);
}

function lineGoesOn(file: ParsedFile, next: number): boolean {
  const { kinds, texts, partners } = file.tokens;
  const last = next - 1;
  if (file.language.profile.statements === "lines") return texts[next] === "{";
  if (kinds[last] === Kind.attribute) return true;
  if (kinds[last] === Kind.line) return kinds[next] === Kind.line;
  if (texts[last] === "," || texts[last] === "." || texts[last] === "->") return true;
  const level = file.language.precedence.get(texts[last]);
  // `T?` and `case 1:` end their lines; in a conditional the next line's `:` says otherwise.
  return level !== undefined && level !== COLON_LEVEL && partners[last] < 0 && texts[last] !== "*";
}

/** A form takes in the marks before it, as in `'(a b)`; an attribute takes in its value. */
function formEnd(file: ParsedFile, first: number, limit: number): number {
  const { tokens } = file;
  let end = tokens.skip(first);
  while (end < limit && tokens.kinds[end - 1] === Kind.symbol && !tokens.isSpaced(end)) {
    end = tokens.skip(end);
  }
  return end;
}
