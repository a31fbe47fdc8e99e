import type { Definition } from "../syntax/definitions.ts";
import type { Names } from "../syntax/names.ts";
import type { Role } from "../syntax/profile.ts";
import type { Place } from "./pass.ts";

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
  const uses = parameters.flatMap((parameter, index) =>
    names.of(parameter).uses.map((use) => ({ use, value: values[index] }))
  ).filter(({ use, value }) => value && use.start >= code.start && use.end <= code.end)
    .sort((a, b) => a.use.start - b.use.start);
  let text = "";
  let at = code.start;
  for (const { use, value } of uses) {
    text += code.file.text.slice(at, use.start) + value;
    at = use.end;
  }
  return text + code.file.text.slice(at, code.end);
}
