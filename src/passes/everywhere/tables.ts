// Finds lists whose items correspond, so that an item can only go from all of them at once.

import { callAt, listAfter } from "../../edit/calls.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf } from "../../edit/meanings.ts";
import { point } from "../../edit/pass.ts";
import { groupAt, type Place, type Site, type TokenRun } from "../../edit/places.ts";
import { childrenOf } from "../../edit/substitution.ts";
import { nameKey } from "../../edit/uses.ts";
import { isParameter } from "../../syntax/names/definitions.ts";
import { type DefinedName, isInCode, type Names } from "../../syntax/names/names.ts";
import { pairOf } from "../../syntax/terms/pairs.ts";
import { namesReceiver, routinesOf } from "../../syntax/terms/routines.ts";
import { parametersAfter } from "../../syntax/tree/calls.ts";
import { isForm, partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Lists that line up, such as the parameters of a function and the arguments of its calls. */
export interface Table {
  readonly kind: string;
  readonly key: readonly Place[];
  /** The items at one position. The first is in the list that declares it, if one does. */
  readonly columns: readonly (readonly Node[])[];
  /** The brackets that must go with the last column, as those of type arguments do. */
  readonly brackets?: readonly Node[];
  /** The calls that become a bare name with the last column: `(f a)` → `f`. */
  readonly bareCalls?: readonly TokenRun[];
  readonly keepsOne?: boolean;
}

type Row = readonly (Node | undefined)[];

export function* tablesIn(document: Document): Generator<Table> {
  for (const name of document.definedNames.flatMap(apart)) {
    const key = nameKey(document, name);
    for (const table of listsAfter(document.names, name)) yield { ...table, key };
  }
  // Rows of one width are taken to match: those of one list, one definition or one file.
  const rows = document.nodes.filter((node) => cellsOf(node).length && !isArgumentList(node));
  const tuples = rows.filter(({ shape }) => shape === "group");
  const families = [
    ...Map.groupBy(rows, ({ parent }) => parent).values(),
    ...Map.groupBy(tuples, (row) => row.closest(({ parent }) => !parent?.parent)).values(),
    ...Map.groupBy(tuples, ({ file }) => file).values(),
  ];
  const formOf = (row: Node) => `${row.shape === "group" && row.head} ${cellsOf(row).length}`;
  const seen = new Map<Node, number>();
  for (const alike of families.flatMap((own) => [...Map.groupBy(own, formOf).values()])) {
    const [first, last] = [alike[0], alike.at(-1)];
    if (!first || !last || first === last || seen.get(first) === alike.length) continue;
    seen.set(first, alike.length);
    const key = [first, last].map(({ file, start }) => point(file, start));
    yield { kind: "rows", key, columns: columnsOf(alike.map(cellsOf)), keepsOne: true };
  }
}

function isArgumentList({ shape, file, first }: Node): boolean {
  return shape === "group" && file.tokens.endsOperand(first - 1) && !file.tokens.startsLine[first];
}

/** The items of a tuple, or of a line with commas. */
function cellsOf(row: Node): readonly Node[] {
  const list = row.shape === "statement" || row.shape === "group" ? row.children[0] : undefined;
  return list?.shape === "commas" ? list.children : [];
}

/**
 * Lines up rows with the first. A cell with a label, as in `f(b=1)`, is in the column of that
 * name.
 */
function columnsOf([heads = [], ...rows]: readonly Row[]): Node[][] {
  const names = heads.map((head) => head?.head);
  const positionOf = (cell: Node, index: number): number => {
    const label = pairOf(cell)?.key ?? passedLabel(cell);
    return label && names.includes(label) ? names.indexOf(label) : index;
  };
  return heads.flatMap((head, column) => {
    const cells = rows.flatMap((row) =>
      row.find((cell, at) => cell && positionOf(cell, at) === column) ?? []
    );
    return head ? [[head, ...cells]] : [];
  });
}

/** The label of a parameter whose argument is passed by name. */
function passedLabel({ file: { tokens, language }, first, head }: Node): string | undefined {
  return language.words.labelMarks.has(tokens.text(first + 1)) ? head : undefined;
}

/** The constructors of different classes share a name and nothing else. */
function apart(name: DefinedName): DefinedName[] {
  const { text, definitions } = name;
  const areConstructors = definitions[0].node.file.language.words.constructors.has(text);
  return areConstructors && new Set(definitions.map(({ parent }) => parent)).size > 1
    ? definitions.map((own) => ({ text, definitions: [own], uses: [] }))
    : [name];
}

/** The lists that follow a name wherever it is defined or used. */
function* listsAfter(names: Names, name: DefinedName): Generator<Omit<Table, "key">> {
  const [definition] = name.definitions;
  const { node, node: { file }, parent, role } = definition;
  const { words: { constructors }, profile } = file.language;
  const children = name.definitions.flatMap((own) => childrenOf(names, own));
  // A constructor is called wherever its class is.
  const owner = parent && constructors.has(name.text) ? names.of(parent) : undefined;
  const uses = [...name.uses, ...owner?.uses ?? []].filter(isInCode);
  const declaring = name.definitions.map(({ node: { file }, token }) => ({ file, token }));
  if (profile.spacedLists && role === "function") {
    const rows = declaring.map(({ file, token }) => parametersAfter(file, token));
    rows.push(...uses.map((use) => callAt(use).values));
    return yield {
      kind: "parameters",
      columns: columnsOf(rows.sort((a, b) => b.length - a.length)),
    };
  }
  if (isForm(node)) {
    const list = partsOf(node).find(({ last }) => last > definition.token + 1);
    const heads = partsOf(list).filter(({ first }) => first > definition.token);
    const calls = uses.map(callAt).filter(({ values }) => values.length);
    if (role !== "function" || !calls.length) return;
    const columns = columnsOf([heads, ...calls.map(({ values }) => values)]);
    return yield { kind: "parameters", columns, bareCalls: profile.sorts && calls };
  }
  const groups = children.filter(isParameter).flatMap((own) =>
    own.node.closest(({ shape }) => shape === "group") ?? []
  );
  const method = routinesOf(file).get(node);
  for (const bracket of ["(", "<", "["]) {
    const declared = groups.filter(({ head }) => head === bracket);
    const lists = [
      ...new Set([
        ...declared,
        ...[...declaring, ...uses].flatMap((site) => listAfter(site, bracket) ?? []),
      ]),
    ];
    // Without parameters, a `[` is a subscript.
    if (!declared.length && (bracket === "[" || lists.length < 2)) continue;
    // In `a.f(b)` the receiver stands before the dot, and in `A(b)` the call makes it.
    const omitsReceiver = (list: Node): boolean =>
      bracket === "(" && !!method && namesReceiver(method) && !declared.includes(list) &&
      (list.before !== name.text || list.file.tokens.text(list.first - 2) === ".");
    const rows = lists.map((list) => omitsReceiver(list) ? [undefined, ...list.items] : list.items);
    // A function keeps its `()`. A list of type parameters or of a variant's fields cannot be empty.
    const brackets = bracket !== "(" || (role === "member" && !declared.length) ? lists : undefined;
    yield {
      kind: bracket === "(" ? "parameters" : "type parameters",
      columns: columnsOf(rows),
      brackets,
    };
  }
  const hasConstructor = children.some((own) =>
    constructors.has(own.name) || own.name === name.text
  );
  if (role !== "type" || hasConstructor) return;
  // The columns of a table, or else the fields of a type: `class A: x: int; y: int` and `A(1, 2)`.
  const heads = groupAt(file, definition.token + 1, "(")?.items;
  const fields = blockOf(definition)?.items.filter((field) =>
    (names.definedBy(field)?.[0].role ?? (file.tokens.isName(field.first) && "member")) === "member"
  );
  const rows = fields?.length
    ? uses.flatMap((use) => listAfter(use, "(") ?? listAfter(use, "{") ?? []).map(({ items }) =>
      items
    )
    : uses.flatMap((use) => valueRows(use, heads ?? []));
  if (rows.some(({ length }) => length)) {
    yield { kind: "fields", columns: columnsOf([fields?.length ? fields : heads ?? [], ...rows]) };
  }
}

/** The rows of values in a statement that names a table, perhaps after a list of their columns. */
function valueRows({ file, token }: Site, heads: readonly Node[]): Row[] {
  const groups = file.statementAt(token).nearest(({ shape }) => shape === "group")
    .filter(({ first }) => first > token);
  const order = groups[1] && groups[0]?.first === token + 1 ? groups[0].items : heads;
  return groups.filter(({ items }) => items.length === order.length)
    .map(({ items }) =>
      heads.map(({ head }) => items[order.findIndex((other) => other.head === head)])
    );
}
