import { cutTokens, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Change, type Pass, type Proposal, single } from "../../edit/pass.ts";
import { groupAt, type Site, sizeOf } from "../../edit/places.ts";
import { type Column, columnCuts, cutColumns } from "../../edit/proposals.ts";
import { childrenOf, labelOf } from "../../edit/substitution.ts";
import { nameKey, sitesOf, useSpan } from "../../edit/uses.ts";
import { type Definition, isParameter } from "../../syntax/names/definitions.ts";
import { type DefinedName, isInCode, isInside } from "../../syntax/names/names.ts";
import { argumentsAfter, parametersAfter } from "../../syntax/tree/calls.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Removes parameters with their arguments everywhere: `f(a, b) {} f(1, 2);` → `f(b) {} f(2);`. */
export const dropParameter: Pass = {
  name: "drop-parameter",
  description: "remove a parameter or type parameter with its argument in every use",
  invents: true,
  *propose(document) {
    for (const name of document.definedNames.flatMap(apart)) {
      const parameters = name.definitions.flatMap((own) => childrenOf(document.names, own))
        .filter(isParameter);
      if (name.definitions[0].node.file.language.profile.spacedLists) {
        yield* besideName(document, name, parameters);
        continue;
      }
      yield* withFields(document, name);
      for (const bracket of ["(", "<", "["]) {
        const own = parameters.filter(({ node }) => listAround(node)?.head === bracket);
        // Without parameters, a `[` is a subscript.
        if (own.length || bracket !== "[") yield* inStep(document, name, bracket, own);
      }
    }
  },
};

/** The constructors of different classes share a name and nothing else. */
function apart(name: DefinedName): DefinedName[] {
  const { text, definitions } = name;
  const owners = new Set(definitions.map(({ parent }) => parent));
  const areConstructors = definitions[0].node.file.language.words.constructors.has(text);
  return areConstructors && owners.size > 1
    ? definitions.map((own) => ({ text, definitions: [own], uses: [] }))
    : [name];
}

/** Where arguments need no brackets: `f a b = …` and `f 1 2`. */
function* besideName(
  document: Document,
  name: DefinedName,
  parameters: readonly Definition[],
): Generator<Proposal> {
  if (name.definitions[0].role !== "function") return;
  const lists = [
    ...name.definitions.map(({ node, token }) => parametersAfter(node.file, token)),
    ...name.uses.filter(isInCode).map(({ file, token }) => argumentsAfter(file, token)),
  ];
  const heads = lists.reduce((longest, list) => list.length > longest.length ? list : longest);
  const columns = heads.map((head, index) => ({
    head,
    cells: lists.flatMap((list) => list[index] ?? []),
  }));
  yield columnCuts(document, "blanks", nameKey(document, name), columns, (cut) => [
    ...cutColumns(cut),
    ...parameters.filter(({ node }) => cut.some(({ cells }) => cells.includes(node)))
      .flatMap((parameter) => forUses(document, parameter)),
  ]);
}

/** A class with no constructor takes its fields in order: `class A: x: int; y: int` and `A(1, 2)`. */
function* withFields(document: Document, name: DefinedName): Generator<Proposal> {
  const [type] = name.definitions;
  if (type.role !== "type") return;
  const { names } = document;
  const { constructors } = type.node.file.language.words;
  if (childrenOf(names, type).some(({ name }) => constructors.has(name) || name === type.name)) {
    return;
  }
  const fields = (blockOf(type)?.children ?? []).filter((field) =>
    field.file.tokens.isName(field.first) || names.definedBy(field)?.[0].role === "member"
  ).filter((field) => names.definedBy(field)?.[0].role !== "function");
  const lists = name.uses.filter(isInCode)
    .flatMap(({ file, token }) =>
      groupAt(file, token + 1, "(") ?? groupAt(file, token + 1, "{") ?? []
    )
    .filter(({ items }) => items.length && items.length <= fields.length);
  if (!lists.length) return;
  const isNamed = ({ operator }: Node): boolean => operator === "=" || operator === ":";
  const columns = fields.map((head, index) => ({
    head,
    cells: [
      head,
      ...lists.flatMap(({ items }) =>
        items.find((item, at) => isNamed(item) ? item.head === head.head : at === index) ?? []
      ),
    ],
  }));
  yield columnCuts(document, "fields", nameKey(document, name), columns);
}

function listAround(item: Node): Node | undefined {
  return item.closest(({ shape }) => shape === "group");
}

function* inStep(
  document: Document,
  name: DefinedName,
  bracket: string,
  parameters: readonly Definition[],
): Generator<Proposal> {
  const { names } = document;
  const declared = new Set(parameters.flatMap(({ node }) => listAround(node) ?? []));
  const passed = callsOf(document, name).flatMap((site) => listAfter(site, bracket) ?? []);
  const lists = [...new Set([...declared, ...passed])];
  const heads = lists[0]?.items ?? [];
  if (!heads.length || (lists.length < 2 && !parameters.length)) return;
  const hasReceiver = heads.slice(0, 1).some(isReceiver);
  const columns = heads.map((head, index): Column => ({
    head,
    cells: lists.flatMap((list) => {
      const omitsReceiver = hasReceiver && !declared.has(list) && hasImpliedReceiver(list, name);
      return itemFor(head, list, omitsReceiver ? index - 1 : index) ?? [];
    }),
  }));

  // A function keeps its `()`. A list of type parameters or of a variant's fields cannot be empty.
  const losesBrackets = bracket !== "(" ||
    (name.definitions[0].role === "member" && !parameters.length);
  const change = (cut: readonly Column[], value?: string): Change[] => [
    ...cut.length === columns.length && losesBrackets ? lists.map(cutWholeList) : cutColumns(cut),
    ...parameters.filter(({ node }) => cut.some(({ cells }) => cells.includes(node)))
      .flatMap((parameter) => forUses(document, parameter, value)),
  ];
  yield columnCuts(document, bracket, nameKey(document, name), columns, change);

  // A parameter that always gets the same argument can be that argument.
  for (const column of columns) {
    const parameter = parameters.find(({ node }) => node === column.head);
    const uses = parameter ? names.outsideUses(names.of(parameter)).length : 0;
    const values = column.cells.filter((cell) => !names.definedBy(cell));
    const [value] = values;
    if (!parameter || !uses || !value || values.some(({ text }) => text !== value.text)) continue;
    const gain = sizeOf(column.head) + (values.length - uses) * sizeOf(value) +
      uses * parameter.name.length;
    const bind = () => change([column], value.text);
    if (gain > 0) yield single(`bound ${bracket}`, 0.25, [column.head, value], gain, bind);
  }
}

/** Where a name is defined or used. A constructor is used wherever its class is. */
function callsOf({ names }: Document, name: DefinedName): Site[] {
  const { parent, node } = name.definitions[0];
  const isConstructor = parent && node.file.language.words.constructors.has(name.text);
  return [...sitesOf(name), ...isConstructor ? names.of(parent).uses.filter(isInCode) : []];
}

/** Type arguments may stand between a name and its arguments. */
function listAfter({ file, token }: Site, bracket: string): Node | undefined {
  const skipped = bracket === "(" ? groupAt(file, token + 1, "<") : undefined;
  return groupAt(file, skipped?.last ?? token + 1, bracket);
}

function isReceiver({ file: { tokens, language }, first, last }: Node): boolean {
  for (let at = first; at < last && !/^[:=]$/.test(tokens.text(at)); at = tokens.skip(at)) {
    if (language.words.receivers.has(tokens.text(at))) return true;
  }
  return false;
}

/** In `a.f(b)` the receiver stands before the dot, and in `A(b)` it is made by the call. */
function hasImpliedReceiver({ file, first, before }: Node, name: DefinedName): boolean {
  const { tokens, language } = file;
  return tokens.text(first - 2) === "." ||
    (language.words.constructors.has(name.text) && before !== name.text);
}

/** A labelled argument may stand anywhere. */
function itemFor(parameter: Node, { items }: Node, index: number): Node | undefined {
  const label = labelOf(parameter);
  return label ? items.find(({ head }) => head === label) : items[index];
}

function cutWholeList({ file, first, last, before = "" }: Node): Change {
  const isLed = file.language.words.generics.has(before) || before === "::";
  return cutTokens(file, isLed ? first - 1 : first, last);
}

/** What still uses a removed parameter gets this value, or else the least value or type. */
function forUses({ names }: Document, parameter: Definition, value?: string): Change[] {
  const { values, anyValue, minimalTypes } = parameter.node.file.language.profile;
  const isType = parameter.role === "type-parameter";
  const least = value ?? (isType ? minimalTypes?.[0] : anyValue ?? values?.[0]);
  if (!least) return [];
  return names.of(parameter).uses.filter((use) => !isInside(use, parameter.node))
    .map((use) => replace(useSpan(use, !isType && !value), least));
}
