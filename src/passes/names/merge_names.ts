import { type Definition, isParameter } from "../../syntax/names/definitions.ts";
import { isInside, type Name, type Occurrence } from "../../syntax/names/names.ts";
import { replace } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { cutDefinitions, definitionWeight, nameKey, nameSpan } from "../../edit/uses.ts";

const MOST_NAMES = 60;
const MOST_TARGETS = 2;

/** Makes one name do for two: `int a; int b; f(a, b);` → `int a; f(a, a);`. */
export const mergeNames: Pass = {
  name: "merge-names",
  description: "use one name for two and delete the other's definition",
  *propose(document) {
    const { defined } = document.names;
    if (defined.length > MOST_NAMES) return;
    for (const name of document.definedNames) {
      const uses = document.names.outsideUses(name);
      const definition = name.definitions[0];
      if (!uses.length || isParameter(definition)) continue;
      const targets = defined.filter((other) =>
        other.text !== name.text && canReplace(other, definition, uses)
      )
        .map((other) => ({ other, likeness: likeness(other.definitions[0], definition) }))
        .sort((a, b) => b.likeness - a.likeness).slice(0, MOST_TARGETS);
      for (const [rank, { other }] of targets.entries()) {
        const gain = definitionWeight(document, name) +
          uses.length * (name.text.length - other.text.length);
        const key = [...nameKey(document, name), nameSpan(other.definitions[0])];
        yield single(`${definition.role} ${rank}`, rank ? 0.08 : 0.15, key, gain, () => [
          ...cutDefinitions(document, name),
          ...uses.map((use) => replace(use, other.text)),
        ]);
      }
    }
  },
};

function sortOf({ role }: Definition): string {
  if (role === "type" || role === "enum" || role === "extension") return "type";
  return role === "parameter" || role === "variable" || role === "function" ? "value" : role;
}

function canReplace(
  { definitions: [other] }: Name,
  definition: Definition,
  uses: readonly Occurrence[],
): boolean {
  const { scope } = other;
  return sortOf(other) === sortOf(definition) &&
    (!scope || uses.every((use) => isInside(use, scope)));
}

/** Definitions that share more of their first tokens are likelier to have the same type. */
function likeness(a: Definition, b: Definition): number {
  const words = ({ node }: Definition): string[] =>
    node.file.tokens.texts.slice(node.first, Math.min(node.last, node.first + 12));
  const [left, right] = [words(a), words(b)];
  const shared = left.filter((word, index) => word === right[index]).length;
  const isSameKind = (a.role === "function") === (b.role === "function");
  return shared / Math.max(left.length, right.length) + (a.node.first < b.node.first ? 0.2 : 0) +
    (isSameKind ? 1 : 0);
}
