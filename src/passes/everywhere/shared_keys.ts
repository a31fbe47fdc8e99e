import { keepOnly } from "../../edit/changes.ts";
import type { Edit } from "../../edit/pass.ts";
import { spanOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { isValue } from "../../edit/roles.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Bounds the climb from each key, which would be quadratic in deeply nested data. */
const MOST_LEVELS = 12;

/**
 * Literals that mirror each other, such as data and its schema, must lose their levels together.
 * Each gives way to what it has under a key that they share:
 * `check({fields: {a: T}}, {a: 1})` → `check(T, 1)`.
 */
export const descendSharedKeys: Edit = {
  stage: "fine",
  *propose({ nodes }) {
    const entries = nodes.flatMap((item) => {
      const pair = item.isItem && pairOf(item);
      const literal = pair && outermostLiteral(item);
      return literal ? { ...pair, item, literal } : [];
    });
    for (const own of Map.groupBy(entries, ({ key }) => key).values()) {
      const [first, ...others] = new Map(own.map((entry) => [entry.literal, entry])).values();
      if (!first || !others.length) continue;
      const changes = [first, ...others].flatMap(({ literal, value }) =>
        keepOnly(literal, spanOf(value))
      );
      yield together("shared key", [first.item], changes);
    }
  },
};

function outermostLiteral(item: Node): Node | undefined {
  let literal: Node | undefined;
  for (let inner = item, level = 0; inner.enclosure >= 0 && level < MOST_LEVELS; level++) {
    inner = item.file.nodeAt(inner.enclosure);
    if (inner.shape !== "group" || inner.head === "(" || !isValue(inner)) break;
    literal = inner;
  }
  return literal;
}
