import { splitKeywordBlock } from "./bodies.ts";
import { splitExpression, splitList } from "./expressions.ts";
import { markupEnd, pairTags } from "./markup.ts";
import { Node } from "./node.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Part, Split } from "./parts.ts";
import { statementEnd } from "./statements.ts";

export interface Tree {
  readonly nodes: readonly Node[];
  /** For each token, the innermost node that holds it. */
  readonly owners: readonly Node[];
}

/** Builds the tree of any file. There is no recursion, since crash inputs nest 100,000 deep. */
export function buildTree(file: ParsedFile): Tree {
  const { tokens } = file;
  const endTags = file.language.profile.statements === "markup" ? pairTags(tokens) : undefined;
  const nodes: Node[] = [];
  const owners = new Array<Node>(tokens.count);
  const pending = tokens.count ? [new Node(file, 0, tokens.count)] : [];
  const lists = new Map<Node, Part["list"]>([[pending[0], "statements"]]);
  for (let node = pending.pop(); node; node = pending.pop()) {
    const parent = node;
    const list = lists.get(node);
    if (list) lists.delete(node);
    const { shape, parts } = list === "statements"
      ? statements(node, endTags)
      : list
      ? splitList(file, node)
      : split(node, endTags);
    nodes.push(node);
    node.shape = shape;
    let owned = node.first;
    if (parts.length) {
      node.children = parts.map(({ first, last, list }, index) => {
        const child = new Node(file, first, last, parent);
        child.index = index;
        if (list) lists.set(child, list);
        while (owned < first) owners[owned++] = parent;
        owned = last;
        return child;
      });
    }
    while (owned < node.last) owners[owned++] = node;
    for (let at = parts.length; at--;) pending.push(node.children[at]);
  }
  return { nodes, owners };
}

type EndTags = ReadonlyMap<number, number> | undefined;

const TOKEN: Split = { shape: "token", parts: [] };

function part(first: number, last: number, isBlock = false): Part[] {
  return first < last ? [{ first, last, list: isBlock ? "statements" : undefined }] : [];
}

function split(node: Node, endTags: EndTags): Split {
  const { file, first, last, parent } = node;
  const { tokens } = file;
  if (parent?.shape === "statements") {
    const isEnded = file.language.terminators.has(tokens.texts[last - 1]) && !endTags;
    return { shape: "statement", parts: part(first, isEnded ? last - 1 : last) };
  }
  if (last === first + 1 || file.referenceEnd(first) === last) return TOKEN;
  if (tokens.skip(first) === last) {
    return { shape: "group", parts: part(first + 1, last - 1, holdsStatements(node)) };
  }
  const block = file.blocks.get(first);
  if (block?.last === last) return { shape: "clauses", parts: splitKeywordBlock(file, block) };
  const endTag = endTags?.get(first);
  if (endTag === undefined) return splitExpression(file, node, parent?.shape === "statement");
  const content = tokens.skip(first);
  const parts = [...part(first, content), ...part(content, endTag, true), ...part(endTag, last)];
  return { shape: "element", parts };
}

function holdsStatements({ file, first, last, head, before }: Node): boolean {
  const { tokens, language } = file;
  const style = language.profile.statements;
  if (head === "{" || style === "forms" || style === "markup") return true;
  // Go's `import (…)` and `var (…)` have one definition a line.
  if (style === "newline" && tokens.startsLine[first + 1] && language.definers.has(before ?? "")) {
    return head === "(";
  }
  for (let at = first + 1; at < last - 1; at = file.skip(at)) {
    if (tokens.texts[at] === ";") return true;
    if (style === "lines" && at > first + 1 && tokens.startsLine[at]) return true;
  }
  return false;
}

function statements(node: Node, endTags: EndTags): Split {
  const { file, last: limit } = node;
  const inTag = node.parent?.shape === "group";
  const parts: Part[] = [];
  for (let first = node.first, last: number; first < limit; first = last) {
    last = endTags
      ? markupEnd(file.tokens, endTags, first, limit, inTag)
      : statementEnd(file, first, limit);
    parts.push({ first, last });
  }
  return { shape: "statements", parts };
}
