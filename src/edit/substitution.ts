import type { Definition } from "../syntax/names/definitions.ts";
import { isInCode, type Names } from "../syntax/names/names.ts";
import type { Role } from "../syntax/profile.ts";
import type { Node } from "../syntax/tree/node.ts";
import { replace } from "./changes.ts";
import type { Change, Place } from "./pass.ts";
import { encloses } from "./places.ts";
import { placed } from "./stand_ins.ts";

const children = new WeakMap<Names, Map<Definition | undefined, Definition[]>>();

/** The definitions that lie directly in another: its parameters, members and locals. */
export function childrenOf(names: Names, owner: Definition): readonly Definition[] {
  const byParent = children.get(names) ?? Map.groupBy(names.definitions, ({ parent }) => parent);
  children.set(names, byParent);
  return byParent.get(owner) ?? [];
}

export function parametersOf(names: Names, owner: Definition, role: Role): Definition[] {
  return childrenOf(names, owner).filter((child) => child.role === role);
}

/** The text of a place, with each parameter replaced by its value, if it has one. */
export function substituted(
  names: Names,
  code: Place,
  parameters: readonly Definition[],
  values: readonly string[],
): string {
  const changes = parameters.flatMap((parameter, index) => {
    const value = values[index];
    if (!value) return [];
    return names.of(parameter).uses.map((use) => {
      // With its sigil, where the two are one leaf.
      const leaf = isInCode(use) ? use.file.nodeAt(use.token) : undefined;
      const isOperand = leaf && parameter.role === "parameter";
      return replace(leaf ?? use, isOperand ? placed(leaf, value) : value);
    });
  });
  return textAfter(code, changes.filter((change) => encloses(code, change)));
}

/** The text of a place after changes inside it. Only deletions may overlap. */
export function textAfter(place: Place, changes: readonly Change[]): string {
  let text = "";
  let at = place.start;
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    text += place.file.text.slice(at, change.start) + (change.text ?? "");
    at = Math.max(at, change.end);
  }
  return text + place.file.text.slice(at, place.end);
}

/** The label of a parameter whose argument is passed by name. */
export function labelOf({ file: { tokens, language }, first, head }: Node): string | undefined {
  return language.words.labelMarks.has(tokens.text(first + 1)) ? head : undefined;
}
