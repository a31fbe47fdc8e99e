import { cutItems, cutTokens } from "../../edit/changes.ts";
import { type Change, type Pass, single } from "../../edit/pass.ts";
import { cutQualifier, nameKey } from "../../edit/uses.ts";
import { bodyOf, type Definition } from "../../syntax/names/definitions.ts";
import type { Occurrence } from "../../syntax/names/names.ts";
import { fill } from "../../syntax/runtime.ts";

/** Opens a namespace and drops its qualifiers: `namespace n { T a; } n::a;` → `T a; a;`. */
export const unwrapNamespace: Pass = {
  name: "unwrap-namespace",
  description: "open a namespace and drop its qualifiers",
  *propose(document) {
    for (const name of document.definedNames) {
      if (name.definitions[0].role !== "namespace") continue;
      const edges = name.definitions.flatMap(cutEdges);
      const gain = 6 * edges.length + 4 * name.uses.length;
      const change = () => [...edges, ...name.uses.flatMap(cutMention)];
      yield single("", 0.5, nameKey(document, name), gain, change);
    }
  },
};

/** Cuts all up to the opening brace, and the closing one. */
function cutEdges(namespace: Definition): Change[] {
  const { file, first, last } = namespace.node;
  const body = bodyOf(namespace);
  if (body?.shape !== "group") return [];
  return [cutTokens(file, first, body.first + 1), cutTokens(file, last - 1, last)];
}

/** A qualifier, or all of a statement that only opens the namespace. */
function cutMention(use: Occurrence): Change[] {
  const { file, token } = use;
  const statement = file.statementAt(token);
  const opening = fill(file.language.profile.runtime?.open ?? "", {
    name: file.tokens.text(token),
  });
  return statement.text === opening ? cutItems([statement]) : cutQualifier(use);
}
