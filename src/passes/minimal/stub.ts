import type { Node } from "../../syntax/tree/node.ts";
import { cutItems, replace } from "../../edit/changes.ts";
import { isInType } from "../../edit/contexts.ts";
import { type Pass, point, unit } from "../../edit/pass.ts";

/**
 * Deletes statements where that alone would break the types. A block that loses its end gets a
 * value of any type, and a match that loses arms gets one for all that is left:
 * `match x { A => f(); B => bug() }` → `match x { B => bug(); _ => panic() }`.
 */
export const stub: Pass = {
  name: "stub",
  description: "replace the end of a block, or match arms, with a value of any type",
  discards: true,
  invents: true,
  *propose(document) {
    for (const group of document.nodes) {
      const { anyValue, wildcard } = group.file.language.profile;
      if (!anyValue || group.shape !== "group" || group.head !== "{") continue;
      const { items, file } = group;
      const last = items.at(-1);
      if (!last || isInType(document, last)) continue;
      const isMatch = !!wildcard && items.some(isArm);
      if (!isMatch && last.shape !== "statement") continue;
      const arms = last.head === wildcard && isMatch ? items.slice(0, -1) : items;
      const filler = isMatch ? `${wildcard}=>${anyValue}` : anyValue;
      const separator = last.shape === "statement" ? file.newline : ",";
      yield {
        kind: isMatch ? "arms" : "end",
        chance: 0.45,
        key: [point(file, group.start)],
        units: arms.map((item) => unit(item, document.weight(item))),
        change(from, to) {
          const cut = items.slice(from, to);
          const { start } = cut[0] ?? last;
          if (to === items.length) return [replace({ file, start, end: last.end }, filler)];
          const needsArm = isMatch && arms.length === items.length;
          return [
            ...cutItems(cut),
            ...(needsArm ? [replace(point(file, last.end), separator + filler)] : []),
          ];
        },
      };
    }
  },
};

function isArm(item: Node): boolean {
  return item.operator === "=>" || item.children[0]?.operator === "=>";
}
