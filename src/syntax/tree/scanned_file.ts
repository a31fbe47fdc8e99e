import { toByteString } from "../../source/byte_string.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { firstIndex } from "../../source/first_index.ts";
import type { Language } from "../language.ts";
import { Kind } from "../scan/scanner.ts";
import { Tokens } from "../scan/tokens.ts";
import { type KeywordBlock, pairKeywords } from "./keyword_blocks.ts";
import { pairTags } from "./tags.ts";

/** A file with its tokens, and with all that comes in pairs. Each is made when it is first needed. */
export class ScannedFile {
  readonly source: SourceFile;
  readonly language: Language;
  /** The line ending of the original, which the file may have lost since. */
  readonly newline: string;
  #text: string | undefined;
  #tokens: Tokens | undefined;
  #blocks: ReadonlyMap<number, KeywordBlock> | undefined;
  #endTags: ReadonlyMap<number, number> | undefined;

  constructor(source: SourceFile, language: Language, newline?: string) {
    this.source = source;
    this.language = language;
    this.newline = newline ?? newlineOf(source.bytes);
  }

  get path(): string {
    return this.source.path;
  }

  get size(): number {
    return this.source.bytes.length;
  }

  get isBinary(): boolean {
    return this.language.profile.statements === "none";
  }

  /** A byte string. */
  get text(): string {
    return this.#text ??= toByteString(this.source.bytes);
  }

  get tokens(): Tokens {
    return this.#tokens ??= new Tokens(this.isBinary ? "" : this.text, this.language);
  }

  /** The blocks that keywords enclose, by their first tokens. */
  get blocks(): ReadonlyMap<number, KeywordBlock> {
    return this.#blocks ??= pairKeywords(this.tokens);
  }

  /** The first token of each end tag, by the first token of its start tag. */
  get endTags(): ReadonlyMap<number, number> {
    return this.#endTags ??= pairTags(this.tokens);
  }

  /** The token after this one, or after the pair, block, reference or element in code that it opens. */
  skip(token: number): number {
    const { tokens, language: { profile, blockForms } } = this;
    if (profile.elements && tokens.kinds[token] === Kind.open) {
      return tokens.skip(this.endTags.get(token) ?? token);
    }
    const block = blockForms.size ? this.blocks.get(token) : undefined;
    return block?.last ?? this.referenceEnd(token) ?? tokens.skip(token);
  }

  /** Whether a token is a keyword that leads a clause, and no member's name or keyword block. */
  isClauseWord(token: number): boolean {
    const { tokens: { texts }, language } = this;
    return language.clauses.has(texts[token]) && !language.links.has(texts[token - 1]) &&
      !this.blocks.has(token);
  }

  /** Whether a token starts a directive. In a learnt language the mark may be part of a word. */
  isDirective(token: number): boolean {
    const { tokens, language: { profile: { directive }, blockWords } } = this;
    const text = tokens.text(token);
    return text === directive ||
      (tokens.kinds[token] === Kind.word && text[0] === directive && !blockWords.has(text));
  }

  /** Where `$a`, `${a}` or `$(a)` ends. An approximate profile reads each as a single leaf. */
  referenceEnd(sigil: number): number | undefined {
    const { tokens, language } = this;
    if (!language.profile.isApproximate || !language.words.sigils.has(tokens.text(sigil))) {
      return undefined;
    }
    const isBracketed = tokens.partner(sigil + 1) === sigil + 3;
    const kind = tokens.kinds[sigil + (isBracketed ? 2 : 1)];
    const isNamed = (kind === Kind.word || kind === Kind.number) && !tokens.isSpaced(sigil + 1);
    return isNamed ? tokens.skip(sigil + 1) : undefined;
  }

  /** The tokens from `first` up to `last` that no bracket pair or keyword block among them holds. */
  atoms(first: number, last: number): number[] {
    const atoms: number[] = [];
    for (let at = first; at < last; at = this.skip(at)) atoms.push(at);
    return atoms;
  }

  /** The first token that ends after this offset. */
  tokenAt(offset: number): number {
    const { count, ends } = this.tokens;
    return firstIndex(count, (token) => ends[token] > offset);
  }

  lineStart(offset: number): number {
    return offset ? this.text.lastIndexOf(this.newline.at(-1)!, offset - 1) + 1 : 0;
  }

  /** The blanks at the start of the line that holds this offset. */
  indentAt(offset: number): string {
    const start = this.lineStart(offset);
    let end = start;
    while (this.text[end] === " " || this.text[end] === "\t") end++;
    return this.text.slice(start, end);
  }

  indentOf(token: number): number {
    return this.tokens.indentOf(token);
  }
}

function newlineOf(bytes: Uint8Array): string {
  const feed = bytes.indexOf(10);
  if (feed < 0) return bytes.includes(13) ? "\r" : "\n";
  return bytes[feed - 1] === 13 ? "\r\n" : "\n";
}
