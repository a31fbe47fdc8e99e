import { isInCode, isInside, type Name, type Occurrence } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { cutItems, keepOnly, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Change, type Pass, type Proposal, single, unit } from "../../edit/pass.ts";
import { textAfter } from "../../edit/substitution.ts";
import { cutDefinitions, nameKey } from "../../edit/uses.ts";

const MOST_CALLS = 3;

type Words = ReadonlyMap<string, Occurrence[]>;

/** Substitutes in s-expressions, which bind by position: `(let ((a 1)) (f a))` → `(f 1)`. */
export const inlineForm: Pass = {
  name: "inline-form",
  description: "inline a function, a let or an asserted equation in s-expressions",
  *propose(document) {
    if (!document.files.some(({ language }) => language.profile.statements === "forms")) return;
    const words = Map.groupBy(document.names.occurrences.filter(isInCode), ({ name }) => name.text);
    for (const name of document.definedNames) yield* fromFunction(document, words, name);
    for (const node of document.nodes) {
      const head = partsOf(node)[0]?.head;
      if (head === "let") yield* fromLet(words, node);
      if (head === "assert") yield* fromEquation(document, words, node);
    }
  },
};

/** The forms in a form. An atom has none. */
function partsOf(form: Node | undefined): readonly Node[] {
  const isForm = form?.shape === "statement" && form.file.language.profile.statements === "forms";
  return isForm && form.children[0]?.shape === "group" ? form.children[0].items : [];
}

function usesIn(words: Words, text: string, form: Node): Occurrence[] {
  return words.get(text)?.filter((use) => isInside(use, form)) ?? [];
}

const sizeOf = ({ start, end }: Node): number => end - start;

function* fromFunction(document: Document, words: Words, name: Name): Generator<Proposal> {
  const { node, role } = name.definitions[0];
  const [, signature, list, ...rest] = partsOf(node);
  // Scheme has `(define (f a) …)`; the others have `(defun f (a) …)`.
  const isScheme = partsOf(signature).length > 0;
  const parameters = isScheme ? partsOf(signature).slice(1) : partsOf(list);
  const body = rest.at(-1) ?? (isScheme ? list : undefined);
  const calls = document.names.outsideUses(name);
  if (role !== "function" || !body || !parameters.length) return;
  if (!calls.length || calls.length > MOST_CALLS) return;
  const slots = parameters.flatMap((parameter, index) =>
    usesIn(words, (partsOf(parameter)[0] ?? parameter).head, body).map((use) => ({ use, index }))
  );
  const changes: Change[] = [];
  for (const { file, token } of calls) {
    const call = file.nodeAt(token).statement?.statement;
    const [callee, ...values] = partsOf(call);
    if (callee?.first !== token || values.length !== parameters.length) return;
    const filled = slots.map(({ use, index }) => replace(use, values[index].text));
    changes.push(replace(call!, textAfter(body, filled)));
  }
  const gain = changes.reduce((sum, { start, end, text }) => sum + end - start - text!.length, 0) +
    sizeOf(node);
  if (gain <= 0) return;
  const change = () => [...cutDefinitions(document, name), ...changes];
  yield single("function", 0.6, nameKey(document, name), gain, change);
}

function* fromLet(words: Words, form: Node): Generator<Proposal> {
  const [keyword, list, body, more] = partsOf(form);
  if (!body || more) return;
  const bindings = partsOf(list).flatMap((binding) => {
    const [variable, value] = partsOf(binding);
    if (!value) return [];
    const uses = usesIn(words, variable.head, body);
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
function* fromEquation(document: Document, words: Words, assertion: Node): Generator<Proposal> {
  const [operator, left, right, more] = partsOf(partsOf(assertion)[1]);
  if (operator?.head !== "=" || !right || more) return;
  for (const [variable, value] of [[left, right], [right, left]]) {
    const [own, again] = usesIn(words, variable.head, assertion);
    if (!own?.name.definitions.length || again) continue;
    const uses = document.names.outsideUses(own.name).filter((use) => use !== own);
    const gain = sizeOf(assertion) + sizeOf(own.name.definitions[0].node) -
      uses.length * (sizeOf(value) - sizeOf(variable));
    if (gain <= 0) continue;
    yield single("equation", 0.5, [assertion, variable], gain, () => [
      ...cutItems([assertion, ...own.name.definitions.map(({ node }) => node)]),
      ...uses.map((use) => replace(use, value.text)),
    ]);
  }
}
