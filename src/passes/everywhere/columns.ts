import { cutItems, cutTokens, replace } from "../../edit/changes.ts";
import { type Change, type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { spanOf, type TokenRun } from "../../edit/places.ts";
import { totalWeight } from "../../edit/proposals.ts";
import { replaceUse } from "../../edit/uses.ts";
import { isParameter } from "../../syntax/names/definitions.ts";
import type { Names } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { tablesIn } from "./tables.ts";

/**
 * Deletes the items at one position from all the lists that line up: a parameter with its
 * arguments, a column from its rows, or a part of a tuple and of all its patterns.
 * `f(a, b) {} f(1, 2);` → `f(b) {} f(2);`.
 */
export const deleteColumns: Edit = {
  invents: true,
  *propose(document) {
    const { names } = document;
    for (const { kind, key, columns, brackets, bareCalls = [], keepsOne } of tablesIn(document)) {
      const cut = (chosen: typeof columns, valueOf: Filler): Change[] => [
        ...brackets && chosen.length === columns.length
          ? brackets.map(cutBrackets)
          : cutItems(chosen.flat()),
        ...chosen.length === columns.length ? bareCalls.map(toBareName) : [],
        ...chosen.flatMap((column) => forUses(names, column, valueOf(column))),
      ];
      const proposal = (kind: string, own: typeof columns, valueOf: Filler): Proposal => ({
        kind,
        key,
        keepsOne,
        units: own.flatMap((column) =>
          column.slice(0, 1).map((head) =>
            unit(head, totalWeight(document, column) + column.length)
          )
        ),
        change: (from, to) => cut(own.slice(from, to), valueOf),
      });
      yield proposal(kind, columns, () => undefined);
      // A parameter that is still used can become what is passed for it.
      const passed: Filler = (column) => column.findLast((cell) => !names.definedBy(cell))?.text;
      const used = columns.filter((column) => passed(column) && forUses(names, column, "a").length);
      yield proposal(`bound ${kind}`, used, passed);
    }
  },
};

/** What the uses of a deleted parameter become. By default that is the least value or type. */
type Filler = (column: readonly Node[]) => string | undefined;

function toBareName(call: TokenRun): Change {
  return replace(spanOf(call), call.file.tokens.text(call.first + 1));
}

function cutBrackets({ file, first, last, before = "" }: Node): Change {
  const isLed = file.language.words.generics.has(before) || before === "::";
  return cutTokens(file, isLed ? first - 1 : first, last);
}

function forUses(names: Names, column: readonly Node[], value: string | undefined): Change[] {
  return column.flatMap((cell) => names.definedBy(cell) ?? []).filter(isParameter).flatMap(
    (parameter) => {
      const { values, anyValue, minimalTypes } = parameter.node.file.language.profile;
      const isType = parameter.role === "type-parameter";
      const text = value ?? (isType ? minimalTypes?.[0] : anyValue ?? values?.[0]);
      const uses = text ? names.outsideUses(names.of(parameter)) : [];
      return uses.map((use) => replaceUse(use, text ?? "", !isType && !value));
    },
  );
}
