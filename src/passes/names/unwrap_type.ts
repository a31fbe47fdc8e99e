import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, isInside, type Occurrence } from "../../syntax/names/names.ts";
import { cutItems, cutTokens, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import { type Change, type Pass, type Place, single } from "../../edit/pass.ts";
import { nameKey, useSpan } from "../../edit/uses.ts";

/** Replaces a type that has one field with that field: `struct S { T f; } s; s.f;` → `T s; s;`. */
export const unwrapType: Pass = {
  name: "unwrap-type",
  description: "replace a type that has one field with the field's type",
  *propose(document) {
    const { names } = document;
    const children = Map.groupBy(names.definitions, ({ parent }) => parent);
    for (const name of document.definedNames) {
      const [type] = name.definitions;
      const [field, second] = children.get(type) ?? [];
      if (type.role !== "type" || field?.role !== "member" || second) continue;
      const { file } = type.node;
      const inner = typeOf(field);
      if (!inner) continue;
      const text = file.text.slice(inner.start, inner.end);
      // In `struct S {…} s;` the statement goes on to define something else.
      const body = field.node.closest(({ shape }) => shape === "group")!;
      const isShared = names.definedBy(type.node)!.length > 1;
      const own = tokenSpan(file, type.token - 1, body.last);
      yield single("", 0.3, nameKey(document, name), own.end - own.start, () => [
        ...isShared ? [replace(own, text)] : cutItems([type.node]),
        ...names.outsideUses(name).filter(isInCode).map((use) =>
          isLiteral(use)
            ? cutTokens(use.file, use.token, use.token + 1)
            : replace(useSpan(use, false), text)
        ),
        ...names.of(field).uses.filter((use) => isInCode(use) && !isInside(use, type.node))
          .flatMap(withoutField),
      ]);
    }
  },
};

function typeOf({ node: { file, first, last }, token }: Definition): Place | undefined {
  if (file.language.profile.declarators) {
    return token > first ? tokenSpan(file, first, token) : undefined;
  }
  const from = file.tokens.texts[token + 1] === ":" ? token + 2 : token + 1;
  const to = file.tokens.texts[last - 1] === ";" ? last - 1 : last;
  return from < to ? tokenSpan(file, from, to) : undefined;
}

/** The `S` of `S { f: 1 }`. */
function isLiteral({ file: { tokens }, token }: Occurrence): boolean {
  return tokens.texts[token + 1] === "{" && tokens.texts[token + 3] === ":";
}

/** `s.f` → `s`, and `{ f: 1 }` → `1`. */
function withoutField({ file, token }: Occurrence): Change[] {
  const { texts } = file.tokens;
  if (texts[token - 1] === ".") return [cutTokens(file, token - 1, token + 1)];
  const pair = file.nodeAt(token).parent!;
  const isOnlyPair = texts[token - 1] === "{" && pair.operator === ":" && pair.first === token;
  return isOnlyPair ? keepOnly(file.nodeAt(token - 1), pair.children[1]) : [];
}
