import { cutItems, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { meaningOf } from "../../edit/meanings.ts";
import { type Change, type Pass, type Place, single } from "../../edit/pass.ts";
import { sizeOf, spanOf, textOf } from "../../edit/places.ts";
import { parametersOf, substituted } from "../../edit/substitution.ts";
import { nameSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, isInside, type Occurrence } from "../../syntax/names/names.ts";

/**
 * Inlines one type's alias, though other types have one of the same name:
 * `template<class T> struct A { typedef T* t; }; A<int>::t a;` → `… struct A {}; int* a;`.
 */
export const inlineMember: Pass = {
  name: "inline-member",
  description: "inline an alias that is a member of a type or template",
  *propose(document) {
    for (const name of document.definedNames) {
      for (const alias of name.uses.length ? name.definitions : []) {
        const { role, parent: owner, node } = alias;
        const meaning = role === "type" && owner?.role === "type" && meaningOf(alias);
        if (!meaning) continue;
        yield single("", 0.3, [nameSpan(alias)], sizeOf(node), () => {
          // A use in another alias of the same name counts too.
          const uses = name.uses.filter((use) => isInCode(use) && !isInside(use, node))
            .flatMap((use) => resolved(document, owner, spanOf(meaning), use) ?? []);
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
  const { tokens, language } = file;
  if (tokens.text(token - 1) !== "::") {
    return isInside(use, owner.node) ? replace(use, textOf(code)) : undefined;
  }
  const open = tokens.text(token - 2) === ">" ? tokens.partner(token - 2) : -1;
  const qualifier = open < 0 ? token - 2 : open - 1;
  if (tokens.text(qualifier) !== owner.name) return undefined;
  const values = open < 0 ? [] : file.nodeAt(open).items.map(({ text }) => text);
  let first = qualifier;
  while (tokens.text(first - 1) === "::" && tokens.isName(first - 2)) first -= 2;
  if (language.words.typePrefixes.has(tokens.text(first - 1))) first--;
  return replace(
    tokenSpan(file, first, token + 1),
    substituted(names, code, parametersOf(names, owner, "type-parameter"), values),
  );
}
