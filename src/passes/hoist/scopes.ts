import { listAfter } from "../../edit/calls.ts";
import { cutItems, cutTokens, keepOnly, replace } from "../../edit/changes.ts";
import { blockOf, functionKeyword } from "../../edit/meanings.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { together, totalWeight } from "../../edit/proposals.ts";
import { bodiesIn, isExpression, isLink } from "../../edit/roles.ts";
import { childrenOf } from "../../edit/substitution.ts";
import { cutQualifier, nameKey, occurrencesIn, useSpan } from "../../edit/uses.ts";
import { type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isDefined, isInCode, type Names, type Occurrence } from "../../syntax/names/names.ts";
import { fill } from "../../syntax/runtime.ts";
import { namesReceiver, routineAt, routinesOf } from "../../syntax/terms/routines.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { isSmall } from "./distant_parts.ts";

const MOST_UNKNOWN = 3;

/**
 * Replaces a namespace, module or class with what it holds, and cuts the paths that led to its
 * members: `namespace n { T a; } n::a;` → `T a; a;`, `class S { f() {} } s.f()` → `f() {} f()`.
 */
export const openScopes: Edit = {
  stage: "fine",
  *propose(document) {
    const { names } = document;
    for (const name of document.definedNames) {
      const scopes = name.definitions.filter((definition) =>
        /^(namespace|type|extension)$/.test(definition.role) || bodiesOf(definition).length > 1 ||
        (definition.role !== "function" && definition.node.nearest(({ block }) => !!block).length)
      );
      const members = scopes.flatMap((scope) => childrenOf(names, scope));
      const uses = names.outsideUses(name).filter(isInCode);
      if (!uses.length) yield* scopes.flatMap((scope) => qualifying(document, scope));
      // With one body and no mention, this is what hoisting that body does.
      if (!scopes.some((scope) => bodiesOf(scope).length > (uses.length ? 0 : 1))) continue;
      const gain = scopes.reduce(
        (sum, scope) => sum + document.weight(scope.node) - totalWeight(document, bodiesOf(scope)),
        uses.length * name.text.length,
      );
      const isClass = holdsMembers(scopes[0]) && !!scopes[0]?.node.file.language.profile.runtime;
      yield single(isClass ? "class" : "namespace", nameKey(document, name), gain, () => [
        ...scopes.flatMap(opened),
        ...isClass ? withoutObjects(names, members) : [],
        ...uses.flatMap((use) => isClass ? withoutClass(use, members) : withoutMention(use)),
      ]);
    }
  },
};

/** A namespace may only be there to find a name from a header: `namespace n { T a; }` → `n::T a;`. */
function qualifying({ names }: Document, scope: Definition): Proposal[] {
  const [qualifier] = scope.node.file.language.words.qualifiers;
  if (scope.role !== "namespace" || !qualifier || !isSmall(scope.node)) return [];
  const unknown = occurrencesIn(names, scope.node).filter(({ name, file, token }) =>
    !isDefined(name) && file.tokens.isName(token) && !isLink(file, token - 1)
  );
  const all = [...Map.groupBy(unknown, ({ name }) => name).values()].slice(0, MOST_UNKNOWN);
  return (all.length > 1 ? [...all, all.flat()] : all).map((uses, rank) => {
    const leads = uses.map(({ file, start }) =>
      replace(point(file, start), scope.name + qualifier)
    );
    return together({ kind: "qualified", rank }, [scope.node], [...opened(scope), ...leads]);
  });
}

/** The lists of statements that a definition holds. A keyword block has one for each section. */
function bodiesOf(definition: Definition): Node[] {
  const [block] = definition.node.nearest(({ block }) => !!block);
  return block?.statement === definition.node
    ? bodiesIn(block)
    : [blockOf(definition) ?? []].flat();
}

function opened(scope: Definition): Change[] {
  const { node, node: { file } } = scope;
  const bodies = bodiesOf(scope);
  const [first, last] = [bodies[0], bodies.at(-1)];
  if (!first || !last) return cutItems([node]);
  const labels = first.children.filter(({ text }) => /^\w+\s*:$/.test(text));
  return [
    ...keepOnly(node, { file, start: first.start, end: last.end }),
    ...bodies.slice(1).map(({ first }, at) => cutTokens(file, bodies[at]?.last ?? first, first)),
    ...cutItems(labels),
  ];
}

/** A namespace goes as a qualifier, and with any statement that only opens it. */
export function withoutMention(use: Occurrence): Change[] {
  const qualifier = cutQualifier(use);
  return qualifier.length ? qualifier : cutItems([use.file.statementAt(use.token)]);
}

/** Methods become functions, and `a.b.f` becomes `f` for every member and every field of `self`. */
function withoutObjects(names: Names, members: readonly Definition[]): Change[] {
  const methods = members.flatMap(({ node }) => routinesOf(node.file).get(node) ?? []);
  const receivers = methods.filter(namesReceiver).flatMap(({ parameters }) =>
    parameters.slice(0, 1)
  );
  const spellings = new Set(members.map(({ name }) => name));
  for (const { file, token, name } of members.flatMap(({ node }) => occurrencesIn(names, node))) {
    const isSelf = !file.tokens.isName(token) || receivers.some(({ text }) => text === name.text);
    if (isSelf && isLink(file, token + 1)) spellings.add(file.tokens.text(token + 2));
  }
  const accesses = names.occurrences.filter(({ name, file, token }) =>
    spellings.has(name.text) && isLink(file, token - 1)
  );
  return [
    ...methods.flatMap(({ definition: { node: { file, start }, role } }) => {
      const keyword = role === "member" && functionKeyword(file);
      return keyword ? replace(point(file, start), `${keyword} `) : [];
    }),
    ...cutItems(receivers),
    ...accesses.map((use) => {
      const { file, token, name: { text: name } } = use;
      const isAssigned = file.tokens.text(token + 1) === "=" && routineAt(file, token);
      const lead = isAssigned ? fill(file.language.profile.runtime?.share ?? "", { name }) : "";
      return replace({ ...useSpan(use, false), end: use.start }, lead);
    }),
  ];
}

/**
 * `new T(a)` becomes a call of what was its constructor, and any other `T` the least type or
 * value.
 */
function withoutClass(use: Occurrence, members: readonly Definition[]): Change[] {
  const { file, token } = use;
  const { tokens, language: { words, keywords, clauses, profile } } = file;
  const { minimalTypes = [], values = ["0"] } = profile;
  if (members.some(({ name }) => isLink(file, token + 1) && name === tokens.text(token + 2))) {
    return [];
  }
  const before = tokens.text(token - 1);
  const list = listAfter(use, "(");
  const isLed = list && keywords.has(before) && !clauses.has(before) && !words.returns.has(before);
  const start = isLed ? tokens.start(token - 1) : useSpan(use, false).start;
  const constructor = list && members.find(({ name }) => words.constructors.has(name));
  if (constructor) return [replace({ file, start, end: use.end }, constructor.name)];
  const isValue = list || isExpression(file.nodeAt(token));
  const either = minimalTypes.find((type) => values.includes(type));
  const least = (list ? undefined : either) ?? (isValue ? values : minimalTypes)[0] ?? "";
  return [replace({ ...useSpan(use, true), start }, least)];
}
