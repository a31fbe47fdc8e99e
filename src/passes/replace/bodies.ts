import { cutItems, emptyList, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf, holdsDeclarations } from "../../edit/meanings.ts";
import { batch, type Edit, point, unit } from "../../edit/pass.ts";
import { isArm } from "../../edit/roles.ts";
import { isInGraph } from "../../syntax/flow/read_graphs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Replaces statements with a value that fits any type, where deleting them would break the types:
 * the bodies of many functions at once, the end of a block, or arms of a match.
 * `match x { A => f(); B => bug() }` → `match x { B => bug(); _ => panic() }`.
 */
export const stubs: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    const unitOf = (node: Node) => unit(node, document.weight(node));
    yield batch("bodies", [], functionBodies(document), unitOf, (list) => {
      const { anyValue } = list.file.language.profile;
      return anyValue ? replace(list, anyValue) : emptyList(list);
    });
    for (const group of document.nodes) {
      const { file, start, items, shape, head } = group;
      const { anyValue, wildcard } = file.language.profile;
      const last = shape === "group" && head === "{" ? items.at(-1) : undefined;
      if (!anyValue || !last || holdsDeclarations(document.names, group.statement)) continue;
      const isMatch = !!wildcard && items.some(isArm);
      if (!isMatch && last.shape !== "statement") continue;
      const lacksDefault = isMatch && last.head !== wildcard;
      const filler = isMatch ? `${wildcard}=>${anyValue}` : anyValue;
      const separator = last.shape === "statement" ? file.newline : ",";
      yield {
        kind: isMatch ? "arms" : "block end",
        key: [point(file, start)],
        units: (isMatch && !lacksDefault ? items.slice(0, -1) : items).map(unitOf),
        change(from, to) {
          const cut = items.slice(from, to);
          const { start } = cut[0] ?? last;
          if (to === items.length) return [replace({ file, start, end: last.end }, filler)];
          const added = lacksDefault ? separator + filler : "";
          return [...cutItems(cut), replace(point(file, last.end), added)];
        },
      };
    }
  },
};

/** The bodies of the outermost functions. */
function functionBodies(document: Document): Node[] {
  const { names } = document;
  const bodies: Node[] = [];
  for (const definition of names.definitions) {
    const list = /^(function|extension)$/.test(definition.role) ? blockOf(definition) : undefined;
    if (list?.shape !== "statements" || bodies.at(-1)?.contains(list)) continue;
    // A function of basic blocks that nothing calls can as well go whole.
    if (isInGraph(list) && !names.of(definition).uses.length) continue;
    const filler = list.file.language.profile.anyValue ?? "";
    if (!holdsDeclarations(names, list.statement) && document.weight(list) > filler.length) {
      bodies.push(list);
    }
  }
  return bodies;
}
