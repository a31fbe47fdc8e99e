import { cutItems } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, point, single } from "../../edit/pass.ts";
import { encloses, sizeOf } from "../../edit/places.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { type Entity, isFriend, type Reach } from "../../syntax/names/dependencies.ts";
import type { Name, Names, Occurrence } from "../../syntax/names/names.ts";

/** In less than this, what is unused is about all that is unreached. */
const FEWEST_ENTITIES = 60;

/**
 * Keeps only what the entry point or the failing place can reach. Unlike `dropUnused`, it takes an
 * overload, an operator or a specialization to be out of reach while a type in its signature is:
 * `struct P {}; void f(P); void f(int); int main() { f(0); }` → `void f(int); int main() { f(0); }`.
 */
export const keepReached: Edit = {
  stage: "whole",
  discards: true,
  isolates: true,
  *propose(document) {
    const [file] = document.files;
    const isCompiled = document.files.some(({ language }) => language.profile.runtime?.entry);
    if (!file || !isCompiled || document.isPartial) return;
    const { names, dependencies } = document;
    const starts = dependencies.entities.length < FEWEST_ENTITIES ? [] : startsOf(document);
    if (!starts.length) return;
    const roots = [...starts, ...dependencies.entities.filter((each) => isImplied(names, each))];
    for (const [rank, namesMembers] of [true, false].entries()) {
      const dead = (missing: readonly string[]) => {
        const isMissed = ({ definitions, trait }: Entity): boolean =>
          definitions.some(({ name }) => missing.includes(name)) || missing.includes(trait ?? "");
        const reach: Reach = {
          needs: (entity) =>
            starts.includes(entity) || isMissed(entity) ? [] : neededBy(names, entity),
          mustBeNamed: (member) => mustBeNamed(member) && (namesMembers || isFriend(member)),
        };
        const missed = missing.length ? dependencies.entities.filter(isMissed) : [];
        return dependencies.unreached([...roots, ...missed], reach);
      };
      const nodes = dead([]);
      const gain = nodes.reduce((sum, node) => sum + sizeOf(node), 0);
      if (!gain) return;
      yield {
        ...single({ kind: "unreached", rank }, [point(file, 0)], gain, () => cutItems(nodes)),
        amend: (missing) => cutItems(dead(missing)),
      };
    }
  },
};

/** The entry point and what holds a place of the failure, or else the last thing in the files. */
function startsOf({ dependencies: { entities, roots }, clues }: Document): Entity[] {
  const starts = entities.filter(({ node, depth, definitions: [own] }) =>
    (!depth && own && node.file.language.words.entryPoints.has(own.name)) ||
    clues.spots.some((spot) => spot.hasLine && encloses(node, point(spot.file, spot.start)))
  );
  return starts.length ? starts : roots.filter(({ depth }) => !depth).slice(-1);
}

/** Whether an entity may be in use though nothing names it: an operator, or a library's trait. */
function isImplied(names: Names, { definitions: [own], depth }: Entity): boolean {
  if (!own) return !depth;
  return isForeign(own) && names.of(own).definitions.every(isForeign);
}

function isForeign({ role }: Definition): boolean {
  return role === "import" || role === "extension";
}

/** A field may be needed by its position, and a trait's method by the trait. */
function mustBeNamed({ definitions: [own], node }: Entity): boolean {
  return !!node.file.language.profile.declarators && /^(function|type)$/.test(own?.role ?? "");
}

/** The names without which an entity is of no use. One that only its own name can reach has none. */
function neededBy(names: Names, { node, definitions: [own], uses }: Entity): Name[] {
  const { file, file: { tokens, language: { definers, profile, words } }, first, last } = node;
  if (
    own &&
    (own.role === "import" || (own.role !== "extension" && names.of(own).definitions.length === 1))
  ) return [];
  const atoms = tokens.atoms(first, last);
  const operator = atoms.find((at) => words.overloaders.has(tokens.text(at)));
  const isExtension = own?.role === "extension" ||
    atoms.some((at) => definers.get(tokens.text(at)) === "extension");
  if (!own && !node.statement && operator === undefined && !isExtension && !profile.declarators) {
    return words.tests.has(node.head) ? [...uses] : [];
  }
  // From the name's qualifier to the end of the parameters or of the arguments that it specializes.
  let from = isExtension ? first : operator ?? own?.token ?? first;
  while (tokens.text(from - 1) === "::" && from - 2 >= first) {
    from = tokens.partner(from - 2) < 0 ? from - 2 : tokens.partner(from - 2) - 1;
  }
  const end = atoms.find((at) =>
    at > from &&
    (/^[{=:;]$/.test(tokens.text(at)) && at - 1 !== operator ||
      tokens.text(at - 1) === ")" && tokens.text(at) !== "(")
  );
  // A type that only helps to work out another need not be in use: `f(typename A<T>::type)`.
  const isOutermost = ({ token }: Occurrence): boolean => {
    const { enclosure } = file.nodeAt(token);
    const next = tokens.text(token + 1) === "<" ? tokens.skip(token + 1) : token + 1;
    return enclosure === node.enclosure ||
      (atoms.includes(enclosure) && tokens.text(next) !== "::" &&
        file.itemAt(token).operator !== "=");
  };
  return occurrencesIn(names, { file, first: from, last: end ?? last })
    .filter(isOutermost)
    .filter(({ name }) => name.definitions.some(isConcreteType))
    .filter(({ defines, name }) => isExtension || !defines && (!own || name !== names.of(own)))
    .map(({ name }) => name);
}

/** An alias may be reached by another name, and a trait by its methods alone. */
function isConcreteType({ role, node, token, parent }: Definition): boolean {
  return (!parent || parent.role === "namespace") &&
    (role === "enum" ||
      node.file.language.words.aggregates.has(node.file.tokens.text(token - 1)) && role === "type");
}
