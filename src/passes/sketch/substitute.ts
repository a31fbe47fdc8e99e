import { bytesSaved, replace } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { argumentsAfter } from "../../syntax/tree/calls.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { likeliest } from "./likeliest.ts";

const FEW_MENTIONS = 6;
const LONGEST_VALUE = 40;
const MOST_SUBSTITUTIONS = 8;

/**
 * Puts for a word what it seems to be bound to, though no definition is known: the other side of
 * an `=`, or what stands in its place in a like call: `f(1). g :- f(A), h(A).` → `… h(1).`
 */
export const substitute: Pass = {
  name: "substitute",
  description: "replace a word with what it is set to or matched with",
  stage: "fine",
  *propose(document) {
    const words = document.names.occurrences.filter((use) =>
      use.file.language.profile.isSketch && isInCode(use) && use.file.tokens.isName(use.token)
    );
    const mentions = Map.groupBy(words, ({ name }) => name.text);
    const bindings = [...Map.groupBy(words, ({ name }) => name).values()].flatMap(
      ([site, ...uses]) =>
        site && uses.length && uses.length <= FEW_MENTIONS
          ? [...[site, ...uses.slice(-1)].flatMap(equalTo), ...matchedWith(site, mentions)].map((
            value,
          ) => ({ site, uses, value }))
          : [],
    ).filter(({ site, value }) =>
      sizeOf(value) <= LONGEST_VALUE &&
      occurrencesIn(document.names, value).every(({ name }) => name.text !== site.name.text)
    );
    const chosen = likeliest(bindings, ({ value }) => -sizeOf(value), MOST_SUBSTITUTIONS);
    for (const { site, uses, value } of chosen) {
      const changes = uses.map(({ file, token }) => replace(file.nodeAt(token), value.text));
      const proposal = single("", 0.15, [site, value], sizeOf(value) + 2, () => changes);
      yield { ...proposal, isDetour: bytesSaved(changes) <= 0 };
    }
  },
};

/** The other side of an `=`, whether that sets or compares. */
function equalTo({ file, token }: Occurrence): Node[] {
  if (!/^([:+?=]?=|<-)$/.test(file.tokens.text(token + 1))) return [];
  // On a line of its own, the value is read as a body.
  if (file.tokens.startsLine[token + 2]) return file.statementAt(token + 2).children.slice(0, 1);
  const operand = file.nodeAt(token).closest(({ parent }) => parent?.shape === "chain");
  return operand?.last === token + 1 && operand.next ? [operand.next] : [];
}

/** The arguments that stand in a word's place, in other calls of the same name. */
function matchedWith(
  { file, token }: Occurrence,
  mentions: ReadonlyMap<string, readonly Occurrence[]>,
): Node[] {
  const { tokens } = file;
  const item = file.itemAt(token);
  const list = item.parent;
  if (!list || item !== file.nodeAt(token)) return [];
  const callee = list.isSpacedList && list.before !== "(" ? list.first : item.enclosure - 1;
  const index = callee < 0 ? -1 : argumentsAfter(file, callee).indexOf(item);
  const calls = index < 0 ? [] : mentions.get(tokens.text(callee)) ?? [];
  return calls.slice(0, FEW_MENTIONS).flatMap((call) =>
    argumentsAfter(call.file, call.token)[index] ?? []
  );
}
