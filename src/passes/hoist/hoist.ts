import { keepOnly, placeFor, replace } from "../../edit/changes.ts";
import { isInHeader, isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, point, type Proposal, single } from "../../edit/pass.ts";
import { spanOf, tokenRun } from "../../edit/places.ts";
import { hoisting } from "../../edit/proposals.ts";
import { isForm, isTag, partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_TARGETS = 4;

/** Replaces a thing with a part of it: `if (a) { b; }` → `b;`, `f(a, b)` → `a`. */
export const hoist: Pass = {
  name: "hoist",
  description: "replace a block, call or element with a part of it",
  *propose(document) {
    for (const node of document.nodes) {
      if (node.shape === "group") yield* fromComprehension(document, node);
      if (node.shape === "statement") yield* fromStatement(document, node);
      else if (isParenthesised(node) && !isValue(document, node)) {
        yield* to(document, "parentheses", 0.3, node, node.children);
      } else if (node.shape !== "token" && node.shape !== "chain" && isValue(document, node)) {
        yield* to(document, node.shape, 0.3, node, operandsOf(node));
      } else if (node.shape === "phrase" && node.parent?.shape !== "statement") {
        yield* to(document, "type", 0.15, node, operandsOf(node));
      }
    }
  },
};

function isParenthesised({ shape, head, file, first, before, parent, statement }: Node): boolean {
  return shape === "group" && head === "(" && !file.language.conditions.has(before ?? "") &&
    !(file.tokens.isName(first - 1) && parent?.shape === "phrase") &&
    !isForm(statement);
}

/** What stands in brackets before a clause: `[f(a) for a in b]` → `f(a)`. */
function* fromComprehension(document: Document, group: Node): Generator<Proposal> {
  const { file, file: { tokens, language }, first, last, items } = group;
  if (items.length !== 1 || items[0]?.shape === "statement") return;
  const clause = tokens.atoms(first + 1, last - 1).find((at) =>
    language.clauses.has(tokens.text(at))
  );
  const element = clause && tokenRun(file, first + 1, clause);
  if (!element) return;
  const gain = document.weight(group) - document.weight(element);
  // The brackets may be those of a call.
  const place = group.parent?.shape === "phrase" ? group.children[0] ?? group : group;
  yield single("element", 0.3, [group], gain, () => keepOnly(place, spanOf(element)));
}

/** Hoists each of the heaviest parts, of which the first is the likeliest to hold the bug. */
function* to(
  document: Document,
  kind: string,
  chance: number,
  outer: Node,
  parts: readonly Node[],
): Generator<Proposal> {
  const heaviest = parts.toSorted((a, b) => document.weight(b) - document.weight(a));
  for (const [rank, inner] of heaviest.slice(0, MOST_TARGETS).entries()) {
    const place = outer.shape === "statement" ? placeFor(outer, inner) : outer;
    yield hoisting(
      document,
      `${kind} ${Math.min(rank, 1)}`,
      rank ? chance / 2 : chance,
      place,
      inner,
    );
  }
}

function* fromStatement(document: Document, statement: Node): Generator<Proposal> {
  const content = statement.children[0];
  if (!content || content.shape === "token") return;
  if (isForm(statement)) {
    return yield* to(document, "form", 0.3, statement, partsOf(statement).slice(1));
  }
  const isBody = ({ shape, parent }: Node): boolean => shape === "statements" && !isTag(parent);
  const role = document.names.definedBy(statement)?.[0].role;
  const bodies = statement.nearest(isBody);
  yield* to(document, `body ${role ?? ""}`, role ? 0.12 : 0.4, statement, bodies);
  // A lone arm or case cannot stand without its `match`, but its own body can.
  const [arm, second] = bodies.length === 1 ? bodies.flatMap(({ children }) => children) : [];
  if (!role && arm && !second) {
    yield* to(document, "inner body", 0.2, statement, arm.nearest(isBody));
  }
  if (content.shape === "clauses" && !(role && content.block)) {
    const parts = content.children.flatMap((part) =>
      part.shape === "group" && part.head === "(" ? part.children.flatMap(expressionsIn) : [part]
    ).filter((part) =>
      part.shape !== "token" && part.shape !== "statements" && part.head !== "{" && !part.isCloser
    );
    yield* to(document, "clause", 0.2, content, parts);
    yield* flattened(content);
    if (!role) yield* unbraced(content);
  }
  if (statement.statement) yield* discarded(document, content);
}

/** Where an unused value is an error, a part can only stand alone behind `let _=`. */
function* discarded(document: Document, content: Node): Generator<Proposal> {
  const { discard } = content.file.language.profile;
  if (!discard) return;
  const parts = content.nearest((node) => node.shape !== "token" && isValue(document, node));
  for (const part of parts.slice(0, MOST_TARGETS)) {
    const gain = document.weight(content) - document.weight(part) - discard.length;
    if (gain <= 0 || isInHeader(document, part)) continue;
    const change =
      () => [...keepOnly(content, part), replace(point(part.file, part.start), discard)];
    yield single("discard", 0.15, [content, part], gain, change);
  }
}

/** Keeps both the condition and the body: `if (a) b;` → `a; b;`. */
function* flattened({ children: [keyword, condition, body], file }: Node): Generator<Proposal> {
  const inner = condition?.children[0];
  if (!keyword || !body || !inner || !file.language.conditions.has(keyword.head)) return;
  const end = inner.shape === "statements" && inner.text.endsWith(";") ? "" : ";";
  yield single("flatten", 0.1, [keyword], keyword.head.length + 1, () => [
    replace({ file, start: keyword.start, end: inner.start }, ""),
    replace({ file, start: inner.end, end: condition.end }, end),
  ]);
}

/** Where a condition has parentheses, a lone statement needs no braces: `if (a) { b; }` → `if (a) b;`. */
function* unbraced({ children: [keyword, condition, ...rest], file }: Node): Generator<Proposal> {
  if (!keyword || !file.language.conditions.has(keyword.head) || condition?.head !== "(") return;
  for (const block of rest.filter(({ shape, head }) => shape === "group" && head === "{")) {
    const [only, second] = block.children[0]?.children ?? [];
    if (only && !second) yield single("braces", 0.5, [block, only], 2, () => keepOnly(block, only));
  }
}

/** The three parts of a `for` header, or the one condition. */
function expressionsIn(interior: Node): readonly Node[] {
  return interior.shape === "statements"
    ? interior.children.flatMap((part) => part.children)
    : [interior];
}

/** `(f a b)`, whose words are of no use apart. */
function isBracketedCall({ children, parent }: Node): boolean {
  return !!children[0]?.isSpacedList && parent?.shape !== "phrase";
}

/** The arguments, items, member values and results that lie just inside an expression. */
function operandsOf(node: Node): Node[] {
  if (node.block) return node.children.filter(({ shape }) => shape === "statements");
  const groups = node.shape === "group"
    ? [node]
    : node.children.filter(({ shape }) => shape === "group");
  return groups.flatMap((group) => isBracketedCall(group) ? group.children : group.items).flatMap(
    (item) => {
      const content = item.shape === "statement" ? item.children[0] : item;
      const isPair = content?.operator === ":" || content?.operator === "=>" ||
        node.file.language.words.returns.has(content?.head ?? "");
      return (isPair ? content?.children.at(-1) : content) ?? [];
    },
  );
}
