import type { Language } from "../language.ts";
import type { Profile, Role } from "../profile.ts";
import type { Tokens } from "../scan/tokens.ts";
import { chain, type Part, part, type Reading, type Split } from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

/** What the readers of one file have found out about tokens that are yet to be read. */
export interface Marks {
  /**
   * Records that a token introduces a name; the first record stands. What declares it is the
   * statement or item being read, or else the item that starts at the token `item`.
   */
  bind(token: number, role: Role, item?: number): void;
  roleOf(token: number): Role | undefined;
  /** By opening bracket, how to read the lists of a declaration that is split as an expression is. */
  readonly lists: Map<number, Part>;
}

/** Splits a fragment, or gives it back as a part that is to be read in another way. */
export type Reader = (code: Fragment) => Split | Part;
/** A reader for one construct. It gives nothing if the fragment is something else. */
export type Rule = (code: Fragment) => Split | Part | undefined;

/** The part that is being read, with the means to make parts of it. */
export class Fragment {
  readonly tokens: Tokens;
  readonly texts: readonly string[];
  readonly language: Language;
  readonly profile: Profile;
  readonly words: Language["words"];
  readonly first: number;
  readonly last: number;
  readonly reading: Reading;
  readonly binds: Role | undefined;

  /** The atoms are its tokens, with only the first of each bracket pair, block or element. */
  constructor(
    readonly file: ScannedFile,
    readonly marks: Marks,
    whole: Part,
    readonly atoms: readonly number[],
  ) {
    this.tokens = file.tokens;
    this.texts = this.tokens.texts;
    this.language = file.language;
    this.profile = this.language.profile;
    this.words = this.language.words;
    this.first = whole.first;
    this.last = whole.last;
    this.reading = whole.reading;
    this.binds = whole.binds;
  }

  get head(): string {
    return this.texts[this.first];
  }

  get lastAtom(): number {
    return this.atoms[this.atoms.length - 1];
  }

  /** The text of the atom with this index, and nothing if there is none. */
  text(index: number): string {
    return this.texts[this.atoms[index]] ?? "";
  }

  /** The token at which the atom with this index starts, or the end. */
  at(index: number): number {
    return this.atoms[index] ?? this.last;
  }

  has(text: string): boolean {
    return this.atoms.some((at) => this.texts[at] === text);
  }

  /** Whether a token is this bracket, and has a partner. */
  opens(token: number, bracket: string): boolean {
    return this.texts[token] === bracket && this.tokens.opens(token);
  }

  /** The first token that is this symbol and has atoms on both sides. */
  infix(symbol: string): number | undefined {
    const { texts, tokens, first, lastAtom } = this;
    return this.atoms.find((at) =>
      texts[at] === symbol && at > first && at < lastAtom && !tokens.opens(at) &&
      !(texts[at - 1] === "operator" && this.profile.declarators)
    );
  }

  /** The whole, to be read in another way. */
  as(reading: Reading, binds?: Role): Part {
    return part(this.first, this.last, reading, binds);
  }

  /** All from this token on. */
  from(token: number, reading: Reading, binds?: Role): Part {
    return part(token, this.last, reading, binds);
  }

  /** All before this token. */
  upTo(token: number, reading: Reading, binds?: Role): Part {
    return part(this.first, token, reading, binds);
  }

  atom(token: number, reading: Reading = "flat"): Part {
    return part(token, this.file.skip(token), reading);
  }

  /** A bracket pair whose items are read in this way. */
  list(open: number, reading: Reading, binds?: Role): Part {
    return part(open, this.tokens.skip(open), reading, binds).shaped("group");
  }

  body(open: number, reading: Reading = "statement"): Part {
    return this.list(open, reading).withRole("body");
  }

  /** The parts between these tokens, each read as the whole is. */
  between(separators: readonly number[]): Part[] {
    const starts = [this.first - 1, ...separators];
    return starts.map((start, index) =>
      part(start + 1, starts[index + 1] ?? this.last, this.reading, this.binds)
    );
  }

  /** The list that commas make of it, if it has any. Those of `a = for b, c in d {…}` are the loop's. */
  commas(): Split | undefined {
    const { texts, atoms, file } = this;
    const commas: number[] = [];
    for (const at of atoms) {
      if (texts[at] === "for" && file.isClauseWord(at) && texts[at + 1] !== ":") break;
      if (texts[at] === ",") commas.push(at);
    }
    return commas.length && commas.length < atoms.length
      ? { shape: "commas", parts: this.between(commas) }
      : undefined;
  }

  /** The two sides of a symbol. The second may go, along with the symbol: `a: T`, `a = 1`. */
  withOptional(symbol: number, left: Reading, right: Reading): Split {
    return chain([
      this.upTo(symbol, left, this.binds),
      this.from(symbol + 1, right).optional(symbol),
    ]);
  }
}

/** Tries the rules in their order. */
export function firstOf(rules: readonly Rule[], otherwise: Reader): Reader {
  return (code) => {
    for (const rule of rules) {
      const read = rule(code);
      if (read) return read;
    }
    return otherwise(code);
  };
}
