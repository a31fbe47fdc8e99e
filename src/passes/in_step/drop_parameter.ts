import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, isInside, type Name } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { cutItems, cutTokens, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Proposal, single, unit } from "../../edit/pass.ts";
import { nameKey, useSpan } from "../../edit/uses.ts";

/** These are called by the name of their class. */
const CONSTRUCTORS = new Set(["__init__", "constructor", "init"]);

/** Removes parameters with their arguments everywhere: `f(a, b) {} f(1, 2);` → `f(b) {} f(2);`. */
export const dropParameter: Pass = {
  name: "drop-parameter",
  description: "remove a parameter or type parameter with its argument in every use",
  *propose(document) {
    const lists = Map.groupBy(
      document.names.definitions.filter(({ role }) =>
        role === "parameter" || role === "type-parameter"
      ),
      ({ parent }): Name | undefined => parent && document.names.of(parent),
    );
    for (const name of document.definedNames) {
      const parameters = lists.get(name) ?? [];
      for (const bracket of ["(", "<", "["]) {
        const own = parameters.filter(({ node }) => groupOf(node).head === bracket);
        yield* inStep(document, name, bracket, own);
      }
    }
  },
};

function groupOf(item: Node): Node {
  return item.closest(({ shape }) => shape === "group")!;
}

function* inStep(
  document: Document,
  name: Name,
  bracket: string,
  parameters: Definition[],
): Generator<Proposal> {
  const { parent } = name.definitions[0];
  const creations = parent && CONSTRUCTORS.has(name.text)
    ? document.names.of(parent).uses.filter(isInCode)
    : [];
  const sites = [
    ...name.definitions.map(({ node: { file }, token }) => ({ file, token })),
    ...name.uses.filter(isInCode),
    ...creations,
  ];
  const groups = new Set(parameters.map(({ node }) => groupOf(node)));
  for (const { file, token } of sites) {
    const { texts, partners } = file.tokens;
    const open = texts[token + 1] === "<" && bracket === "("
      ? file.tokens.skip(token + 1)
      : token + 1;
    if (texts[open] === bracket && partners[open] > open) groups.add(file.nodeAt(open));
  }
  const [model] = groups;
  if (!model?.items.length || (groups.size < 2 && !parameters.length)) return;
  if (bracket === "[" && !parameters.length) return;
  const count = model.items.length;
  const labels = model.items.map((item) => /^(\w+)[~?]/.exec(item.text)?.[1]);

  /** A method's receiver is its first parameter, and a labelled argument may stand anywhere. */
  const argument = (group: Node, index: number): Node | undefined => {
    const label = labels[index];
    if (label) return group.items.find((item) => item.head === label);
    const hasReceiver = group.file.tokens.texts[group.first - 2] === "."
      ? /^(&? ?mut |&)?self\b/.test(model.items[0].text)
      : name.text === "__init__" && group.before !== name.text;
    return group.items[hasReceiver ? index - 1 : index];
  };
  const column = (index: number): Node[] =>
    [...groups].flatMap((group) => argument(group, index) ?? []);

  const gainOf = (index: number): number =>
    column(index).reduce((sum, node) => sum + document.weight(node) + 1, 0);
  const change = (from: number, to: number, value?: string): Change[] => {
    const items = Array.from({ length: to - from }, (_, offset) => column(from + offset)).flat();
    const removed = parameters.filter(({ node }) => items.includes(node));
    const losesBrackets = bracket !== "(" ||
      (name.definitions[0].role === "member" && !parameters.length);
    return [
      ...to - from === count && losesBrackets ? [...groups].map(cutWholeList) : cutItems(items),
      ...removed.flatMap((parameter) => forUses(document, parameter, value)),
    ];
  };
  const key = nameKey(document, name);
  const units = model.items.map((item, index) => unit(item, gainOf(index)));
  yield { kind: bracket, chance: 0.4, key, units, change };

  // A parameter that always gets the same argument can be that argument.
  for (const [index, item] of model.items.entries()) {
    const parameter = parameters.find(({ node }) => node === item);
    const uses = parameter ? document.names.outsideUses(document.names.of(parameter)).length : 0;
    const passed = uses ? column(index).filter((node) => !document.names.definedBy(node)) : [];
    const [value, other] = new Set(passed.map(({ text }) => text));
    if (value === undefined || other !== undefined) continue;
    const gain = item.text.length + (passed.length - uses) * value.length +
      uses * parameter!.name.length;
    const bind = () => change(index, index + 1, value);
    if (gain > 0) yield single(`bound ${bracket}`, 0.25, [item, passed[0]], gain, bind);
  }
}

function cutWholeList({ file, first, last, before }: Node): Change {
  return cutTokens(file, before === "template" || before === "::" ? first - 1 : first, last);
}

/** What still uses a removed parameter gets this value, or else the least value or type. */
function forUses({ names }: Document, parameter: Definition, value?: string): Change[] {
  const { values, anyValue, minimalTypes } = parameter.node.file.language.profile;
  const isType = parameter.role === "type-parameter";
  const least = value ?? (isType ? minimalTypes?.[0] : anyValue ?? values?.[0]);
  return names.of(parameter).uses.filter((use) => least && !isInside(use, parameter.node))
    .map((use) => replace(useSpan(use, !isType && !value), least!));
}
