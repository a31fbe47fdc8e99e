import type { Definition } from "../syntax/names/definitions.ts";
import type { Names } from "../syntax/names/names.ts";
import type { Role } from "../syntax/profile.ts";
import { replace } from "./changes.ts";
import type { Change, Place } from "./pass.ts";

export function parametersOf(names: Names, owner: Definition, role: Role): Definition[] {
  return names.definitions.filter((other) => other.parent === owner && other.role === role);
}

/** The text of a place, with each parameter replaced by its value. */
export function substituted(
  names: Names,
  code: Place,
  parameters: readonly Definition[],
  values: readonly string[],
): string {
  const changes = parameters.flatMap((parameter, index) =>
    names.of(parameter).uses.map((use) => replace(use, values[index]))
  );
  return textAfter(
    code,
    changes.filter(({ start, end, text }) => text && start >= code.start && end <= code.end),
  );
}

/** The text of a place after changes that lie apart inside it. */
export function textAfter(place: Place, changes: readonly Change[]): string {
  let text = "";
  let at = place.start;
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    text += place.file.text.slice(at, change.start) + change.text;
    at = change.end;
  }
  return text + place.file.text.slice(at, place.end);
}
