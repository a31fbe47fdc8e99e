import { emptyList, replace } from "../../edit/changes.ts";
import { blockOf } from "../../edit/meanings.ts";
import { batch, type Change, type Pass, unit } from "../../edit/pass.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Empties the bodies of many functions at once: `fn f() -> Int { … }` → `{ panic() }`. */
export const hollow: Pass = {
  name: "hollow",
  description: "empty function bodies, or put in one that fits any type",
  discards: true,
  invents: true,
  *propose(document) {
    const { names } = document;
    const bodies: Node[] = [];
    for (const definition of names.definitions) {
      if (definition.role !== "function" && definition.role !== "extension") continue;
      const list = blockOf(definition);
      if (list?.shape !== "statements" || bodies.at(-1)?.contains(list)) continue;
      const holdsMethods = definition.role === "extension" &&
        list.children.some((item) => names.definedBy(item)?.[0].role === "function");
      const filler = list.file.language.profile.anyValue ?? "";
      if (!holdsMethods && document.weight(list) > filler.length) bodies.push(list);
    }
    yield batch("", 0.5, [], bodies, (list) => unit(list, document.weight(list)), emptied);
  },
};

function emptied(list: Node): Change {
  const { anyValue } = list.file.language.profile;
  return anyValue ? replace(list, anyValue) : emptyList(list);
}
