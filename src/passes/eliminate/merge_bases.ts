import { cutItems, cutTokens, replace, tokenSpan } from "../../edit/changes.ts";
import { eliminate, usedNames } from "../../edit/eliminate.ts";
import { blockOf, functionKeyword } from "../../edit/meanings.ts";
import { type Change, type Edit, point } from "../../edit/pass.ts";
import { type Site, sizeOf } from "../../edit/places.ts";
import { childrenOf, movedText, putLines } from "../../edit/substitution.ts";
import { cutDefinitions } from "../../edit/uses.ts";
import { bodyOf, type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isInCode, type Names, type Occurrence } from "../../syntax/names/names.ts";
import { wordSet } from "../../syntax/language.ts";
import { type Routine, routinesOf } from "../../syntax/terms/routines.ts";

/**
 * Merges a base class, trait or interface into the one type that derives from it:
 * `class B { int a; }; class C : B { int b; }; B *p;` → `class C { int a; int b; }; C *p;`.
 */
export const mergeBases: Edit = {
  *propose(document) {
    const { names } = document;
    for (const { name, definition: base, uses } of usedNames(document)) {
      if (base.role !== "type") continue;
      const heirs = new Map(uses.map((use) => [use, heirAt(names, use)]));
      const [heir, ...others] = [...heirs.values()].flatMap((own) => own ?? []);
      if (!heir || others.some((other) => other.name !== heir.name)) continue;
      yield eliminate(document, name, {
        kind: "base",
        gain: sizeOf(base.node) - inherited(names, base, heir).join("").length,
        definitions: () => [...cutDefinitions(document, name), ...inherit(names, base, heir)],
        use(use) {
          const own = heirs.get(use);
          if (!own) return asType(use, heir.name);
          const method = routinesOf(use.file).get(own.node);
          return method ? asMethod(base, own.name, method) : withoutBase(use, own);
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
function inherited(names: Names, base: Definition, heir: Definition): string[] {
  const own = new Set([base.name, ...childrenOf(names, heir).map(({ name }) => name)]);
  const members = heir.role === "type" ? blockOf(base)?.children ?? [] : [];
  return members.filter((member) => !own.has(names.definedBy(member)?.[0].name ?? member.head))
    .map((member) => movedText(member, []));
}

function inherit(names: Names, base: Definition, heir: Definition): Change[] {
  const body = bodyOf(heir);
  const start = body && (blockOf(heir)?.start ?? body.start + 1);
  const lines = inherited(names, base, heir).map((member) => `${member}\n`).join("");
  return start ? [putLines(point(body.file, start), lines)] : [];
}

/** What makes a type of a trait, such as `dyn`, goes with it. */
function asType({ file, token }: Site, type: string): Change {
  const leaders = wordSet(file.language.profile.runtime?.traitObjects);
  const isLed = leaders.has(file.tokens.text(token - 1));
  return replace(tokenSpan(file, token - Number(isLed), token + 1), type);
}

function withoutBase({ file, token }: Site, heir: Definition): Change[] {
  return token < heir.token ? [cutTokens(file, token, heir.token)] : cutItems([file.itemAt(token)]);
}

/** A method that was defined on its own must now spell out the types that the trait gave it. */
function asMethod(
  trait: Definition,
  type: string,
  { definition, name, parameters, body }: Routine,
): Change[] {
  const { node, node: { file } } = definition;
  const signature = blockOf(trait)?.children.find(({ text }) => text.includes(`${name}(`));
  const [types] = signature?.nearest(({ shape }) => shape === "group") ?? [];
  if (!signature || !types) return [];
  const own = parameters.map(({ text, head }, index) =>
    text.includes(":") ? text : `${head}:${types.items[index]?.text}`
  );
  const result = signature.text.slice(types.end - signature.start).replace(/=.*/, "");
  const header = `${functionKeyword(file)} ${type}::${name}(${own.join(",")})${result}`;
  return [replace({ file, start: node.start, end: body.start }, header.replace(/\bSelf\b/g, type))];
}
