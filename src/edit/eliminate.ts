import { type Definition, isParameter } from "../syntax/names/definitions.ts";
import type { DefinedName, Name, Occurrence } from "../syntax/names/names.ts";
import type { Node } from "../syntax/tree/node.ts";
import { cutItems } from "./changes.ts";
import type { Document } from "./document.ts";
import { type Change, type Features, type Proposal, single } from "./pass.ts";
import type { Place } from "./places.ts";
import { cutDefinitions, definitionWeight, nameKey } from "./uses.ts";

/** How to do without a name. Its functions run only if the proposal is tried. */
export interface Elimination extends Features {
  readonly gain: number;
  /** By default, `nameKey`. */
  readonly key?: readonly Place[];
  /** What becomes of the definitions. By default they are cut. */
  definitions?(): readonly Change[];
  /** What becomes of each use outside the definitions. */
  use?(use: Occurrence): Change | readonly Change[];
  /** Statements or list items that go too. */
  items?(): Iterable<Node>;
}

/** Cuts the definitions of a name and changes every use. */
export function eliminate(document: Document, name: DefinedName, how: Elimination): Proposal {
  const { kind, variant = name.definitions[0].role, rank } = how;
  return single({ kind, variant, rank }, how.key ?? nameKey(document, name), how.gain, () => [
    ...how.definitions?.() ?? cutDefinitions(document, name),
    ...cutItems(how.items?.() ?? []),
    ...document.names.outsideUses(name).flatMap((use) => how.use?.(use) ?? []),
  ]);
}

export interface UsedName {
  readonly name: DefinedName;
  /** The first one that does more than import or extend it, if any does. */
  readonly definition: Definition;
  /** Those outside the definitions; there is at least one. */
  readonly uses: readonly Occurrence[];
}

/** The names worth a look whose definitions cannot go alone. Parameters go with their arguments. */
export function* usedNames(document: Document): Generator<UsedName> {
  for (const name of document.definedNames) {
    const definition = name.definitions.find(({ role }) =>
      role !== "import" && role !== "extension"
    ) ??
      name.definitions[0];
    const uses = document.names.outsideUses(name);
    if (uses.length && !isParameter(definition)) yield { name, definition, uses };
  }
}

/** What it saves to cut a name's definitions and write this text for each use. */
export function substitutionGain(document: Document, name: Name, text: string): number {
  const uses = document.names.outsideUses(name);
  return definitionWeight(document, name) + uses.length * (name.text.length - text.length);
}
