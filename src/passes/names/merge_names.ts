import { replace } from "../../edit/changes.ts";
import { eliminate, substitutionGain, type UsedName, usedNames } from "../../edit/eliminate.ts";
import { neighbours, priority } from "../../edit/limits.ts";
import type { Pass } from "../../edit/pass.ts";
import { nameKey, nameSpan } from "../../edit/uses.ts";
import { type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isAkin } from "../../syntax/modules/paths.ts";
import { argumentsAfter } from "../../syntax/tree/calls.ts";
import { isInside } from "../../syntax/names/names.ts";

const FEW_NAMES = 60;
const MOST_TARGETS = 2;
const COMPARED_TOKENS = 12;

/** Makes one name do for two: `int a; int b; f(a, b);` → `int a; f(a, a);`. */
export const mergeNames: Pass = {
  name: "merge-names",
  description: "use one name for two and delete the other's definition",
  stage: "fine",
  invents: true,
  *propose(document) {
    const { defined } = document.names;
    const share = priority(document, defined.length, FEW_NAMES);
    if (!share) return;
    const indexes = new Map(defined.map((name, index) => [name, index]));
    for (const used of usedNames(document)) {
      const { name, definition } = used;
      if (definition.node.file.language.words.entryPoints.has(name.text)) continue;
      const arities = used.uses.filter(({ file, token }) => file.tokens.text(token + 1) === "(")
        .map(({ file, token }) => argumentsAfter(file, token).length);
      const targets = neighbours(defined, indexes.get(name) ?? 0, FEW_NAMES)
        .map(({ definitions: [other] }) => other)
        .filter((other) => canReplace(other, used) && canTake(other, arities))
        .map((other) => ({ other, likeness: likeness(other, definition) }))
        .sort((a, b) => b.likeness - a.likeness).slice(0, MOST_TARGETS);
      for (const [rank, { other }] of targets.entries()) {
        yield eliminate(document, name, {
          kind: `${definition.role} ${rank}`,
          chance: share * (rank ? 0.08 : 0.15),
          gain: substitutionGain(document, name, other.name),
          key: [...nameKey(document, name), nameSpan(other)],
          use: (use) => replace(use, other.name),
        });
      }
    }
  },
};

function canReplace(other: Definition, { definition, uses }: UsedName): boolean {
  const { name, scope } = other;
  return name !== definition.name && sortOf(other) === sortOf(definition) &&
    isAkin(other.node.file, definition.node.file) &&
    (!scope || uses.every((use) => isInside(use, scope)));
}

/** Where types are declared, a call with more arguments than parameters is hardly worth a test. */
function canTake(other: Definition, arities: readonly number[]): boolean {
  if (other.role !== "function" || !other.node.file.language.profile.minimalTypes) return true;
  const { length } = argumentsAfter(other.node.file, other.token);
  return !length || arities.every((arity) => arity <= length);
}

function sortOf(definition: Definition): string {
  const { role } = definition;
  if (holdsMembers(definition)) return "type";
  return role === "parameter" || role === "variable" || role === "function" ? "value" : role;
}

/** Definitions that share more of their first tokens are likelier to have the same type. */
function likeness(a: Definition, b: Definition): number {
  const words = ({ node }: Definition): string[] =>
    node.file.tokens.texts.slice(node.first, Math.min(node.last, node.first + COMPARED_TOKENS));
  const [left, right] = [words(a), words(b)];
  const shared = left.filter((word, index) => word === right[index]).length;
  const isSameKind = (a.role === "function") === (b.role === "function");
  return shared / Math.max(left.length, right.length) + (a.node.first < b.node.first ? 0.2 : 0) +
    (isSameKind ? 1 : 0);
}
