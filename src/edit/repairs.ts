import { isOwnImport } from "../syntax/names/definitions.ts";
import { isDefined, type Names, type Occurrence } from "../syntax/names/names.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { Kind } from "../syntax/scan/scanner.ts";
import { cutItems, cutTokens } from "./changes.ts";
import type { Document } from "./document.ts";
import type { Change } from "./pass.ts";
import { encloses, type Place } from "./places.ts";
import { isLink } from "./roles.ts";
import { assignmentTo, cutDefinitions, nameSpan } from "./uses.ts";

const known = new WeakMap<object, Fragile[]>();

/** A definition that is an error once none of these places is left, and the way to mend it. */
interface Fragile {
  readonly place: Place;
  readonly owner?: Place;
  readonly uses: readonly Place[];
  repair(): Change[];
}

/**
 * Adds the second edit that some deletions need: `mut` goes with the last assignment, and where the
 * language insists, a variable or an import goes with its last use. An import also goes with the
 * definition that it brings in.
 */
export function withRepairs(document: Document, changes: readonly Change[]): readonly Change[] {
  const all = [...changes];
  const isGone = (place: Place): boolean =>
    all.some((change) => !change.exact && encloses(change, place));
  // Backwards, since a repair can orphan only what was defined before.
  for (const { place, uses, owner = place, repair } of fragileIn(document).toReversed()) {
    if (uses.every(isGone) && !isGone(place) && !isGone(owner)) all.push(...repair());
  }
  return all;
}

function fragileIn(document: Document): Fragile[] {
  const { names } = document;
  let found = known.get(names);
  if (found) return found;
  known.set(names, found = document.files.flatMap((file) => openImports(names, file)));
  for (const definition of names.definitions) {
    const { node: { file }, token, role, scope } = definition;
    const { mutable, unusedIsError } = file.language.profile;
    const [name, place] = [names.of(definition), nameSpan(definition)];
    if (mutable && file.tokens.text(token - 1) === mutable) {
      const isTarget = (use: Occurrence): boolean =>
        !!assignmentTo(use) && use.file.tokens.text(use.token + 1).endsWith("=");
      const uses = name.uses.filter(isTarget);
      if (uses.length) {
        found.push({ place, uses, repair: () => [cutTokens(file, token - 1, token)] });
      }
    } else if (isOwnImport(definition)) {
      const uses = name.definitions.filter(({ role }) => role !== "import" && role !== "extension")
        .map(nameSpan);
      // In a list each takes the comma after it, so that any of them can go together.
      const { first, last, after } = file.itemAt(token);
      const repair = () =>
        after === ","
          ? [cutTokens(file, first, last + 1)]
          : cutDefinitions(document, { ...name, definitions: [definition] });
      if (uses.length) found.push({ place, uses, repair });
    } else if (unusedIsError && (role === "import" || (role === "variable" && scope))) {
      const uses = names.outsideUses(name);
      const repair = () => cutDefinitions(document, name);
      // A variable that leaves its function is no longer local.
      const owner = role === "variable" && definition.parent && nameSpan(definition.parent);
      if (uses.length) found.push({ place, uses, repair, owner: owner || undefined });
    }
  }
  return found;
}

/** What `import . "a"` brings in has no qualifier: any exported name that nothing else defines. */
function openImports(names: Names, file: ParsedFile): Fragile[] {
  const { tokens, language, nodes } = file;
  if (!language.profile.unusedIsError) return [];
  const uses = names.occurrences.filter(({ file: own, token, name }) =>
    own === file && !isDefined(name) && /^[A-Z]/.test(name.text) && !isLink(file, token - 1)
  );
  return nodes.filter(({ shape, last }) =>
    uses.length && shape === "statement" && tokens.kinds[last - 1] === Kind.string &&
    tokens.text(last - 2) === "."
  ).map((place) => ({ place, uses, repair: () => cutItems([place]) }));
}
