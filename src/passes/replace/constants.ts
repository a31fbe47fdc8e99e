import { keepOnly } from "../../edit/changes.ts";
import { constantOf, constantStart } from "../../edit/constants.ts";
import type { Document } from "../../edit/document.ts";
import { type Proposal, single } from "../../edit/pass.ts";
import { spanOf } from "../../edit/places.ts";
import { replacement } from "../../edit/proposals.ts";
import { isExpression } from "../../edit/roles.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Works out what needs no run: `24 * 60 - 1` → `1439`, `[a, b][1]` → `b`, `{x: a}.x` → `a`. */
export function* constants(document: Document): Generator<Proposal> {
  for (const node of document.nodes.filter(isExpression)) {
    if (node.shape === "chain") yield* arithmetic(document, node);
    if (node.shape === "group") yield* selection(document, node);
  }
}

function* arithmetic(document: Document, chain: Node): Generator<Proposal> {
  const { file, first, parent } = chain;
  const { value, last } = constantStart(chain);
  const isPart = parent?.shape === "chain" && typeof constantOf(parent) === "bigint";
  if (value === undefined || last === chain.children[0]?.last || isPart) return;
  const word = [...file.language.keywords].find((keyword) => keyword.toLowerCase() === `${value}`);
  const text = typeof value === "boolean" ? word ?? `${Number(value)}` : `${value}`;
  yield replacement(document, "arithmetic", { file, first, last }, text);
}

function* selection(document: Document, literal: Node): Generator<Proposal> {
  const { file, file: { tokens }, items, head } = literal;
  const whole =
    literal.before === "(" && literal.after === ")" && !file.tokens.endsOperand(literal.first - 2)
      ? file.nodeAt(literal.last)
      : literal;
  const isSubscript = whole.after === "[" && tokens.partner(whole.last) === whole.last + 2;
  if (!isSubscript && whole.after !== ".") return;
  const key = tokens.text(whole.last + 1);
  const index = tokens.kinds[whole.last + 1] === Kind.number ? Number(key) : NaN;
  // Lists in braces count from 1.
  const chosen = items.map(pairOf).find((pair) => pair?.key === key.replace(/["']/g, ""))?.value ??
    items[head === "{" ? index - 1 : index];
  if (!chosen) return;
  const run = { file, first: whole.first, last: whole.last + (isSubscript ? 3 : 2) };
  const gain = document.weight(run) - document.weight(chosen);
  yield single("selection", [whole], gain, () => keepOnly(spanOf(run), spanOf(chosen)));
}
