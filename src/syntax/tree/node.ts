import { ASSIGNMENT_LEVEL } from "../language.ts";
import type { KeywordBlock } from "./keyword_blocks.ts";
import type { NodeRole, Shape } from "./parts.ts";
import type { ScannedFile } from "./scanned_file.ts";

export type { NodeRole, Shape };

/** What a node needs of its file. `ParsedFile` is the one class that has it. */
export interface FileWithTree extends ScannedFile {
  /** Every node, parents first and in the order of the text. The first is the root. */
  readonly nodes: readonly Node[];
  /** The token's own node, the group that it opens or closes, or the list that it separates. */
  nodeAt(token: number): Node;
  /** The innermost statement or list item that holds a token. */
  itemAt(token: number): Node;
  /** The innermost statement that holds a token. */
  statementAt(token: number): Node;
}

/** Tokens `first` up to, but not including, `last`. Never empty. */
export class Node {
  readonly file: FileWithTree;
  readonly first: number;
  readonly last: number;
  readonly parent: Node | undefined;
  /** The opening bracket, or first token of the block, that this node lies directly in, or -1. */
  readonly enclosure: number;
  /** The nearest statement around this node. */
  readonly statement: Node | undefined;
  shape: Shape = "token";
  children: readonly Node[] = NO_CHILDREN;
  role: NodeRole | undefined = undefined;
  /** The place among the parent's children. */
  readonly index: number;
  readonly #lead: number | undefined;

  constructor(
    file: FileWithTree,
    first: number,
    last: number,
    parent?: Node,
    index = 0,
    lead?: number,
  ) {
    this.file = file;
    this.first = first;
    this.last = last;
    this.parent = parent;
    this.index = index;
    this.#lead = lead;
    this.statement = parent?.shape === "statement" ? parent : parent?.statement;
    const opensLevel = parent?.shape === "group" || parent?.shape === "element" ||
      (parent?.shape === "statements" && parent.parent && parent.parent.shape !== "group");
    this.enclosure = !parent ? -1 : opensLevel ? parent.first : parent.enclosure;
  }

  get start(): number {
    return this.file.tokens.starts[this.first];
  }

  get end(): number {
    return this.file.tokens.ends[this.last - 1];
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  /** The text of the first token. */
  get head(): string {
    return this.file.tokens.texts[this.first];
  }

  /** The text of the token before this node. */
  get before(): string | undefined {
    return this.file.tokens.texts[this.first - 1];
  }

  /** The text of the token after this node. */
  get after(): string | undefined {
    return this.file.tokens.texts[this.last];
  }

  get next(): Node | undefined {
    return this.parent?.children[this.index + 1];
  }

  /** The first operator of a chain. */
  get operator(): string | undefined {
    return this.shape === "chain" ? this.children[0].after : undefined;
  }

  get isAssignment(): boolean {
    const { precedence, assigners } = this.file.language;
    const { operator = "" } = this;
    return precedence.get(operator) === ASSIGNMENT_LEVEL || assigners.has(operator);
  }

  /** Whether this is a list whose items only blanks part: a command, or a call such as `f a b`. */
  get isSpacedList(): boolean {
    return this.shape === "commas" && this.children[1]?.first === this.children[0].last;
  }

  /** The keyword block that this node is, if it is one. */
  get block(): KeywordBlock | undefined {
    const block = this.shape === "clauses" ? this.file.blocks.get(this.first) : undefined;
    return block?.last === this.last ? block : undefined;
  }

  /** Whether this is the closer of a keyword block, with its label. */
  get isCloser(): boolean {
    return this.parent?.block?.closer === this.first;
  }

  /** Whether this is a statement, or an item between commas or alone in its brackets. */
  get isItem(): boolean {
    const around = this.parent?.shape;
    return around === "statements" || around === "commas" ||
      (around === "group" && this.shape !== "statements" && this.shape !== "commas");
  }

  /** Whether the syntax stays valid without this node: an item, a modifier, an `else`, a type. */
  get isOptional(): boolean {
    return this.#lead !== undefined || this.isItem;
  }

  /** The first token that goes when this node does, such as the `:` before a type. */
  get lead(): number {
    return this.#lead ?? this.first;
  }

  /** The items of a group or of a list. */
  get items(): readonly Node[] {
    let list = this.shape === "group" ? this.children[0] : this as Node;
    if (!list) return NO_CHILDREN;
    if (list.shape === "statements" && list.children.length === 1) {
      const content = list.children[0].children[0];
      if (content?.shape === "commas" && content.last === list.last) list = content;
    }
    return list.shape === "statements" || list.shape === "commas" ? list.children : [list];
  }

  contains(other: Node): boolean {
    return this.file === other.file && this.first <= other.first && other.last <= this.last;
  }

  /** This node or the nearest one around it that passes the test. */
  closest(test: (node: Node) => boolean): Node | undefined {
    if (test(this)) return this;
    let node = this.parent;
    while (node && !test(node)) node = node.parent;
    return node;
  }

  /** The nearest nodes below this one that pass the test, in order. */
  nearest(test: (node: Node) => boolean): Node[] {
    const found: Node[] = [];
    const pending = this.children.toReversed();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (test(node)) found.push(node);
      else for (let at = node.children.length; at--;) pending.push(node.children[at]);
    }
    return found;
  }
}

const NO_CHILDREN: readonly Node[] = [];
