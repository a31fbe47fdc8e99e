import type { Edit } from "../../edit/pass.ts";
import { removal } from "../../edit/proposals.ts";
import { isLink } from "../../edit/roles.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { ARM_LEADS } from "../../syntax/tree/bodies.ts";
import { isTag } from "../../syntax/tree/forms.ts";
import type { KeywordBlock } from "../../syntax/tree/keyword_blocks.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** A longer phrase is left to `deleteRuns`, which tries its parts in groups. */
const MOST_PARTS = 200;

type Part = readonly [kind: string, first: number, last: number];

/**
 * Deletes what a construct can do without: `pub fn f() -> T` → `fn f()`, `if a b else c` → `if a
 * b`.
 */
export const deleteOptionalParts: Edit = {
  *propose(document) {
    for (const node of document.nodes) {
      const { file, file: { tokens } } = node;
      for (const [kind, first, last] of node.children.length > MOST_PARTS ? [] : partsIn(node)) {
        if (first === node.first && last === node.last) continue;
        const isMarked = tokens.kinds[first] === Kind.symbol || tokens.opens(first) ||
          file.language.keywords.has(tokens.text(first));
        const variant = isMarked ? tokens.text(first) : "";
        yield removal(document, { kind, variant }, { file, first, last });
      }
    }
  },
};

function* partsIn(node: Node): Generator<Part> {
  const { block, children, shape } = node;
  for (const { isOptional, isItem, lead, last } of children) {
    if (isOptional && !isItem) yield ["optional", lead, last];
  }
  // An attribute may do without its value.
  if (isTag(node.parent?.parent) && node.file.tokens.text(node.first + 1) === "=") {
    yield ["optional", node.first + 1, node.last];
  }
  // What leads a list of names is read as a part of its first item: `local a, b` → `local b`.
  const [first, second] = shape === "commas" && node.parent?.shape === "statement" ? children : [];
  if (first?.children.length && second?.before === "," && node.file.tokens.isName(first.last - 1)) {
    yield ["first name", first.last - 1, second.first];
  }
  if (block) yield* branches(block);
  else if (node.isCloser) {
    for (const { first } of children.slice(1, 3)) yield ["label", first, node.last];
  } else if (shape === "clauses") yield* [...clauses(node), ...firstArm(node)];
  else if (shape === "phrase" && isUnread(node)) {
    yield* children.flatMap(unknownPart);
  } else if (shape === "phrase") {
    // Brackets that follow no name or value may be an attribute, a receiver or a cast.
    const isLoose = ({ shape, role, file, first }: Node) =>
      shape === "group" && !role && !file.tokens.endsOperand(first - 1);
    for (const { first, last } of children.filter(isLoose)) yield ["unknown", first, last];
  }
}

/** Whether the tree has made no sense of a phrase, so that any part of it may be optional. */
function isUnread({ children, head, file: { tokens, language } }: Node): boolean {
  const { words, profile, isLoose } = language;
  const isVariable = children.length === 2 && words.sigils.has(head);
  const isFixed = head === profile.directive || words.mentioners.has(head) ||
    words.generics.has(head);
  const isSideBySide = isLoose &&
    children.some(({ index, first, shape }) =>
      index && shape !== "group" && tokens.isSpaced(first)
    );
  return !isVariable && !isFixed && (isSideBySide || !children.some(({ role }) => role));
}

/** A step of a path goes with a link, and the keyword that says what a thing is stays. */
function unknownPart({ file, first, last, head, next, index, parent }: Node): Part[] {
  const { tokens, language: { definers, words } } = file;
  const joins = (at: number): boolean =>
    isLink(file, at) && !tokens.isSpaced(at) && !tokens.isSpaced(at + 1) &&
    tokens.endsOperand(at - 1);
  if ((index && joins(first)) || words.importers.has(head)) return [];
  if (definers.has(head) && definers.get(head) !== "variable") return [];
  const isWord = ({ first }: Node): boolean => tokens.kinds[first] === Kind.word;
  const isOnlyWord = parent?.children.every((part) => isWord(part) === (part.index === index));
  // A type or a value cannot do without the name that it ends with.
  const isMain = tokens.isName(first) && !joins(last) || isOnlyWord || next?.head === "(";
  if (parent?.role && isMain && !file.language.profile.keepsSpaces) return [];
  if (next && joins(last)) return [["unknown", first, last + 1]];
  return [["unknown", first - Number(index > 1 && joins(first - 1)), last]];
}

/** Each later branch, and the first one in favour of the second. */
function* branches({ branches, closer }: KeywordBlock): Generator<Part> {
  for (const [index, { keyword, body }] of branches.entries()) {
    const next = branches[index + 1];
    if (index) yield ["clause", keyword, next?.keyword ?? closer];
    else if (next && next.headerEnd > next.keyword + 1 && body < next.keyword) {
      yield ["first branch", keyword + 1, next.keyword + 1];
    } else if (next) yield ["first branch", body, next.body];
  }
}

/** An arm that stands in the header, in favour of the next: `fun f 0 = a⏎| f n = b` → `fun f n = b`. */
function firstArm({ children, file: { tokens, language }, first: from }: Node): Part[] {
  const [first, ...others] = children.find(({ role }) => role === "body")?.children ?? [];
  // After an arrow, the statements before the mark are the body of the first arm.
  const items = first && language.arrows.has(first.before ?? "") ? others : [first];
  const mark = items.find((item) => item && language.arms.has(item.head))?.first;
  if (mark === undefined) return [];
  const header = tokens.atoms(from, first?.first ?? mark);
  const start = header.find((at) => tokens.text(at) === tokens.text(mark + 1)) ??
    header.findLast((at) => ARM_LEADS.has(tokens.text(at - 1))) ??
    header.find((at) => tokens.text(at - 1) === "=");
  return start ? [["first branch", start, mark + 1]] : [];
}

/** Each later keyword with all up to the next one or to the end, and all up to an `else`. */
function* clauses({ children, file, first, last }: Node): Generator<Part> {
  const { clauses, continuations, words } = file.language;
  const leaders = children.slice(1).filter(({ head, role }) =>
    !role && (clauses.has(head) || continuations.has(head))
  );
  for (const [index, { first: start, head }] of leaders.entries()) {
    const end = leaders[index + 1]?.first ?? last;
    yield ["clause", start, end];
    if (end < last) yield ["clauses", start, last];
    if (words.alternatives.has(head)) yield ["first branch", first, start + 1];
  }
}
