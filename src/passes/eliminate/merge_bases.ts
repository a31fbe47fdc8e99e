import { listAfter } from "../../edit/calls.ts";
import { cutItems, cutTokens, replace, tokenSpan } from "../../edit/changes.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { blockOf, functionKeyword } from "../../edit/meanings.ts";
import { type Change, type Edit, point } from "../../edit/pass.ts";
import { type Site, sizeOf } from "../../edit/places.ts";
import { childrenOf, instantiate, movedText, putLines } from "../../edit/substitution.ts";
import { cutDefinitions, ownTypesIn } from "../../edit/uses.ts";
import { wordSet } from "../../syntax/language.ts";
import { bodyOf, type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isInCode, type Names, type Occurrence } from "../../syntax/names/names.ts";
import { type Routine, routinesOf } from "../../syntax/terms/routines.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Merges a base class, trait or interface into the one type that derives from it, which gets its
 * members and its bases: `class B : A { int a; }; class C : B {}; B *p;` →
 * `class C : A { int a; }; C *p;`.
 */
export const mergeBases: Edit = {
  *propose(document) {
    const { names } = document;
    for (const { name, definition: base, uses } of usedNames(document)) {
      if (base.role !== "type") continue;
      const heirs = new Map(uses.map((use) => [use, heirAt(names, use)]));
      const [[mention, heir] = [], ...others] = [...heirs].filter(([, own]) => own);
      if (!mention || !heir || others.some(([, other]) => other?.name !== heir.name)) continue;
      const types = instantiate(names, base, listAfter(mention, "<"));
      const members = inherited(names, base, heir).map((member) => `${movedText(member, types)}\n`)
        .join("");
      yield eliminate(document, name, {
        kind: "base",
        gain: sizeOf(base.node) - members.length,
        definitions: () => [...cutDefinitions(document, name), ...inherit(heir, members)],
        use(use) {
          const own = heirs.get(use);
          if (!own) return asType(use, heir.name);
          const method = routinesOf(use.file).get(own.node);
          return method
            ? asMethod(names, base, own.name, method)
            : withoutBase(use, own, base, types);
        },
      });
    }
  },
};

/** The type whose header names the base here. */
function heirAt(names: Names, use: Occurrence): Definition | undefined {
  const [own] = names.definedBy(use.file.statementAt(use.token)) ?? [];
  if (!own || !holdsMembers(own) || !isInCode(use)) return undefined;
  const method = routinesOf(use.file).get(own.node);
  return use.token < ((method?.parameters[0] ?? bodyOf(own))?.first ?? 0) ? own : undefined;
}

/** The members of the base that the heir does not define again. */
function inherited(names: Names, base: Definition, heir: Definition): Node[] {
  const own = new Set([base.name, ...childrenOf(names, heir).map(({ name }) => name)]);
  const members = heir.role === "type" ? blockOf(base)?.children ?? [] : [];
  return members.filter((member) => !own.has(names.definedBy(member)?.[0].name ?? member.head));
}

function inherit(heir: Definition, members: string): Change[] {
  const body = bodyOf(heir);
  const start = body && (blockOf(heir)?.start ?? body.start + 1);
  return start ? [putLines(point(body.file, start), members)] : [];
}

/** What makes a type of a trait, such as `dyn`, goes with it. */
function asType({ file, token }: Site, type: string): Change {
  const leaders = wordSet(file.language.profile.runtime?.traitObjects);
  const isLed = leaders.has(file.tokens.text(token - 1));
  return replace(tokenSpan(file, token - Number(isLed), token + 1), type);
}

/** The base's own bases take its place, after any word such as `private` that it had. */
function withoutBase(
  { file, token }: Site,
  heir: Definition,
  base: Definition,
  types: readonly Change[],
): Change[] {
  if (token < heir.token) return [cutTokens(file, token, heir.token)];
  const item = file.itemAt(token);
  const bases = basesOf(base);
  const [first, last] = [bases[0], bases.at(-1)];
  if (!first || !last) return cutItems([item]);
  const afterKeywords = ({ file, first }: Node): number =>
    first + Number(!file.tokens.isName(first));
  const from = afterKeywords(item) > item.first ? afterKeywords(first) : first.first;
  const text = movedText({ file: first.file, first: from, last: last.last }, types);
  return [replace(tokenSpan(file, afterKeywords(item), item.last), text)];
}

function basesOf({ node: { file }, token }: Definition): readonly Node[] {
  const list = file.nodeAt(token).parent?.children.find(({ first, before = "", head }) =>
    first > token && (file.language.heritage.has(before) || head === "(")
  );
  return list?.items ?? [];
}

/** A method that was defined on its own must now spell out the types that the trait gave it. */
function asMethod(
  names: Names,
  trait: Definition,
  type: string,
  { definition, name, parameters, body }: Routine,
): Change[] {
  const { node, node: { file } } = definition;
  const signature = blockOf(trait)?.children.find(({ text }) => text.includes(`${name}(`));
  const [types] = signature?.nearest(({ shape }) => shape === "group") ?? [];
  if (!signature || !types) return [];
  const spelt = ownTypesIn(names, signature).map((use) => replace(use, type));
  const own = parameters.map(({ text, head }, index) => {
    const given = types.items[index];
    return text.includes(":") || !given ? text : `${head}:${movedText(given, spelt)}`;
  });
  const result = movedText({ file: types.file, first: types.last, last: signature.last }, spelt)
    .replace(/=.*/, "");
  const [qualifier = ""] = file.language.words.qualifiers;
  const header = `${functionKeyword(file)} ${type}${qualifier}${name}(${own.join(",")})${result}`;
  return [replace({ file, start: node.start, end: body.start }, header)];
}
