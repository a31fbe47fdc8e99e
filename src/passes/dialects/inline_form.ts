import { bytesSaved, cutItems, keepOnly, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { eliminate, type UsedName, usedNames } from "../../edit/eliminate.ts";
import { priority } from "../../edit/limits.ts";
import { type Change, type Pass, type Proposal, unit } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { textAfter } from "../../edit/substitution.ts";
import {
  isDefined,
  isInCode,
  isInside,
  type Names,
  type Occurrence,
} from "../../syntax/names/names.ts";
import { partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_CALLS = 3;
const spellings = new WeakMap<Names, Map<string, Occurrence[]>>();

/** Substitutes in s-expressions, which bind by position: `(let ((a 1)) (f a))` → `(f 1)`. */
export const inlineForm: Pass = {
  name: "inline-form",
  description: "inline a function, a let or an asserted equation in s-expressions",
  *propose(document) {
    for (const used of usedNames(document)) yield* fromFunction(document, used);
    for (const node of document.nodes) {
      const head = partsOf(node)[0]?.head;
      if (!head) continue;
      const { localBinders, assertions } = node.file.language.words;
      if (localBinders.has(head)) yield* fromLet(document, node);
      if (assertions.has(head)) yield* fromEquation(document, node);
    }
  },
};

function* fromFunction(document: Document, used: UsedName): Generator<Proposal> {
  const { name, definition: { node, role }, uses } = used;
  const [, signature, list, ...rest] = partsOf(node);
  // Parameters follow the name, `(defun f (a) …)`, or share its brackets, `(define (f a) …)`.
  const sharesBrackets = partsOf(signature).length > 0;
  const parameters = sharesBrackets ? partsOf(signature).slice(1) : partsOf(list);
  const body = rest.at(-1) ?? (sharesBrackets ? list : undefined);
  if (role !== "function" || !body || !parameters.length) return;
  const chance = 0.6 * priority(document, uses.length, FEW_CALLS);
  if (!chance) return;
  const slots = parameters.map((parameter) =>
    usesIn(document, partsOf(parameter)[0] ?? parameter, body)
  );
  const expansions = new Map<Occurrence, Change>();
  for (const use of uses) {
    const call = use.file.statementAt(use.token).statement;
    const [callee, ...values] = partsOf(call);
    if (!call || callee?.first !== use.token || values.length !== parameters.length) return;
    const filled = values.flatMap(({ text }, at) =>
      slots[at]?.map((to) => replace(to, text)) ?? []
    );
    expansions.set(use, replace(call, textAfter(body, filled)));
  }
  const gain = sizeOf(node) + bytesSaved([...expansions.values()]);
  const use = (call: Occurrence) => expansions.get(call) ?? [];
  if (gain > 0) yield eliminate(document, name, { kind: "function", chance, gain, use });
}

function* fromLet(document: Document, form: Node): Generator<Proposal> {
  const [keyword, list, body, more] = partsOf(form);
  if (!keyword || !body || more) return;
  const bindings = partsOf(list).flatMap((binding) => {
    const [variable, value] = partsOf(binding);
    if (!variable || !value) return [];
    const uses = usesIn(document, variable, body);
    const gain = sizeOf(binding) - uses.length * (sizeOf(value) - sizeOf(variable));
    return gain > 0 ? [{ binding, value, uses, gain }] : [];
  });
  if (!bindings.length) return;
  yield {
    kind: "let",
    chance: 0.7,
    key: [keyword],
    units: bindings.map(({ binding, gain }) => unit(binding, gain)),
    change(from, to) {
      const chosen = bindings.slice(from, to);
      const leavesNone = chosen.length === partsOf(list).length;
      return [
        ...leavesNone ? keepOnly(form, body) : cutItems(chosen.map(({ binding }) => binding)),
        ...chosen.flatMap(({ uses, value }) => uses.map((use) => replace(use, value.text))),
      ];
    },
  };
}

/** `(assert (= a E))` gives a declared constant its value. */
function* fromEquation(document: Document, assertion: Node): Generator<Proposal> {
  const [operator, left, right, more] = partsOf(partsOf(assertion)[1]);
  if (operator?.head !== "=" || !left || !right || more) return;
  for (const [variable, value] of [[left, right], [right, left]] as const) {
    const [own, again] = usesIn(document, variable, assertion);
    if (!own || again || !isDefined(own.name)) continue;
    const { name } = own;
    const others = document.names.outsideUses(name).length - 1;
    const gain = sizeOf(assertion) + sizeOf(name.definitions[0].node) -
      others * (sizeOf(value) - sizeOf(variable));
    if (gain <= 0) continue;
    yield eliminate(document, name, {
      kind: "equation",
      chance: 0.5,
      gain,
      key: [assertion, variable],
      definitions: () => cutItems([assertion, ...name.definitions.map(({ node }) => node)]),
      use: (use) => use === own ? [] : replace(use, value.text),
    });
  }
}

/** The name index knows no scopes in forms, so a variable is known by its spelling. */
function usesIn({ names }: Document, variable: Node, form: Node): Occurrence[] {
  const words = spellings.get(names) ??
    Map.groupBy(names.occurrences.filter(isInCode), ({ name }) => name.text);
  spellings.set(names, words);
  return words.get(variable.head)?.filter((use) => isInside(use, form)) ?? [];
}
