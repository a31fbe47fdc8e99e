import { bodyOf } from "../../syntax/names/definitions.ts";
import { cutTokens } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { nameKey } from "../../edit/uses.ts";

/** Opens a namespace and drops its qualifiers: `namespace n { T a; } n::a;` → `T a; a;`. */
export const unwrapNamespace: Pass = {
  name: "unwrap-namespace",
  description: "open a namespace and drop its qualifiers",
  *propose(document) {
    for (const name of document.definedNames) {
      if (name.definitions[0].role !== "namespace") continue;
      const bodies = name.definitions.flatMap((definition) => {
        const body = bodyOf(definition);
        return body?.shape === "group" ? [{ node: definition.node, open: body.first }] : [];
      });
      yield single(
        "",
        0.5,
        nameKey(document, name),
        12 * bodies.length + 4 * name.uses.length,
        () => [
          ...bodies.flatMap(({ node: { file, first, last }, open }) => [
            cutTokens(file, first, open + 1),
            cutTokens(file, last - 1, last),
          ]),
          ...name.uses.filter(({ file, token }) =>
            /^(::|\.)$/.test(file.tokens.texts[token + 1] ?? "")
          )
            .map(({ file, token }) => cutTokens(file, token, token + 2)),
        ],
      );
    }
  },
};
