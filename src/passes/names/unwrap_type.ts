import { cutItems, cutTokens, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import { eliminate } from "../../edit/eliminate.ts";
import type { Change, Pass } from "../../edit/pass.ts";
import { sizeOf, spanOf, textOf, type TokenRun, tokenRun } from "../../edit/places.ts";
import { childrenOf } from "../../edit/substitution.ts";
import { useSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isInCode, isInside, type Occurrence } from "../../syntax/names/names.ts";

/** Replaces a type that has one field with that field: `struct S { T f; } s; s.f;` → `T s; s;`. */
export const unwrapType: Pass = {
  name: "unwrap-type",
  description: "replace a type that has one field with the field's type",
  *propose(document) {
    const { names } = document;
    for (const name of document.definedNames) {
      const [type] = name.definitions;
      const [field, second] = childrenOf(names, type);
      if (type.role !== "type" || field?.role !== "member" || second) continue;
      const inner = typeOf(field);
      const body = field.node.closest(({ shape }) => shape === "group");
      if (!inner || !body || !type.node.contains(body)) continue;
      const text = textOf(spanOf(inner));
      const own = tokenSpan(body.file, type.token - 1, body.last);
      // In `struct S {…} s;` the statement goes on to define something else.
      const isShared = names.definedBy(type.node)?.length !== 1;
      yield eliminate(document, name, {
        kind: "",
        chance: 0.3,
        gain: sizeOf(own),
        definitions: () => [
          ...isShared ? [replace(own, text)] : cutItems([type.node]),
          ...names.of(field).uses.filter((use) => isInCode(use) && !isInside(use, type.node))
            .flatMap(withoutField),
        ],
        use: (use) => isInCode(use) ? withoutType(use, text) : [],
      });
    }
  },
};

function typeOf({ node: { file, first, last }, token }: Definition): TokenRun | undefined {
  const { tokens, language } = file;
  if (language.profile.declarators) return tokenRun(file, first, token);
  const from = tokens.text(token + 1) === ":" ? token + 2 : token + 1;
  return tokenRun(file, from, tokens.text(last - 1) === ";" ? last - 1 : last);
}

/** `S a` → `T a`, and `S { f: 1 }` → `{ f: 1 }`. */
function withoutType(use: Occurrence, inner: string): Change {
  const { file, token } = use;
  const isLiteral = file.tokens.text(token + 1) === "{" && file.tokens.text(token + 3) === ":";
  return isLiteral ? cutTokens(file, token, token + 1) : replace(useSpan(use, false), inner);
}

/** `s.f` → `s`, `p->f` → `p[0]`, and `{ f: 1 }` → `1`. */
function withoutField({ file, token }: Occurrence): Change[] {
  const before = file.tokens.text(token - 1);
  if (before === ".") return [cutTokens(file, token - 1, token + 1)];
  if (before === "->") return [replace(tokenSpan(file, token - 1, token + 1), "[0]")];
  const key = file.nodeAt(token);
  const isFirstKey = before === "{" && file.tokens.opens(token - 1) && key.parent?.operator === ":";
  return isFirstKey && key.next ? keepOnly(file.nodeAt(token - 1), key.next) : [];
}
