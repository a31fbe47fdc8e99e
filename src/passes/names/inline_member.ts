import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, isInside, type Occurrence } from "../../syntax/names/names.ts";
import { cutItems, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { meaningOf } from "./inline.ts";
import { type Change, type Pass, type Place, single } from "../../edit/pass.ts";
import { parametersOf, substituted } from "../../edit/substitution.ts";
import { nameSpan } from "../../edit/uses.ts";

/**
 * Inlines one type's alias, though other types have one of the same name:
 * `template<class T> struct A { typedef T* t; }; A<int>::t a;` → `… struct A {}; int* a;`.
 */
export const inlineMember: Pass = {
  name: "inline-member",
  description: "inline an alias that is a member of a type or template",
  *propose(document) {
    for (const name of document.definedNames) {
      for (const alias of name.definitions) {
        const { role, parent: owner, node } = alias;
        const meaning = role === "type" && owner?.role === "type" && meaningOf(alias);
        if (!meaning || meaning.first >= meaning.last || !name.uses.length) continue;
        const code = tokenSpan(node.file, meaning.first, meaning.last);
        const changes = () =>
          name.uses.filter((use) => isInCode(use) && !isInside(use, node))
            .flatMap((use) => resolved(document, owner, code, use) ?? []);
        yield single("", 0.3, [nameSpan(alias)], node.end - node.start, () => {
          const uses = changes();
          return uses.length ? [...cutItems([node]), ...uses] : [];
        });
      }
    }
  },
};

/** A use means the owner's alias if it is bare and inside the owner, or if it names the owner. */
function resolved(
  { names }: Document,
  owner: Definition,
  code: Place,
  use: Occurrence,
): Change | undefined {
  const { file, token } = use;
  const { texts, partners } = file.tokens;
  if (texts[token - 1] !== "::") {
    const text = code.file.text.slice(code.start, code.end);
    return isInside(use, owner.node) ? replace(use, text) : undefined;
  }
  const open = texts[token - 2] === ">" ? partners[token - 2] : -1;
  const qualifier = open < 0 ? token - 2 : open - 1;
  if (texts[qualifier] !== owner.name) return undefined;
  const values = open < 0 ? [] : file.nodeAt(open).items.map(({ text }) => text);
  let first = qualifier;
  while (texts[first - 1] === "::" && file.tokens.isName(first - 2)) first -= 2;
  if (texts[first - 1] === "typename" || texts[first - 1] === "class") first--;
  return replace(
    tokenSpan(file, first, token + 1),
    substituted(names, code, parametersOf(names, owner, "type-parameter"), values),
  );
}
