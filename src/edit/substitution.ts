import type { Definition } from "../syntax/names/definitions.ts";
import { isInCode, type Names, type Occurrence } from "../syntax/names/names.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Role } from "../syntax/profile.ts";
import { fill } from "../syntax/runtime.ts";
import type { Node } from "../syntax/tree/node.ts";
import { replace } from "./changes.ts";
import type { Change } from "./pass.ts";
import { encloses, type Place, spanOf, type TokenRun } from "./places.ts";
import { placed } from "./stand_ins.ts";
import { replaceUse, useSpan } from "./uses.ts";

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

/** Puts type arguments for the uses of a definition's type parameters. */
export function instantiate(names: Names, owner: Definition, list: Node | undefined): Change[] {
  return parametersOf(names, owner, "type-parameter").flatMap((parameter, index) =>
    names.of(parameter).uses.map((use) => replace(use, list?.items[index]?.text ?? parameter.name))
  );
}

/** Puts a value for a use, with the path that leads to it and in any parentheses that it needs. */
export function putFor(use: Occurrence, value: string): Change {
  const place = useSpan(use, false);
  const run = { file: use.file, first: use.file.tokenAt(place.start), last: use.token + 1 };
  return replaceUse(use, isInCode(use) ? placed(run, value) : value);
}

/** The text of some code after those of the changes that lie in it, without its indentation. */
export function movedText(code: TokenRun, changes: readonly Change[] = []): string {
  const place = spanOf(code);
  return textAfter(place, changes.filter((change) => encloses(place, change)))
    .replaceAll(`\n${code.file.indentAt(place.start)}`, "\n");
}

/** Puts lines in a place, with its indentation and its file's line endings. */
export function putLines(place: Place, lines: string): Change {
  const { file, start } = place;
  return replace(place, lines.replace(/\r?\n/g, file.newline + file.indentAt(start)));
}

/** A statement that makes a variable, if the language's profile says how. */
export function bindingOf(
  { language: { profile } }: ParsedFile,
  name: string,
  value: string,
  isAssigned = false,
  type: string = profile.minimalTypes?.[0] ?? "",
): string | undefined {
  const mutable = isAssigned ? profile.mutable ?? "" : "";
  return profile.runtime && fill(profile.runtime.bind, { name, value, type, mutable });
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
