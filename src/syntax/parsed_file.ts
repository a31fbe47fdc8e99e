import { toByteString } from "../source/byte_string.ts";
import type { SourceFile } from "../source/file_set.ts";
import { firstIndex } from "../source/first_index.ts";
import type { Language } from "./language.ts";
import { type KeywordBlock, pairKeywords } from "./tree/keyword_blocks.ts";
import type { Node } from "./tree/node.ts";
import { Kind } from "./scan/scanner.ts";
import { Tokens } from "./scan/tokens.ts";
import { buildTree, type Tree } from "./tree/tree.ts";

const TAB_WIDTH = 8;

/** A file with its tokens and tree, each made when it is first needed. */
export class ParsedFile {
  readonly source: SourceFile;
  readonly language: Language;
  /** The line ending of the original, which the file may have lost since. */
  readonly newline: string;
  #text: string | undefined;
  #tokens: Tokens | undefined;
  #blocks: ReadonlyMap<number, KeywordBlock> | undefined;
  #tree: Tree | undefined;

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
    return this.#blocks ??= pairKeywords(this);
  }

  /** The token after this one, or after the bracket pair, keyword block or reference that it opens. */
  skip(token: number): number {
    return this.blocks.get(token)?.last ?? this.referenceEnd(token) ?? this.tokens.skip(token);
  }

  /** Where `$a`, `${a}` or `$(a)` ends. A sketch cannot tell what else is inside, so it is one leaf. */
  referenceEnd(sigil: number): number | undefined {
    const { tokens, language } = this;
    if (!language.profile.isSketch || !language.words.sigils.has(tokens.text(sigil))) {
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

  /** Every node, parents first and in the order of the text. The first is the root. */
  get nodes(): readonly Node[] {
    return (this.#tree ??= buildTree(this)).nodes;
  }

  /** The token's own node, the group that it opens or closes, or the list that it separates. */
  nodeAt(token: number): Node {
    return (this.#tree ??= buildTree(this)).owners[token];
  }

  /** The innermost statement or list item that holds a token. */
  itemAt(token: number): Node {
    const node = this.nodeAt(token);
    return node.closest(({ isItem }) => isItem) ?? node;
  }

  /** The innermost statement that holds a token. */
  statementAt(token: number): Node {
    const node = this.nodeAt(token);
    return node.shape === "statement" ? node : node.statement ?? node;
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

  /** The width of the blanks before a token that starts its line, and infinity for any other. */
  indentOf(token: number): number {
    // A statement after a `;` has no block, and looking back along a long line would be slow.
    if (!this.tokens.startsLine[token]) return Infinity;
    let width = 0;
    for (const blank of this.indentAt(this.tokens.starts[token])) {
      width += blank === "\t" ? TAB_WIDTH - width % TAB_WIDTH : 1;
    }
    return width;
  }
}

function newlineOf(bytes: Uint8Array): string {
  const feed = bytes.indexOf(10);
  if (feed < 0) return bytes.includes(13) ? "\r" : "\n";
  return bytes[feed - 1] === 13 ? "\r\n" : "\n";
}
