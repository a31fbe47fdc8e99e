import { cutItems, cutTokens, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { blockOf } from "../../edit/meanings.ts";
import type { Change, Pass } from "../../edit/pass.ts";
import { groupAt, sizeOf, textOf } from "../../edit/places.ts";
import { bodyOf, type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { wordSet } from "../../syntax/terms/bindings.ts";
import { type Routine, routinesOf } from "../../syntax/terms/routines.ts";

/**
 * Does without a trait or an interface that one type implements: `interface I {…}
 * class A implements I {…} I a;` → `class A {…} A a;`, `impl I for A with f(self)` → `fn A::f(self : A)`.
 */
export const mergeTrait: Pass = {
  name: "merge-trait",
  description: "replace a trait or interface with its one implementation",
  *propose(document) {
    for (const { name, definition: trait, uses } of usedNames(document)) {
      if (trait.role !== "type" || !trait.node.file.language.profile.runtime) continue;
      const implementers = new Map(uses.map((use) => [use, implementerAt(document, use)]));
      const [type, second] = new Set([...implementers.values()].flatMap((own) => own?.name ?? []));
      if (!type || second) continue;
      yield eliminate(document, name, {
        kind: "",
        chance: 0.3,
        gain: sizeOf(trait.node),
        use(use) {
          const implementer = implementers.get(use);
          if (!implementer) return asType(use, type);
          const method = routinesOf(use.file).get(implementer.node);
          return method ? asMethod(trait, method) : withoutTrait(use, implementer);
        },
      });
    }
  },
};

/** The type whose header names the trait here. */
function implementerAt({ names }: Document, use: Occurrence): Definition | undefined {
  const { file, token } = use;
  const [own] = names.definedBy(file.statementAt(token)) ?? [];
  const isInHeader = own && token < (bodyOf(own)?.first ?? 0) &&
    file.nodeAt(token).enclosure === own.node.enclosure;
  return isInCode(use) && isInHeader && holdsMembers(own) ? own : undefined;
}

/** What makes a type of a trait, such as `dyn`, goes with it. */
function asType({ file, token }: Occurrence, type: string): Change {
  const { tokens, language } = file;
  const isLed = wordSet(language.profile.runtime?.traitObjects).has(tokens.text(token - 1));
  return replace(tokenSpan(file, isLed ? token - 1 : token, token + 1), type);
}

function withoutTrait({ file, token }: Occurrence, implementer: Definition): Change[] {
  const item = file.itemAt(token);
  return token < implementer.token ? [cutTokens(file, token, implementer.token)] : cutItems([item]);
}

/** A method that stands alone must spell out the types that the trait gave it. */
function asMethod(trait: Definition, { definition, name, parameters, body }: Routine): Change[] {
  const { node, node: { file } } = definition;
  const signature = blockOf(trait)?.children.find(({ text }) => text.includes(`${name}(`));
  const open = signature?.file.tokens.texts.indexOf("(", signature.first) ?? -1;
  const types = signature && groupAt(signature.file, open, "(");
  const [keyword] = [...file.language.definers].find(([, role]) => role === "function") ?? [];
  if (!signature || !types) return [];
  const own = parameters.map(({ text, head }, index) =>
    text.includes(":") ? text : `${head}:${types.items[index]?.text}`
  );
  const result = textOf({ ...types, file: types.file, start: types.end, end: signature.end })
    .replace(/=.*/, "");
  const header = `${keyword} ${definition.name}::${name}(${own.join(",")})${result}`;
  return [
    replace(
      { file, start: node.start, end: body.start },
      header.replace(/\bSelf\b/g, definition.name),
    ),
  ];
}
