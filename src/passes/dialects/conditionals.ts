import type { Node } from "../../syntax/tree/node.ts";
import { cutItems } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";

/** Keeps one branch of a preprocessor conditional, or none: `#if A⏎a⏎#else⏎b⏎#endif` → `b`. */
export const conditionals: Pass = {
  name: "conditionals",
  description: "resolve a preprocessor conditional",
  *propose(document) {
    for (const list of document.nodes) {
      const { directive } = list.file.language.profile;
      if (!directive || list.shape !== "statements") continue;
      const open: Node[][] = [];
      for (const line of list.children) {
        const word = line.head === directive ? line.file.tokens.texts[line.first + 1] ?? "" : "";
        if (word.startsWith("if")) open.push([line]);
        else if (/^(el|endif)/.test(word)) open.at(-1)?.push(line);
        const marks = word === "endif" ? open.pop() : undefined;
        if (!marks) continue;
        const all = list.children.slice(marks[0].index, line.index + 1);
        for (let branch = 0; branch < marks.length; branch++) {
          const [after, before] = [marks[branch].index, marks[branch + 1]?.index ?? 0];
          const cut = all.filter(({ index }) => index <= after || index >= before);
          const gain = cut.reduce((sum, item) => sum + document.weight(item), 0);
          const kind = branch + 1 < marks.length ? `branch ${Math.min(branch, 1)}` : "none";
          yield single(
            kind,
            kind === "none" ? 0.2 : 0.6,
            [marks[branch]],
            gain,
            () => cutItems(cut),
          );
        }
      }
    }
  },
};
