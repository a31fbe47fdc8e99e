import { isSpace } from "../../source/byte_string.ts";
import type { Language } from "../language.ts";
import type { Literal, Quote } from "../profile.ts";
import { Elements } from "./elements.ts";

export const Kind = {
  space: 0,
  comment: 1,
  word: 2,
  number: 3,
  string: 4,
  /** A string that runs to the end of its line. */
  line: 5,
  attribute: 6,
  symbol: 7,
  open: 8,
  close: 9,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

export interface Range {
  readonly start: number;
  readonly end: number;
}

export type Emit = (kind: Kind, start: number, end: number) => void;

export const BYTE_ORDER_MARK = "\xef\xbb\xbf";
const STEP_BYTES = 2 ** 20;
const BACKSLASH = 92;
const NEWLINE = 10;
const REST_OF_LINE = /[^\r\n]*/y;
const NUMBER_TAIL = /(?:\.(?![.A-Za-z_])\w*)?(?:(?<=[0-9.][eEpP])[-+]\d\w*)?/y;

/**
 * Cuts a byte string into tokens that concatenate back to it, whatever it holds. A quote or a
 * comment that never closes is an ordinary symbol, so that what follows it stays reducible.
 */
export function scan(text: string, language: Language, emit: Emit): void {
  Array.from(scanInSteps(text, language, emit));
}

/** The same, with a pause after each megabyte. */
export function* scanInSteps(text: string, language: Language, emit: Emit): Generator<void> {
  const scanner = new Scanner(text, language);
  let at = 0;
  if (text.startsWith(BYTE_ORDER_MARK)) emit(Kind.comment, 0, at = BYTE_ORDER_MARK.length);
  while (at < text.length) {
    at = scanner.emitTokens(at, Math.min(text.length, at + STEP_BYTES), emit);
    if (at < text.length) yield;
  }
}

/** A way to read a token. It gives the token's end, or 0 if the text there is something else. */
type Rule = (at: number) => number;

class Scanner {
  kind: Kind = Kind.space;
  readonly #text: string;
  readonly #language: Language;
  /** By first byte. */
  readonly #rules: (Rule[] | undefined)[] = new Array(256).fill(undefined);
  /** How far each opening is known to have no closing; this keeps bad input linear. */
  readonly #unclosedUntil = new Map<string, number>();
  readonly #elements: Elements | undefined;
  #inTag = false;

  constructor(text: string, language: Language) {
    this.#text = text;
    this.#language = language;
    this.#elements = language.profile.elements ? new Elements(text) : undefined;
    const { literals = [], blockComment, quotes = [] } = language.profile;
    for (const literal of literals) {
      for (const first of literal.starts) this.#add(first, (at) => this.#literal(at, literal));
    }
    if (blockComment) this.#add(blockComment[0], (at) => this.#blockComment(at, ...blockComment));
    for (const opening of language.lineComments) this.#add(opening, (at) => this.#lineComment(at));
    for (const quote of quotes) this.#add(quote.open, (at) => this.#string(at, quote));
    if (language.profile.statements === "markup") {
      for (const opening of ["</", "<!", "<?", "<"]) {
        this.#add(opening, (at) => this.#tagEdge(at + opening.length, Kind.open));
      }
      for (const closing of ["/>", "?>", ">"]) {
        this.#add(closing, (at) => this.#tagEdge(at + closing.length, Kind.close));
      }
    } else {
      for (const symbol of language.symbols) {
        if (language.isWordByte(symbol.charCodeAt(0))) continue;
        this.#add(symbol, (at) => this.#found(Kind.symbol, at + symbol.length));
      }
    }
  }

  /** Emits the tokens that start from `at` up to `limit`, and gives the end of the last. */
  emitTokens(at: number, limit: number, emit: Emit): number {
    while (at < limit) {
      const end = this.token(at);
      emit(this.kind, at, end);
      at = end;
    }
    return at;
  }

  /** Reads the token at `at`: gives its end and sets `kind`. */
  token(at: number): number {
    const text = this.#text;
    const byte = text.charCodeAt(at);
    const markup = this.#elements?.token(at);
    if (markup) return this.#found(Kind[markup.kind], markup.end);
    const special = this.#special(at);
    if (special) return special;
    let end = at + 1;
    if (isSpace(byte)) {
      while (end < text.length && isSpace(text.charCodeAt(end))) end++;
      return this.#found(Kind.space, end);
    }
    if (this.#language.isWordByte(byte)) return this.#word(at);
    if (byte === 40 || byte === 91 || byte === 123) return this.#found(Kind.open, end);
    if (byte === 41 || byte === 93 || byte === 125) return this.#found(Kind.close, end);
    return this.#found(Kind.symbol, end);
  }

  #add(opening: string, rule: Rule): void {
    (this.#rules[opening.charCodeAt(0)] ??= []).push(
      opening.length === 1 ? rule : (at) => this.#text.startsWith(opening, at) ? rule(at) : 0,
    );
  }

  #special(at: number): number {
    const rules = this.#rules[this.#text.charCodeAt(at)];
    if (rules === undefined) return 0;
    for (const rule of rules) {
      const end = rule(at);
      if (end) return end;
    }
    return 0;
  }

  #found(kind: Kind, end: number): number {
    this.kind = kind;
    return end;
  }

  #word(at: number): number {
    const text = this.#text;
    let end = at + 1;
    while (end < text.length && this.#language.isWordByte(text.charCodeAt(end))) end++;
    const first = text.charCodeAt(at);
    const next = text.charCodeAt(end);
    if (first >= 48 && first <= 57) {
      // In `t.0.1` the digits are fields, not a fraction.
      if ((next === 46 || next === 45 || next === 43) && text[at - 1] !== ".") {
        NUMBER_TAIL.lastIndex = end;
        NUMBER_TAIL.test(text);
        end = NUMBER_TAIL.lastIndex;
        if (text[end - 1] === "." && this.#language.terminators.has(".")) end--;
      }
      return this.#found(Kind.number, end);
    }
    if ((next === 34 || next === 39) && this.#language.stringPrefixes.has(text.slice(at, end))) {
      const stringEnd = this.#special(end);
      if (stringEnd) return stringEnd;
    }
    return this.#found(Kind.word, end);
  }

  #literal(at: number, { pattern, kind }: Literal): number {
    pattern.lastIndex = at;
    const matches = pattern.test(this.#text) && pattern.lastIndex > at;
    return matches ? this.#found(Kind[kind], pattern.lastIndex) : 0;
  }

  #lineComment(at: number): number {
    REST_OF_LINE.lastIndex = at;
    REST_OF_LINE.test(this.#text);
    return this.#found(Kind.comment, REST_OF_LINE.lastIndex);
  }

  #blockComment(at: number, open: string, close: string, nests = false): number {
    if (this.#unclosedUntil.has(open)) return 0;
    const text = this.#text;
    for (let end = at + open.length, depth = 1; end < text.length;) {
      if (text.startsWith(close, end)) {
        end += close.length;
        if (--depth === 0) return this.#found(Kind.comment, end);
      } else if (nests && text.startsWith(open, end)) {
        end += open.length;
        depth++;
      } else end++;
    }
    this.#unclosedUntil.set(open, text.length);
    return 0;
  }

  #string(at: number, quote: Quote): number {
    if (this.#language.profile.statements === "markup" && !this.#inTag) return 0;
    if (at < (this.#unclosedUntil.get(quote.open) ?? 0)) return 0;
    const text = this.#text;
    const close = quote.close ?? quote.open;
    // A bare `$` or `{` is too often plain text to be trusted with hiding a quote.
    const isMarked = !!quote.onlyWithPrefix && quote.interpolation === "{" &&
      /\w{0,2}$/.exec(text.slice(Math.max(0, at - 2), at))![0].toLowerCase().includes(
        quote.onlyWithPrefix,
      );
    const interpolation = quote.interpolation?.length === 2 || isMarked
      ? quote.interpolation
      : undefined;
    let end = at + quote.open.length;
    while (end < text.length) {
      const byte = text.charCodeAt(end);
      if (byte === NEWLINE && !quote.multiline) break;
      if (text.startsWith(close, end)) {
        end += close.length;
        if (!quote.doubled || !text.startsWith(close, end)) return this.#found(Kind.string, end);
        end += close.length;
      } else if (isMarked && text.startsWith("{{", end)) end += 2;
      else if (interpolation && text.startsWith(interpolation, end)) {
        end = interpolationEnd(text, end + interpolation.length, quote.multiline);
      } else if (byte === BACKSLASH && !quote.raw) {
        end += text.startsWith("\r\n", end + 1) ? 3 : 2;
      } else end++;
    }
    this.#unclosedUntil.set(quote.open, end);
    return 0;
  }

  #tagEdge(end: number, kind: Kind): number {
    const opens = kind === Kind.open;
    if (opens && !this.#language.isWordByte(this.#text.charCodeAt(end))) return 0;
    this.#inTag = opens;
    return this.#found(kind, end);
  }
}

const LONGEST_INTERPOLATION = 2000;
/** A string, or a regex that is an argument. Its brackets do not count. */
const NESTED_STRING =
  /"(?:[^"\\\n]|\\.){0,200}"|'(?:[^'\\\n]|\\.){0,200}'|(?<=[(,] ?)\/(?:[^\\/\n]|\\.){1,200}\//y;

/** Where the code that starts at `start`, just after a bracket, ends; `start` if it never does. */
function interpolationEnd(text: string, start: number, multiline = false): number {
  const open = text[start - 1];
  const close = open === "(" ? ")" : "}";
  const limit = Math.min(text.length, start + LONGEST_INTERPOLATION);
  for (let at = start, depth = 1; at < limit && (multiline || text[at] !== "\n"); at++) {
    NESTED_STRING.lastIndex = at;
    if (NESTED_STRING.test(text)) at = NESTED_STRING.lastIndex - 1;
    else if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at + 1;
  }
  return start;
}

/** Where a string has code, without the marks around it: the `a` of `${a}`, `{a}` or `$a`. */
export function codeIn(string: string, opening: string): Range[] {
  const found: Range[] = [];
  for (let at = string.indexOf(opening); at >= 0;) {
    const start = at + opening.length;
    const isEscaped = opening[0] === "$" &&
      /(?<!\\)\\$/.test(string.slice(Math.max(0, at - 2), at));
    const end = isEscaped
      ? start
      : /[({]$/.test(opening)
      ? interpolationEnd(string, start, true) - 1
      : start + /^\{?\w*/.exec(string.slice(start, start + 100))![0].length;
    if (end > start) found.push({ start, end });
    at = string.indexOf(opening, Math.max(start, end));
  }
  return found;
}
