import type { Definition } from "../syntax/names/definitions.ts";
import type { Occurrence } from "../syntax/names/names.ts";
import { cutTokens } from "./changes.ts";
import type { Document } from "./document.ts";
import type { Change } from "./pass.ts";
import { encloses, type Place } from "./places.ts";
import { assignmentTo, cutDefinitions, nameSpan } from "./uses.ts";

const known = new WeakMap<object, Fragile[]>();

/** A definition that is an error once none of these uses is left, and the way to mend it. */
interface Fragile {
  readonly definition: Definition;
  readonly uses: readonly Occurrence[];
  repair(): Change[];
}

/**
 * Adds the second edit that some deletions need: `mut` goes with the last assignment, and where the
 * language insists, a variable or an import goes with its last use.
 */
export function withRepairs(document: Document, changes: readonly Change[]): readonly Change[] {
  const all = [...changes];
  const isGone = (place: Place): boolean =>
    all.some((change) => !change.exact && encloses(change, place));
  // Backwards, since a repair can orphan only what was defined before.
  for (const { definition, uses, repair } of fragileIn(document).toReversed()) {
    if (uses.every(isGone) && !isGone(nameSpan(definition))) all.push(...repair());
  }
  return all;
}

function fragileIn(document: Document): Fragile[] {
  const { names } = document;
  let found = known.get(names);
  if (found) return found;
  known.set(names, found = []);
  for (const definition of names.definitions) {
    const { node: { file }, token, role, scope } = definition;
    const { mutable, unusedIsError } = file.language.profile;
    const name = names.of(definition);
    if (mutable && file.tokens.text(token - 1) === mutable) {
      const isTarget = (use: Occurrence): boolean =>
        !!assignmentTo(use) && use.file.tokens.text(use.token + 1).endsWith("=");
      const uses = name.uses.filter(isTarget);
      if (uses.length) {
        found.push({ definition, uses, repair: () => [cutTokens(file, token - 1, token)] });
      }
    } else if (unusedIsError && (role === "import" || (role === "variable" && scope))) {
      const uses = names.outsideUses(name);
      const repair = () => cutDefinitions(document, name);
      if (uses.length) found.push({ definition, uses, repair });
    }
  }
  return found;
}
