import { cutItems } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, unit } from "../../edit/pass.ts";
import { listKey } from "../../edit/places.ts";
import { hasHead } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** By the shape of the list, or by what the item defines. */
const CHANCES = {
  statements: 0.5,
  commas: 0.3,
  chain: 0.4,
  phrase: 0.2,
  clauses: 0.2,
  used: 0.08,
  overloaded: 0.3,
};
type Sort = keyof typeof CHANCES;
/** A phrase or a run of clauses with more parts than this is cut as if it were a list. */
const LONG_RUN = 24;

/** Deletes runs of statements, list items or operands: `a; b; c;` → `b;`. */
export const deleteItems: Pass = {
  name: "delete",
  description: "delete statements, list items and operands",
  discards: true,
  *propose(document) {
    for (const list of document.nodes) {
      const items = itemsOf(list);
      if (!items.length) continue;
      const isTop = !list.parent;
      for (const [sort, own] of Map.groupBy(items, (item) => sortOf(document, list, item))) {
        const isWhole = own.length === list.children.length;
        yield {
          kind: `${sort} ${list.operator ?? ""}`,
          chance: CHANCES[sort] * (/^[=:]$/.test(list.operator ?? "") ? 0.4 : 1),
          key: listKey(list),
          units: own.map((item) => unit(item, document.weight(item) + 1)),
          keepsOne: isWhole && (isTop ? document.files.length === 1 : !canBeEmpty(list)),
          change: (from, to) => cutItems(own.slice(from, to)),
        };
      }
    }
  },
};

function itemsOf(list: Node): readonly Node[] {
  const { shape, children } = list;
  if (shape === "group") return children[0]?.isItem ? children : [];
  if (list.isSpacedList && list.file.language.arms.has(list.head)) return children.slice(1);
  if (shape === "chain" || shape === "commas") return children;
  if (shape === "phrase" || shape === "clauses") return children.length > LONG_RUN ? children : [];
  if (shape !== "statements") return [];
  return hasHead(list) ? children.slice(1) : children;
}

function canBeEmpty({ shape, parent }: Node): boolean {
  return shape === "statements" || shape === "group" ||
    (shape === "commas" && (parent?.shape === "group" || parent?.shape === "phrase"));
}

/** A definition that is still used can seldom go, so it must not spoil its neighbours' groups. */
function sortOf(document: Document, list: Node, item: Node): Sort {
  const { names, dependencies } = document;
  const used = dependencies.at(item)?.definitions.map((definition) => names.of(definition))
    .filter((name) => names.outsideUses(name).length > 0) ?? [];
  if (used.length) return used.every((name) => name.definitions.length > 1) ? "overloaded" : "used";
  const { shape } = list;
  const isOwnSort = shape === "statements" || shape === "chain" || shape === "phrase" ||
    shape === "clauses";
  return isOwnSort ? shape : "commas";
}
