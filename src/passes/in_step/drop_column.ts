import type { Name } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { cutItems } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { batch, type Pass, point, type Proposal, unit } from "../../edit/pass.ts";
import { nameKey } from "../../edit/uses.ts";

/** Removes a column from a table's definition and from every row: `1,2⏎3,4` → `2⏎4`. */
export const dropColumn: Pass = {
  name: "drop-column",
  description: "remove a column from a table and from all of its rows",
  *propose(document) {
    for (const name of document.definedNames) yield* ofTable(document, name);
    for (const list of document.nodes) {
      if ((list.shape !== "statements" && list.shape !== "commas") || list.children.length < 2) {
        continue;
      }
      const rows = list.children.map(cellsOf);
      const width = rows[0].length;
      if (width < 2 || rows.some((row) => row.length !== width)) continue;
      const columns = rows[0].map((_, index) => rows.map((row) => row[index]));
      yield proposal(document, "rows", [point(list.file, list.start)], columns);
    }
  },
};

function cellsOf(row: Node): readonly Node[] {
  const content = row.shape === "statement" ? row.children[0] : row;
  return content?.shape === "commas" || content?.shape === "group" ? content.items : [];
}

function proposal(
  document: Document,
  kind: string,
  key: Proposal["key"],
  columns: Node[][],
): Proposal {
  const weigh = (cells: Node[]) =>
    unit(cells[0], cells.reduce((sum, cell) => sum + document.weight(cell) + 1, 0));
  return {
    ...batch(kind, 0.4, key, columns, weigh, () => []),
    keepsOne: true,
    change: (from, to) => cutItems(columns.slice(from, to).flat()),
  };
}

/** A statement that names the table has rows of values, perhaps after a list of their columns. */
function* ofTable(document: Document, table: Name): Generator<Proposal> {
  const { node: { file }, token, role } = table.definitions[0];
  if (role !== "type" || file.tokens.texts[token + 1] !== "(" || !file.tokens.opens(token + 1)) {
    return;
  }
  const heads = file.nodeAt(token + 1).items;
  const columns = heads.map((head) => [head]);
  for (const use of table.uses) {
    const statement = use.file.nodeAt(use.token).statement!;
    const groups = statement.nearest(({ shape }) => shape === "group").filter(({ first }) =>
      first > use.token
    );
    const named = groups[0]?.first === use.token + 1 && groups.length > 1 ? groups[0].items : heads;
    for (const { items } of groups.filter((group) => group.items.length === named.length)) {
      for (const [index, { head }] of named.entries()) {
        columns[heads.findIndex((column) => column.head === head)]?.push(items[index]);
      }
    }
  }
  if (columns.some((cells) => cells.length > 1)) {
    yield proposal(document, "table", nameKey(document, table), columns);
  }
}
