import { cutItems, cutTokens, keepOnly, replace, tokenSpan } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { usedNames } from "../../edit/eliminate.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Change, type Pass, point, single } from "../../edit/pass.ts";
import { groupAt, sizeOf } from "../../edit/places.ts";
import { childrenOf } from "../../edit/substitution.ts";
import { nameKey } from "../../edit/uses.ts";
import { type Definition, holdsMembers } from "../../syntax/names/definitions.ts";
import { isInCode, type Occurrence } from "../../syntax/names/names.ts";
import { fill } from "../../syntax/runtime.ts";
import { isMember } from "../../syntax/terms/bindings.ts";
import { namesReceiver, type Routine, routineAt, routinesOf } from "../../syntax/terms/routines.ts";
import { type Terms, termsOf } from "../../syntax/terms/terms.ts";

/**
 * Where one object is enough, turns its methods into functions and its fields into variables:
 * `struct S { int a; int f() { return a; } }; S s; s.f();` → `int a; int f() { return a; } int s; f();`.
 */
export const unwrapClass: Pass = {
  name: "unwrap-class",
  description: "turn a class's methods into functions and its fields into variables",
  stage: "fine",
  *propose(document) {
    for (const { name } of usedNames(document)) {
      const owners = name.definitions.filter((own) => holdsMembers(own) && own.role !== "enum");
      const terms = owners[0] && termsOf(owners[0].node.file);
      if (!terms || owners.some(({ node }) => node.file !== terms.file)) continue;
      const methods = [...routinesOf(terms.file).values()]
        .filter(({ definition: { parent } }) => parent && owners.includes(parent));
      const gain = owners.reduce(
        (sum, own) => sum + sizeOf(own.node) - sizeOf(blockOf(own) ?? point(terms.file, 0)),
        0,
      );
      const uses = document.names.outsideUses(name).filter(isInCode);
      yield single("", 0.25, nameKey(document, name), gain, () => [
        ...owners.flatMap((owner) => opened(owner, methods)),
        ...methods.flatMap(asFunction),
        ...withoutObjects(document, terms, owners, methods),
        ...uses.flatMap((use) => withoutType(use, methods)),
      ]);
    }
  },
};

/** The body takes the type's place. Where fields cannot be variables, a body of them goes. */
function opened(owner: Definition, methods: readonly Routine[]): Change[] {
  const { node, node: { file: { language } } } = owner;
  const block = blockOf(owner);
  const hasMethods = methods.some(({ definition }) => definition.parent === owner);
  if (!block || !(hasMethods || language.profile.declarators)) return cutItems([node]);
  const labels = block.children.filter(({ first, last, file }) =>
    last === first + 2 && file.tokens.text(first + 1) === ":"
  );
  return [...keepOnly(node, block), ...cutItems(labels)];
}

function asFunction(method: Routine): Change[] {
  const { definition: { node, role }, parameters } = method;
  const { definers } = node.file.language;
  const [keyword] = [...definers].find(([, defined]) => defined === "function") ?? [];
  return [
    ...role === "member" && keyword ? [replace(point(node.file, node.start), `${keyword} `)] : [],
    ...namesReceiver(method) ? cutItems(parameters.slice(0, 1)) : [],
  ];
}

/** `a.b.f` → `f` for every member, and for every field that a method gives its receiver. */
function withoutObjects(
  { names }: Document,
  terms: Terms,
  owners: Definition[],
  methods: Routine[],
): Change[] {
  const { file, file: { tokens, language } } = terms;
  const members = new Set(
    owners.flatMap((owner) => childrenOf(names, owner)).map(({ name }) => name),
  );
  for (const method of methods) {
    const own = namesReceiver(method) ? method.parameters[0]?.text : undefined;
    for (const [{ root, text }] of terms.within(method.body)) {
      const isReceiver = text === own || language.words.receivers.has(text) || !tokens.isName(root);
      if (isReceiver && isMember(file, root + 2)) members.add(tokens.text(root + 2));
    }
  }
  return terms.chains.flatMap((chain) => {
    const owner = chain.findLast(({ isReceiver, last }) =>
      isReceiver && members.has(tokens.text(last + 1))
    );
    if (!owner) return [];
    const name = tokens.text(owner.last + 1);
    const isAssigned = tokens.text(owner.last + 2) === "=" && !!routineAt(file, owner.first);
    const lead = isAssigned ? fill(terms.runtime.share ?? "", { name }) : "";
    return replace(tokenSpan(file, owner.first, owner.last + 1), lead);
  });
}

/** `T::f` → `f`, `new T(a)` → a call of what was its constructor, and any other `T` → the least. */
function withoutType({ file, token }: Occurrence, methods: readonly Routine[]): Change[] {
  const {
    tokens,
    language: { words, profile: { minimalTypes, values = ["0"] }, definers, keywords },
  } = file;
  const isQualifier = isMember(file, token + 2);
  if (isQualifier && methods.some(({ name }) => name === tokens.text(token + 2))) {
    return [cutTokens(file, token, token + 2)];
  }
  const before = tokens.text(token - 1);
  const open = token + (isQualifier ? 3 : 1);
  const list = groupAt(file, open, "(");
  const isLed = definers.has(before) ||
    (!!list && keywords.has(before) && !file.language.clauses.has(before) &&
      !words.returns.has(before));
  const first = isLed ? token - 1 : token;
  const constructor = methods.find(({ name }) => words.constructors.has(name));
  if (constructor && list) return [replace(tokenSpan(file, first, open), constructor.name)];
  const last = list?.last ?? groupAt(file, token + 1, "<")?.last ??
    (isQualifier ? open : token + 1);
  // A bare name may be the type or its one value.
  const either = minimalTypes?.find((type) => values.includes(type));
  return [
    replace(
      tokenSpan(file, first, last),
      (list ? undefined : either ?? minimalTypes?.[0]) ?? values[0] ?? "0",
    ),
  ];
}
