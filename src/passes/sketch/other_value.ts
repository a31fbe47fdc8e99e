import { isValue } from "../../edit/contexts.ts";
import type { Pass } from "../../edit/pass.ts";
import { replacement } from "../../edit/proposals.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { likeliest } from "./likeliest.ts";

const NUMBERS = ["1", "-1"];
const MOST_PLACES = 5;

/** Where zero will not do, a sign may be all that matters: `repeat(a - len(b))` → `repeat(-1)`. */
export const otherValue: Pass = {
  name: "other-value",
  description: "replace an expression with 1 or -1",
  stage: "fine",
  invents: true,
  *propose(document) {
    const values = document.nodes.filter((node) =>
      node.file.language.profile.isSketch && node.parent?.shape !== "statement" &&
      document.weight(node) > 2 && isValue(document, node)
    );
    for (const node of likeliest(values, (value) => document.weight(value), MOST_PLACES)) {
      for (const number of NUMBERS) yield replacement(document, number, 0.06, node, number);
    }
    for (const list of document.nodes.filter(isPostfix)) {
      for (const { last } of list.children.slice(1, -1).slice(-MOST_PLACES)) {
        const operands = { file: list.file, first: list.first, last };
        yield replacement(document, "operands", 0.1, operands, "0 0");
      }
    }
  },
};

/** Where operands come first, any words before an operator may be what computes them. */
function isPostfix({ isSpacedList, file }: Node): boolean {
  return isSpacedList && file.language.definers.has(":");
}
