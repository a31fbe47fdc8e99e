import { COLON_LEVEL } from "../language.ts";
import { Kind } from "../scan/scanner.ts";
import { awaitsArms, endsHeader, startsArm } from "./bodies.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** Symbols that may start a statement right after a block, even on its line. */
const STARTERS = new Set(["{", "!", "~", "#", "@", "++", "--"]);
/** Symbols that go on with a statement after its block, even on a new line. */
const FOLLOWERS = new Set([";", ",", ".", "=", "?", ":", "&&", "||", "|", "=>"]);
const LONGEST_GUARD = 100;
const AFTER_DECLARATOR = new Set([";", ",", "=", "["]);
/** Keywords whose header may hold `;` with no parentheses around it: `for a; b; c {`. */
const HEADS_WITH_STATEMENTS = new Set(["if", "for", "switch"]);

/** Where the statement that starts at `first` ends, at `limit` at the latest. */
export function statementEnd(file: ScannedFile, first: number, limit: number): number {
  const { tokens, language } = file;
  const { texts, startsLine } = tokens;
  const { statements, declarators, annotation, isApproximate } = language.profile;
  if (statements === "forms") return formEnd(file, first, limit);
  const ownEnd = directiveEnd(file, first, limit) ?? labelEnd(file, first, limit) ??
    macroEnd(file, first, limit);
  if (ownEnd) return ownEnd;
  const indent = statements === "indentation" ? tokens.indentOf(first) : 0;
  let inBlock = false;
  let hasArms = false;
  let isArm = false;
  let annotated = texts[first] === annotation;
  let definesType = false;
  let inInitializers = false;
  /** After `=` or `return`, a brace is part of a value, and only a `;` ends the statement. */
  let inValue = false;
  let openConditionals = 0;
  for (let at = first, next: number;; at = next) {
    const text = texts[at];
    const body = inBlock ? undefined : bodyAfterHeader(file, at, limit);
    next = body ?? file.skip(at);
    if (next >= limit) return limit;
    if (startsLine[next] && file.isDirective(next) && !file.isDirective(first)) return next;
    if (statements === "indentation" && startsLine[next]) {
      if (tokens.indentOf(next) > indent) inBlock ||= !tokens.lineRunsOn(next);
      else if (startsArm(tokens, first, next) && (hasArms ||= awaitsArms(tokens, next))) {
        inBlock = true;
      } else if (texts[next - 1] === "," && !inBlock && tokens.lineRunsOn(next)) continue;
      else if (annotated || continues(file, first, next)) inBlock = false;
      else return next;
      annotated &&= texts[next] === annotation;
      continue;
    }
    inBlock ||= endsHeader(tokens, first, at);
    if (body || inBlock || continues(file, first, next)) continue;
    if (text === ";" || text === ";;" || (text === "," && isArm)) return next;
    const role = language.definers.get(text);
    definesType ||= role === "type" || role === "enum";
    isArm ||= statements === "semicolon" && language.words.armArrows.has(text);
    inInitializers ||= text === ":" && !!declarators && /^(\)|noexcept)$/.test(texts[at - 1]);
    inValue ||= statements === "semicolon" && !isApproximate && !isArm &&
      startsValue(file, first, at);
    if (text === "?" && tokens.isSpaced(at)) openConditionals++;
    if (text === "{" && tokens.opens(at) && statements !== "indentation") {
      // Neither `A() : b{1}` nor `requires (T a) {…}` has reached its body.
      if (inValue || (inInitializers && (tokens.isName(at - 1) || texts[at - 1] === ">"))) continue;
      const lead = texts[at - 1] === ")" ? tokens.partners[at - 1] - 1 : at - 1;
      if (texts[lead] === "requires" && /^(requires|&&|\|\|)$/.test(texts[lead - 1])) continue;
      if (endsAfterBlock(file, at, next, definesType)) return next;
    } else if (startsLine[next] && statements !== "semicolon") {
      const inConditional = openConditionals > 0 && (text === "?" || text === ":");
      if (!annotated && !inConditional && !lineGoesOn(file, first, next)) return next;
      annotated &&= texts[next] === annotation;
    }
  }
}

function directiveEnd(file: ScannedFile, first: number, limit: number): number | undefined {
  const { texts, startsLine } = file.tokens;
  // Rust's `#![a]` is about what holds it, and not about the next statement.
  if (texts[first] === "#" && texts[first + 1] === "!" && texts[first + 2] === "[") {
    return file.skip(first + 2);
  }
  // A learnt `#if … #endif` is a block, and needs no `;` either.
  if (texts[first][0] === file.language.profile.directive && file.blocks.has(first)) {
    return file.skip(first);
  }
  if (!file.isDirective(first) || texts[first + 1] === "[") {
    return undefined;
  }
  let end = file.skip(first);
  while (end < limit && !startsLine[end]) end = file.skip(end);
  return end;
}

/** In C, a call that a new line and a word follow is that of a macro, which needs no `;`. */
function macroEnd(
  { tokens, language }: ScannedFile,
  first: number,
  limit: number,
): number | undefined {
  const end = tokens.skip(first + 1);
  const isCall = language.words.aliasers.size > 0 && tokens.isName(first) &&
    tokens.text(first + 1) === "(";
  const startsNext = tokens.kinds[end] === Kind.word && tokens.startsLine[end] &&
    !/^(const|noexcept|try)$/.test(tokens.texts[end]);
  return isCall && startsNext && end < limit ? end : undefined;
}

/** A label is a statement of its own: `case 1:`, `public:`, `retry:`. */
function labelEnd(file: ScannedFile, first: number, limit: number): number | undefined {
  const { tokens: { texts, kinds }, language } = file;
  // A guess that the language is like C does not rule out `a: T`.
  const mayBeLabel = language.isLoose
    ? language.keywords.has(texts[first])
    : kinds[first] === Kind.word;
  if (language.profile.declarators && mayBeLabel && texts[first + 1] === ":") {
    return Math.min(first + 2, limit);
  }
  const isLabel = language.words.labels.has(texts[first]) && language.keywords.has(texts[first]);
  if (!isLabel || language.style.hasIndentedBlocks) return undefined;
  for (let at = first + 1; at < limit; at = file.skip(at)) {
    if (texts[at] === ":") return at + 1;
    const isOver = /^(;|->|=>|case)$/.test(texts[at]) || texts[first] === "default";
    if (isOver) return undefined;
  }
}

/** For a keyword whose header has no parentheses, the brace of its body. */
function bodyAfterHeader(file: ScannedFile, keyword: number, limit: number): number | undefined {
  const { tokens, tokens: { texts, startsLine }, language } = file;
  const word = texts[keyword];
  const { statements, isApproximate } = language.profile;
  if (!HEADS_WITH_STATEMENTS.has(word) || !language.clauses.has(word)) return undefined;
  if (language.conditions.has(word) || statements === "indentation" || isApproximate) {
    return undefined;
  }
  let mayGoOn = word === "for";
  for (let at = keyword + 1; at < limit; at = file.skip(at)) {
    const text = texts[at];
    if (text === "{") {
      // A literal in the header is followed by more of it: `for _, a := range []T{…} {`.
      const after = tokens.skip(at);
      const goesOn = /^(in|=|\.|[=!]=)$/.test(texts[after]) ||
        (texts[after] === ";" && mayGoOn) ||
        (/^[({]$/.test(texts[after]) && statements === "newline");
      if (!goesOn || startsLine[after]) return at;
    } else if (HEADS_WITH_STATEMENTS.has(text) || /^(=>|match)$/.test(text)) return undefined;
    else if (text === ";" && statements === "semicolon") return undefined;
    mayGoOn = text === ":=" || (mayGoOn && text !== ";" && text !== "in" && text !== "range");
  }
}

function startsValue(
  { tokens: { texts }, language }: ScannedFile,
  first: number,
  at: number,
): boolean {
  if (at === first) return language.words.returns.has(texts[at]);
  return texts[at] === "=" && texts[at - 1] !== "operator" && texts[first + 1] !== "let" &&
    !language.words.compounds.has(texts[first]);
}

function continues(file: ScannedFile, first: number, next: number): boolean {
  const { texts, startsLine } = file.tokens;
  if (texts[next] === "while" && texts[first] === "do" && !file.blocks.has(first)) {
    return texts[next - 1] === "}" ||
      file.tokens.text(file.tokens.partner(next - 2) - 1) !== "while";
  }
  // A `begin` on a line of its own belongs to the header above it, if that is still open.
  if (file.blocks.has(next) && file.language.terminators.has(texts[next - 1])) return false;
  if (file.blocks.has(next) && texts[next - 1] === "=") return true;
  if (
    !file.language.continuations.has(texts[next]) ||
    file.language.words.armArrows.has(texts[next + 1])
  ) return false;
  // JavaScript's `from` is also a name.
  if (file.language.words.importers.has(texts[next])) {
    return file.tokens.kinds[next + 1] === Kind.string;
  }
  return file.language.profile.statements !== "indentation" || !startsLine[next] ||
    file.indentOf(next) >= file.indentOf(first);
}

function endsAfterBlock(
  file: ScannedFile,
  open: number,
  next: number,
  definesType: boolean,
): boolean {
  const { kinds, texts, startsLine } = file.tokens;
  const { statements, declarators } = file.language.profile;
  if (file.language.hasOnlyRules) return texts[next] !== ";";
  // Without a profile, a line that is indented no further starts anew: `a {}⏎.b {}`.
  if (file.language.isLoose && texts[next] === "." && file.indentOf(next) === 0) return true;
  if (FOLLOWERS.has(texts[next]) || (definesType && texts[next] === "__attribute__")) return false;
  if (declarators && definesType && texts[open - 1] !== ")" && file.tokens.isName(next)) {
    return !AFTER_DECLARATOR.has(texts[next + 1]);
  }
  // The braces were a pattern, and a guard follows: `A { b } if b => c`.
  if (texts[next] === "if" && file.language.words.armArrows.size && !startsLine[next]) {
    const end = file.tokens.atoms(next, Math.min(next + LONGEST_GUARD, texts.length)).find((at) =>
      /^([{;]|=>)$/.test(texts[at])
    );
    if (end && texts[end] === "=>") return false;
  }
  if (startsLine[next] || (definesType && !declarators && statements === "semicolon")) return true;
  // The braces were a type: `struct{ a int }{1}`, `f(): { a: T } {…}`.
  if (statements === "newline" && texts[next] === "{") return false;
  if (statements === "lines" || file.language.precedence.has(texts[next])) return false;
  // A subscript, as in `$h{key}`, is no block.
  if (/^[$@%]|^->$/.test(texts[open - 1] ?? "")) return false;
  // Nor is that of `$h{a}{b}++`, and the block of `map {…} @rows` is only an argument.
  if (file.language.hasListOperators) {
    const isArgument = file.tokens.isName(open - 1) && !file.language.definers.has(texts[open - 2]);
    if (isArgument || /^[\]}]$/.test(texts[open - 1])) return false;
  }
  return kinds[next] === Kind.word || STARTERS.has(texts[next]);
}

function lineGoesOn(file: ScannedFile, first: number, next: number): boolean {
  const { tokens, language } = file;
  const { kinds, texts, partners } = tokens;
  const last = next - 1;
  if (language.profile.statements === "lines") return texts[next] === "{";
  if (kinds[last] === Kind.attribute) return true;
  if (kinds[last] === Kind.line) return kinds[next] === Kind.line;
  if (texts[last] === "," || texts[last] === "." || texts[last] === "->") return true;
  if (language.words.compounds.has(texts[last]) && file.isClauseWord(last)) return true;
  if (language.conditions.size) {
    // A header awaits its body, on the next line or in braces that start it.
    const keyword = texts[last] === ")" ? partners[last] - 1 : -1;
    const endsLoop = texts[keyword] === "while" && texts[first] === "do";
    if (language.conditions.has(texts[keyword]) && file.isClauseWord(keyword) && !endsLoop) {
      return true;
    }
    if (texts[next] === "{" || language.heritage.has(texts[next])) return true;
  }
  const level = language.precedence.get(texts[last]);
  // `T?`, `case 1:` and `import a.*` end their lines.
  return level !== undefined && level !== COLON_LEVEL && partners[last] < 0 &&
    (texts[last] !== "*" || (tokens.isSpaced(last) && tokens.endsOperand(last - 1)));
}

/** A form takes in the marks before it, as in `'(a b)`; an attribute takes in its value. */
function formEnd({ tokens }: ScannedFile, first: number, limit: number): number {
  let end = tokens.skip(first);
  while (end < limit && tokens.kinds[end - 1] === Kind.symbol && !tokens.isSpaced(end)) {
    end = tokens.skip(end);
  }
  return end;
}
