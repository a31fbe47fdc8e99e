import { cutItems } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { totalWeight } from "../../edit/proposals.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Keeps one branch of a preprocessor conditional, or none: `#if A⏎a⏎#else⏎b⏎#endif` → `b`. */
export const conditionals: Pass = {
  name: "conditionals",
  description: "resolve a preprocessor conditional",
  *propose(document) {
    for (const list of document.nodes) {
      for (const marks of conditionalsIn(list)) {
        const all = list.children.slice(marks[0]?.index, (marks.at(-1)?.index ?? 0) + 1);
        for (const [branch, mark] of marks.entries()) {
          const next = marks[branch + 1];
          const cut = all.filter(({ index }) => index <= mark.index || index >= (next?.index ?? 0));
          const kind = next ? `branch ${Math.min(branch, 1)}` : "none";
          const gain = totalWeight(document, cut);
          yield single(kind, next ? 0.6 : 0.2, [mark], gain, () => cutItems(cut));
        }
      }
    }
  },
};

/** The directives of each conditional, from the one that opens it to the one that closes it. */
function* conditionalsIn({ file, shape, children }: Node): Generator<Node[]> {
  const { tokens, language: { words, profile: { directive } } } = file;
  if (!directive || shape !== "statements") return;
  const open: Node[][] = [];
  for (const line of children.filter(({ head }) => head === directive)) {
    const word = tokens.text(line.first + 1);
    if (words.conditionalStarts.has(word)) open.push([line]);
    if (words.conditionalBranches.has(word)) open.at(-1)?.push(line);
    const marks = words.conditionalEnds.has(word) && open.pop();
    if (marks) yield [...marks, line];
  }
}
