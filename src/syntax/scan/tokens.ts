import type { Language } from "../language.ts";
import type { Quote } from "../profile.ts";
import { codeIn, Kind, type Range, scan } from "./scanner.ts";

export type { Range };

const CLOSERS: Readonly<Record<string, string>> = {
  "(": ")",
  "[": "]",
  "{": "}",
  "${": "}",
  "<": ">",
};
/** How many unclosed brackets a closing one may skip to find its partner. */
const RECOVERY_DEPTH = 3;
/** After these a `<` compares nothing: `f::<T>`, `= <T>(a) => …`, `(<A as B>::c)`. */
const BEFORE_ANGLE = /^(?:::?|[({,;=]|=>|->)$/;
const TAB_WIDTH = 8;
const LONGEST_PARAMETERS = 200;

/** The tokens of a file, without spaces and comments, and with their brackets paired. */
export class Tokens {
  readonly kinds: Kind[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** In lower case where the language ignores case. */
  readonly texts: string[] = [];
  readonly startsLine: boolean[] = [];
  readonly comments: Range[] = [];
  /** The other bracket of each pair, or -1. */
  readonly partners: Int32Array;
  readonly count: number;
  /** Whether every bracket has its partner. */
  balanced = true;
  readonly language: Language;
  readonly #text: string;
  /** The tokens that follow a hard cut. */
  readonly #cuts = new Set<number>();
  #isAfterNewline = true;

  constructor(text: string, language: Language) {
    this.language = language;
    this.#text = text;
    this.#scan(0, text.length);
    this.count = this.kinds.length;
    this.partners = new Int32Array(this.count).fill(-1);
    this.#pairBrackets();
    if (language.profile.angles) this.#pairAngles();
    if (language.profile.lambdaMarks) this.#pairLambdaMarks(...language.profile.lambdaMarks);
  }

  /** Empty before the first token and after the last. */
  text(token: number): string {
    return this.texts[token] ?? "";
  }

  /** Before the first token and after the last, this is the nearer end of the text. */
  start(token: number): number {
    return this.starts[token] ?? (token < 0 ? 0 : this.#text.length);
  }

  end(token: number): number {
    return this.ends[token] ?? this.start(token);
  }

  /** The other bracket of a pair, or -1. */
  partner(token: number): number {
    return this.partners[token] ?? -1;
  }

  /** The token after this one, or after its partner if it opens a pair. */
  skip(token: number): number {
    return Math.max(token, this.partner(token)) + 1;
  }

  /** The tokens from `first` up to `last` that no bracket pair among them holds. */
  atoms(first: number, last: number): number[] {
    const atoms: number[] = [];
    for (let at = first; at < last; at = this.skip(at)) atoms.push(at);
    return atoms;
  }

  opens(token: number): boolean {
    return this.partners[token] > token;
  }

  /** Whether this is a word that the language does not reserve. */
  isName(token: number): boolean {
    return this.kinds[token] === Kind.word && !this.language.keywords.has(this.texts[token]);
  }

  /** Whether anything stands between this token and the one before. */
  isSpaced(token: number): boolean {
    return this.starts[token] !== this.ends[token - 1];
  }

  /** Whether this word is a name when it stands alone, as TypeScript's `type` and `from` are. */
  mayBeName(token: number): boolean {
    const { types, definers, clauses, words, profile } = this.language;
    const text = this.texts[token];
    if (this.isName(token)) return true;
    const isContextual = types.has(text) || definers.has(text) || words.importers.has(text);
    return !!(profile.elements || profile.typesFollow) && isContextual && !clauses.has(text);
  }

  /** Whether a token can be the last of an operand, so that a symbol after it is no prefix. */
  endsOperand(token: number): boolean {
    const kind = this.kinds[token];
    if (kind !== Kind.word) {
      return kind === Kind.close || kind === Kind.number || kind === Kind.string ||
        kind === Kind.line;
    }
    return this.isName(token) || this.language.words.constants.has(this.texts[token]);
  }

  /** The width of the blanks before a token that starts its line, and infinity for any other. */
  indentOf(token: number): number {
    // A statement after a `;` has no block, and looking back along a long line would be slow.
    if (!this.startsLine[token]) return Infinity;
    const text = this.#text;
    let at = this.starts[token];
    while (at > 0 && text[at - 1] !== "\n" && text[at - 1] !== "\r") at--;
    let width = 0;
    for (; text[at] === " " || text[at] === "\t"; at++) {
      width += text[at] === "\t" ? TAB_WIDTH - width % TAB_WIDTH : 1;
    }
    return width;
  }

  /** Whether the line before this token ends in the middle of a list or an expression. */
  lineRunsOn(token: number): boolean {
    const end = this.texts[token - 1];
    if (!this.language.awaitsOperand(end)) return false;
    // In YAML's `a: |` and Vim's `catch /a/` the symbol is no operator.
    return end === "," || (this.isSpaced(token - 1) && this.texts[token - 2] !== ":");
  }

  #scan(from: number, to: number): void {
    const text = this.#text;
    const { hardCut, quotes } = this.language.profile;
    const template = quotes?.find(({ isTemplate }) => isTemplate);
    scan(text.slice(from, to), this.language, (kind, start, end) => {
      start += from;
      end += from;
      if (kind === Kind.space) {
        const spliced = text[start - 1] === "\\" && this.kinds.at(-1) === Kind.symbol;
        for (let at = start; at < end && !this.#isAfterNewline && !spliced; at++) {
          this.#isAfterNewline = text[at] === "\n" || text[at] === "\r";
        }
      } else if (kind === Kind.comment) {
        this.comments.push({ start, end });
        const isCut = hardCut && text[start - 1] === "\n" && text.startsWith(hardCut, start);
        if (isCut) this.#cuts.add(this.kinds.length);
      } else if (kind === Kind.string && template && text.startsWith(template.open, start)) {
        this.#addTemplate(start, end, template);
      } else this.#add(kind, start, end);
    });
  }

  #add(kind: Kind, start: number, end: number, text = this.#text.slice(start, end)): void {
    this.kinds.push(kind);
    this.starts.push(start);
    this.ends.push(end);
    this.texts.push(
      kind === Kind.word && this.language.profile.ignoresCase ? inLowerCase(text) : text,
    );
    this.startsLine.push(this.#isAfterNewline);
    this.#isAfterNewline = false;
  }

  /** A string with code in it becomes a bracket pair around pieces of text and `${…}` pairs. */
  #addTemplate(start: number, end: number, { open, interpolation = "${" }: Quote): void {
    const codes = codeIn(this.#text.slice(start, end), interpolation);
    if (!codes.length) return this.#add(Kind.string, start, end);
    let at = start + open.length;
    // The text of a piece is given quotes, so that it is never taken for a keyword or a comma.
    const addPiece = (to: number): void => {
      if (at < to) this.#add(Kind.string, at, to, open + this.#text.slice(at, to) + open);
    };
    this.#add(Kind.open, start, at);
    for (const code of codes) {
      addPiece(start + code.start - interpolation.length);
      this.#add(Kind.open, start + code.start - interpolation.length, start + code.start);
      this.#scan(start + code.start, start + code.end);
      at = start + code.end + 1;
      this.#add(Kind.close, at - 1, at);
    }
    addPiece(end - open.length);
    this.#add(Kind.close, end - open.length, end);
  }

  #pair(open: number, close: number): void {
    this.partners[open] = close;
    this.partners[close] = open;
  }

  #pairBrackets(): void {
    const { kinds, texts } = this;
    const open: number[] = [];
    for (let token = 0; token < this.count; token++) {
      if (this.#cuts.has(token)) open.length = 0;
      if (kinds[token] === Kind.open) open.push(token);
      if (kinds[token] !== Kind.close) continue;
      for (let at = open.length - 1; at >= Math.max(0, open.length - 1 - RECOVERY_DEPTH); at--) {
        const opening = texts[open[at]];
        if (!texts[token].endsWith(CLOSERS[opening] ?? CLOSERS[opening[0]] ?? opening)) continue;
        this.#pair(open[at], token);
        open.length = at;
        break;
      }
    }
    for (let token = 0; token < this.count; token++) {
      if (kinds[token] < Kind.open || this.partners[token] >= 0) continue;
      kinds[token] = Kind.symbol;
      this.balanced = false;
    }
  }

  /** Pairs `<` and `>` where they look like a list of type arguments. It is only a guess. */
  #pairAngles(): void {
    const { kinds, texts } = this;
    // Real brackets stay on the stack too, so that no guessed pair crosses one.
    const open: number[] = [];
    const dropGuesses = (): void => {
      while (kinds[open[open.length - 1]] === Kind.symbol) open.pop();
    };
    for (let token = 0; token < this.count; token++) {
      const text = texts[token];
      if (kinds[token] === Kind.open) open.push(token);
      else if (kinds[token] === Kind.close) {
        dropGuesses();
        open.pop();
      } else if (text === ";") dropGuesses();
      else if (
        text === "<" && (kinds[token - 1] === Kind.word || BEFORE_ANGLE.test(texts[token - 1]))
      ) {
        const compares = this.isSpaced(token) && this.isSpaced(token + 1) && this.isName(token - 1);
        if (!compares && texts[token - 1] !== "operator") open.push(token);
      } else if (text === ">" && kinds[open[open.length - 1]] === Kind.symbol) {
        this.#pair(open.pop()!, token);
      }
    }
  }

  /** Pairs what encloses the parameters of a function literal: `|a, b|`, `lambda a, b:`. */
  #pairLambdaMarks(opening: string, closing: string): void {
    const { kinds, texts, partners } = this;
    for (let token = 0; token < this.count; token++) {
      if (texts[token] !== opening || partners[token] >= 0) continue;
      const isOperator = opening === closing && (this.endsOperand(token - 1) ||
        !/^(?:[({[,;=:&]|=>|do|move|async|return)$/.test(texts[token - 1]));
      const limit = isOperator ? 0 : Math.min(this.count, token + LONGEST_PARAMETERS);
      for (let at = token + 1; at < limit; at = this.skip(at)) {
        if (texts[at] === closing) this.#pair(token, at);
        const leavesPair = partners[at] >= 0 && partners[at] < at;
        if (leavesPair || kinds[at] === Kind.close || /^(;|=>)$/.test(texts[at])) break;
        if (texts[at] === opening) break;
      }
    }
  }
}

/** Only ASCII, since the other characters of a byte string are parts of UTF-8 sequences. */
function inLowerCase(word: string): string {
  return word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}
