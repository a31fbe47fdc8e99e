import { replace } from "../../edit/changes.ts";
import { eliminate, substitutionGain, type UsedName, usedNames } from "../../edit/eliminate.ts";
import { best, neighbours, priority } from "../../edit/limits.ts";
import type { Edit } from "../../edit/pass.ts";
import { isValueName, nameKey, nameSpan } from "../../edit/uses.ts";
import { isAkin } from "../../syntax/modules/paths.ts";
import { type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isInside } from "../../syntax/names/names.ts";

const FEW_NAMES = 60;
const MOST_TARGETS = 2;
const COMPARED_TOKENS = 12;

/** Makes one name do for two: `int a; int b; f(a, b);` → `int a; f(a, a);`. */
export const mergeNames: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    const { defined } = document.names;
    const share = priority(document, defined.length, FEW_NAMES);
    const indexes = new Map(defined.map((name, index) => [name, index]));
    for (const used of share ? usedNames(document) : []) {
      const { name, definition } = used;
      if (definition.node.file.language.words.entryPoints.has(name.text)) continue;
      const others = neighbours(defined, indexes.get(name) ?? 0, FEW_NAMES)
        .map(({ definitions: [other] }) => other).filter((other) => canReplace(other, used));
      for (
        const [rank, other] of best(others, MOST_TARGETS, (other) => likeness(other, definition))
          .entries()
      ) {
        yield eliminate(document, name, {
          kind: "to other name",
          rank,
          gain: share * substitutionGain(document, name, other.name),
          key: [...nameKey(document, name), nameSpan(other)],
          use: (use) => replace(use, other.name),
        });
      }
    }
  },
};

function canReplace(other: Definition, { definition, uses }: UsedName): boolean {
  const { name, scope, node: { file } } = other;
  return name !== definition.name && sortOf(other) === sortOf(definition) &&
    isAkin(file, definition.node.file) && (!scope || uses.every((use) => isInside(use, scope)));
}

function sortOf(definition: Definition): string {
  return holdsMembers(definition) ? "type" : isValueName(definition) ? "value" : definition.role;
}

/** Definitions that share more of their first tokens are likelier to have the same type. */
function likeness(a: Definition, b: Definition): number {
  const words = ({ node }: Definition): string[] =>
    node.file.tokens.texts.slice(node.first, Math.min(node.last, node.first + COMPARED_TOKENS));
  const [left, right] = [words(a), words(b)];
  const shared = left.filter((word, index) => word === right[index]).length;
  const isSameKind = (a.role === "function") === (b.role === "function");
  return shared / Math.max(left.length, right.length) + (a.node.first < b.node.first ? 0.2 : 0) +
    Number(isSameKind);
}
