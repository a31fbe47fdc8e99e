import { type Pass, type Place, point, type Proposal } from "../../edit/pass.ts";
import { groupAt } from "../../edit/places.ts";
import { type Column, columnCuts } from "../../edit/proposals.ts";
import { nameKey } from "../../edit/uses.ts";
import type { DefinedName } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Removes a column from a table's definition and from every row: `1,2⏎3,4` → `2⏎4`. */
export const dropColumn: Pass = {
  name: "drop-column",
  description: "remove a column from a table and from all of its rows",
  *propose(document) {
    const cuts = (kind: string, key: Place[], columns: Column[]): Proposal => ({
      ...columnCuts(document, kind, key, columns),
      keepsOne: true,
    });
    for (const name of document.definedNames) {
      const columns = columnsOfTable(name);
      if (columns.length) yield cuts("table", nameKey(document, name), columns);
    }
    for (const list of document.nodes) {
      const columns = columnsOfRows(list);
      if (columns.length > 1) yield cuts("rows", [point(list.file, list.start)], columns);
    }
  },
};

/** The columns of a list whose items are rows of one width. */
function columnsOfRows({ shape, children }: Node): Column[] {
  if ((shape !== "statements" && shape !== "commas") || children.length < 2) return [];
  const rows = children.map(cellsOf);
  const [heads = []] = rows;
  if (rows.some((row) => row.length !== heads.length)) return [];
  return heads.map((head, index) => ({ head, cells: rows.flatMap((row) => row[index] ?? []) }));
}

function cellsOf(row: Node): readonly Node[] {
  const content = row.shape === "statement" ? row.children[0] : row;
  return content?.shape === "commas" || content?.shape === "group" ? content.items : [];
}

/** A statement that names the table has rows of values, perhaps after a list of their columns. */
function columnsOfTable({ definitions: [{ node, token, role }], uses }: DefinedName): Column[] {
  const heads = role === "type" ? groupAt(node.file, token + 1, "(")?.items : undefined;
  if (!heads) return [];
  const columns = heads.map((head) => ({ head, cells: [head] }));
  for (const { file, token } of uses) {
    const groups = file.statementAt(token).nearest(({ shape }) => shape === "group")
      .filter(({ first }) => first > token);
    const [list, row] = groups;
    const order = (row && list?.first === token + 1 ? list.items : heads)
      .map(({ head }) => columns.find((column) => column.head.head === head));
    for (const { items } of groups.filter(({ items }) => items.length === order.length)) {
      for (const [index, cell] of items.entries()) order[index]?.cells.push(cell);
    }
  }
  return columns.some(({ cells }) => cells.length > 1) ? columns : [];
}
