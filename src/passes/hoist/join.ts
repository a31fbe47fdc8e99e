import type { Node } from "../../syntax/tree/node.ts";
import { replace } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";

/** Makes one of two neighbours that are alike: `f() { a; } g() { b; }` → `f() { a; b; }`. */
export const join: Pass = {
  name: "join",
  description: "join two neighbouring blocks or lists",
  *propose(document) {
    for (const left of document.nodes) {
      const right = left.isItem ? left.next : undefined;
      if (!right || left.parent?.shape === "group") continue;
      const { file } = left;
      const seconds = containers(right);
      for (const first of containers(left)) {
        const second = seconds.find((other) => likeness(other) === likeness(first));
        const [end, start] = [first.children[0], second?.children[0]];
        if (!second || !end || !start) continue;
        const seam = { file, start: end.end, end: start.start };
        const rest = { file, start: second.end, end: right.end };
        const isCode = end.shape === "statements" && first.items[0]?.shape === "statement" &&
          end.children[0]?.children[0]?.operator !== ":";
        const gain = document.weight({ file, first: end.last, last: start.first });
        yield single(first.head, 0.15, [seam], gain, () => [
          replace(seam, isCode ? file.newline : ","),
          replace(rest, file.text.slice(first.end, left.end)),
        ]);
      }
    }
  },
};

/** The brackets that end an item or that hold one of its members, if they hold anything. */
function containers(item: Node): Node[] {
  const isGroup = ({ shape }: Node): boolean => shape === "group";
  const last = isGroup(item) ? item : item.nearest(isGroup).at(-1);
  if (!last || last.head[0] === "<") return [];
  const inner = last === item ? last.nearest(isGroup).filter(({ before }) => before === ":") : [];
  return [last, ...inner].filter((group) => group.children.length);
}

/** Containers are alike if they have the same bracket and, as members, the same key. */
function likeness({ head, before, file, first }: Node): string {
  return before === ":" ? head + file.tokens.text(first - 2) : head;
}
