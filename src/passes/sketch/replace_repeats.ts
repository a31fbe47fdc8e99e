import { replace } from "../../edit/changes.ts";
import { type Pass, point, single } from "../../edit/pass.ts";
import { totalWeight } from "../../edit/proposals.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const LONGEST_TOKENS = 40;

/**
 * Puts one new name for every copy of a phrase that matters only by being the same in each place:
 * `$(OUT)/a.h: b` and `b: $(OUT)/a.h` → `c: b` and `b: c`.
 */
export const replaceRepeats: Pass = {
  name: "replace-repeats",
  description: "put one short name for every copy of a phrase",
  invents: true,
  *propose(document) {
    const phrases = document.nodes.filter(isPhrase);
    if (!phrases.length) return;
    const taken = new Set(document.names.occurrences.map(({ name }) => name.text.toLowerCase()));
    const free = LETTERS.filter((letter) => !taken.has(letter));
    for (const copies of Map.groupBy(phrases, ({ text }) => text).values()) {
      const [first, second] = copies;
      // Each gets a letter of its own, so that several of these changes can be made at once.
      const name = first && second && free.shift();
      if (!name) continue;
      const gain = totalWeight(document, copies) - copies.length;
      yield single(
        first.shape,
        0.2,
        [first, point(second.file, second.start)],
        gain,
        () => copies.map((copy) => replace(copy, name)),
      );
    }
  },
};

function isPhrase({ file, shape, first, last, parent, isCloser }: Node): boolean {
  if (!file.language.profile.isSketch || last - first < 2 || last - first > LONGEST_TOKENS) {
    return false;
  }
  return (shape === "phrase" || shape === "token") && !isCloser && parent?.shape !== "statement" &&
    parent?.shape !== "phrase";
}
