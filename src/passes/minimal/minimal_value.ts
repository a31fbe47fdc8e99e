import type { Node } from "../../syntax/tree/node.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { replace } from "../../edit/changes.ts";
import { isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { batch, type Pass, point, type Proposal, single, unit } from "../../edit/pass.ts";

const LONG_LIST = 4;

/** Replaces an expression with the least there is: `f(a + b)` → `f(0)`. */
export const minimalValue: Pass = {
  name: "minimal-value",
  description: 'replace an expression with 0, "" or the like',
  *propose(document) {
    for (const node of document.nodes) {
      const { values = [], anyValue, statements } = node.file.language.profile;
      if (!values.length) continue;
      if (node.shape === "commas" && node.children.length >= LONG_LIST) {
        yield allItems(document, node, values[0]);
      }
      if (!isValue(document, node)) continue;
      const weight = document.weight(node);
      const isStatement = node.parent!.shape === "statement" && statements !== "forms";
      const choices = anyValue && !isStatement ? [values[0], anyValue, ...values.slice(1)] : values;
      for (const [rank, value] of choices.entries()) {
        const gain = weight - value.length;
        // A literal that is not to be 0 will hardly be a literal of some third type.
        const isFarFetched = isStatement || (isLiteral(node) && value !== anyValue);
        if (gain < 0 || (rank > 0 && (gain < 1 || isFarFetched))) continue;
        const chance = (value === anyValue ? 0.4 : 0.35 / (1 + rank * rank)) *
          (isStatement ? 0.3 : 1);
        const kind = `${value} ${
          isStatement ? "statement" : node.shape === "token" ? "token" : ""
        }`;
        yield single(kind, chance, [node], gain, () => [replace(node, value)]);
      }
    }
  },
};

function isLiteral({ shape, file, first }: Node): boolean {
  return shape === "token" && file.tokens.kinds[first] !== Kind.word;
}

/** For lists whose length matters more than what they hold. */
function allItems(document: Document, list: Node, value: string): Proposal {
  const items = list.children.filter((item) => item.text !== value && isValue(document, item));
  return batch(
    "items",
    0.3,
    [point(list.file, list.file.tokens.starts[list.enclosure] ?? 0)],
    items.length >= LONG_LIST ? items : [],
    (item) => unit(item, document.weight(item) - value.length),
    (item) => replace(item, value),
  );
}
