import { replace } from "../../edit/changes.ts";
import { isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { batch, type Pass, type Proposal, unit } from "../../edit/pass.ts";
import { listKey } from "../../edit/places.ts";
import { replacement } from "../../edit/proposals.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { isForm } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LONG_LIST = 4;

/** Replaces an expression with the least there is: `f(a + b)` → `f(0)`. */
export const minimalValue: Pass = {
  name: "minimal-value",
  description: 'replace an expression with 0, "" or the like',
  discards: true,
  invents: true,
  *propose(document) {
    for (const node of document.nodes) {
      const [least, ...others] = node.file.language.profile.values ?? [];
      if (!least) continue;
      if (node.shape === "commas" && node.children.length >= LONG_LIST) {
        yield allItems(document, node, least);
      }
      if (isValue(document, node)) yield* leastValues(document, node, least, others);
    }
  },
};

function* leastValues(
  document: Document,
  node: Node,
  least: string,
  others: readonly string[],
): Generator<Proposal> {
  const { file, parent, shape, first } = node;
  const { anyValue, leastStatement } = file.language.profile;
  const isStatement = parent?.shape === "statement" && !isForm(parent);
  const isLiteral = shape === "token" && file.tokens.kinds[first] !== Kind.word;
  const sort = isStatement ? "statement" : shape === "token" ? "token" : "";
  const choices = isStatement ? [leastStatement ?? least] : [least].concat(anyValue ?? [], others);
  for (const [rank, value] of choices.entries()) {
    const gain = document.weight(node) - value.length;
    // A literal that cannot be the least value is unlikely to work as a literal of a third type.
    if (gain < 0 || (rank > 0 && (gain < 1 || (isLiteral && value !== anyValue)))) continue;
    const chance = (value === anyValue ? 0.4 : 0.35 / (1 + rank * rank)) * (isStatement ? 0.3 : 1);
    yield replacement(document, `${value} ${sort}`, chance, node, value);
  }
}

/** For lists whose length matters more than what they hold. */
function allItems(document: Document, list: Node, value: string): Proposal {
  const items = list.children.filter((item) => item.text !== value && isValue(document, item));
  return batch(
    "items",
    0.3,
    listKey(list),
    items.length >= LONG_LIST ? items : [],
    (item) => unit(item, document.weight(item) - value.length),
    (item) => replace(item, value),
  );
}
