import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best } from "../../edit/limits.ts";
import { batch, type Edit, type Proposal, single, unit } from "../../edit/pass.ts";
import { listKey } from "../../edit/places.ts";
import { replacement, together } from "../../edit/proposals.ts";
import { expressionAt, isExpression, isHead, isLink, isValue } from "../../edit/roles.ts";
import { placed } from "../../edit/stand_ins.ts";
import { namesInScope, nameSpan } from "../../edit/uses.ts";
import { fill } from "../../syntax/runtime.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { isForm } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LONG_LIST = 4;
const MOST_PLACES = 4;
const MOST_NAMES = 2;
const MOST_TYPES = 2;
/** A message also quotes plain names and numbers, which are seldom the type at fault. */
const TYPE_LIKE = /^[A-Z]|[\][<>()*&|]|^[iuf]\d/;

/** Replaces an expression or a pattern with the least there is: `f(a + b)` → `f(0)`. */
export const leastValues: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    for (const node of document.nodes) {
      const { values: [least, ...others] = [], anyValue, leastStatement } =
        node.file.language.profile;
      if (!least) continue;
      // The length of a long list may matter more than what it holds.
      const items = node.shape === "commas"
        ? node.children.filter((item) => isValue(item) && item.text !== least)
        : [];
      if (items.length >= LONG_LIST) {
        const unitOf = (item: Node) => unit(item, document.weight(item) - least.length);
        yield batch("items", listKey(node), items, unitOf, (item) => replace(item, least));
      }
      const { wildcard } = node.file.language.profile;
      if (wildcard && node.role === "pattern" && node.shape !== "token") {
        yield replacement(document, "wildcard", node, wildcard);
      }
      if (!isValue(node)) continue;
      const isStatement = node.parent?.shape === "statement" && !isForm(node.parent);
      const isLiteral = node.shape === "token" && node.file.tokens.kinds[node.first] !== Kind.word;
      // A literal that cannot be the least value is unlikely to work as a literal of a third type.
      const pool = isStatement
        ? [leastStatement ?? least]
        : [least].concat(anyValue ?? [], isLiteral ? [] : others);
      for (const [rank, value] of pool.entries()) {
        if (document.weight(node) - value.length < Math.min(rank, 1)) continue;
        const kind = isStatement
          ? "statement"
          : value === anyValue
          ? "any"
          : rank
          ? "other type"
          : "least";
        yield replacement(
          document,
          { kind, variant: `${value} ${node.shape}`, rank: kind === "other type" ? rank : 0 },
          node,
          value,
        );
      }
    }
  },
};

/** Where the least value will not do, tries 1, -1, a name in scope or a shorter keyword: `f(b[0].c)` → `f(a)`. */
export const otherValues: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    for (const node of document.nodes) {
      const { values: [least] = [] } = node.file.language.profile;
      const isReceiver = isExpression(node) && isHead(node) && isLink(node.file, node.last);
      if (least && isReceiver) {
        yield replacement(document, "receiver", node, placed(node, least));
      }
      const shorter = node.shape === "token" && shorterConstant(node);
      if (shorter) yield replacement(document, "keyword", node, shorter);
    }
    const values = document.nodes.filter((node) =>
      isValue(node) && node.parent?.shape !== "statement" && document.weight(node) > 2
    );
    for (const node of best(values, MOST_PLACES, (value) => document.weight(value))) {
      for (const number of node.file.text.includes("-") ? ["1", "-1"] : ["1"]) {
        yield replacement(document, { kind: "sign", variant: number }, node, number);
      }
    }
    for (const node of values.filter(({ shape }) => shape !== "token")) {
      // A name that the value holds is left to hoisting.
      const own = new Set(node.file.tokens.texts.slice(node.first, node.last));
      const others = namesInScope(document, node).filter(({ name }) => !own.has(name));
      for (
        const [rank, other] of best(others, MOST_NAMES, ({ role }) => Number(role !== "function"))
          .entries()
      ) {
        yield together({ kind: "name", rank }, [node, nameSpan(other)], [
          replace(node, other.name),
        ]);
      }
    }
  },
};

/** A shorter constant of the language, for a constant: `False` → `True`. */
function shorterConstant(
  { head, file: { language: { words, keywords } } }: Node,
): string | undefined {
  const others = words.constants.has(head) ? [...words.constants] : [];
  return others.find((word) => keywords.has(word) && word.length < head.length);
}

/**
 * Replaces the expression that a type error points at with any value of a type that the error
 * quotes, so that what made that type can go: `f(g(a))` → `f([] as any as string[])`.
 */
export function* quotedTypes(document: Document): Generator<Proposal> {
  const { spots: [spot], values } = document.clues;
  const node = spot?.offset !== undefined &&
    expressionAt(spot.file, spot.file.tokenAt(spot.offset));
  if (!node) return;
  const { profile: { ofType }, types } = node.file.language;
  const quoted = values.filter((value) => TYPE_LIKE.test(value) || types.has(value));
  for (const [rank, type] of quoted.slice(0, MOST_TYPES).entries()) {
    if (!ofType || node.text.includes(type)) continue;
    const change = () => [replace(node, fill(ofType, { type }))];
    yield {
      ...single({ kind: "quoted type", rank }, [node], document.size / 4, change),
      isDetour: true,
    };
  }
}
