import { keepOnly, replace } from "../../edit/changes.ts";
import { isValue } from "../../edit/contexts.ts";
import type { Document } from "../../edit/document.ts";
import { neighbours, priority } from "../../edit/limits.ts";
import { type Pass, type Proposal, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { nameSpan, occurrencesIn } from "../../edit/uses.ts";
import { firstIndex } from "../../source/first_index.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { isInside } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

const FEW_NAMES = 30;
const MOST_TARGETS = 2;

/** Puts a name in scope where a constant will not do: `int a; ~!b[0].c;` → `int a; ~!a;`. */
export const reuseName: Pass = {
  name: "reuse-name",
  description: "replace an expression with a name that is in scope",
  stage: "fine",
  invents: true,
  *propose(document) {
    const values = document.names.definitions.filter(({ role }) =>
      role === "variable" || role === "parameter" || role === "function"
    );
    const share = priority(document, values.length, FEW_NAMES);
    const byFile = Map.groupBy(values, ({ node }) => node.file);
    for (const node of share ? document.nodes : []) {
      if (node.shape === "token") continue;
      const visible = visibleAt(node, byFile.get(node.file) ?? []);
      if (!visible.length) continue;
      if (node.shape === "clauses") yield* unbound(document, node, visible, 0.15 * share);
      if (isValue(document, node)) yield* renamed(node, visible, 0.08 * share);
    }
  },
};

function visibleAt(node: Node, values: readonly Definition[]): Definition[] {
  const index = firstIndex(values.length, (at) => (values[at]?.token ?? Infinity) >= node.first);
  return neighbours(values, index, FEW_NAMES).filter(({ scope, node: own, token, role }) =>
    (!scope || scope.contains(node)) && token < node.first &&
    (role === "function" || !own.contains(node))
  );
}

/** Any `!`, `-` or `~` stays before the name. A name that the value holds is left to `hoist`. */
function* renamed(value: Node, visible: Definition[], chance: number): Generator<Proposal> {
  const { file, shape, children, parent, first, last, end } = value;
  const operand = shape === "phrase" && children.find(({ head }) => !/^[!~-]$/.test(head)) || value;
  if (operand.first === first && parent?.shape === "statement") return;
  const place = { file, start: operand.start, end };
  const words = new Set(file.tokens.texts.slice(first, last));
  const targets = visible.filter(({ name }) => !words.has(name))
    .sort((a, b) => Number(a.role === "function") - Number(b.role === "function"));
  for (const target of targets.slice(0, MOST_TARGETS)) {
    if (sizeOf(place) <= target.name.length) continue;
    yield together("", chance, [place, nameSpan(target)], [replace(place, target.name)]);
  }
}

/** Frees a body from what its header binds: `for x in f(a) { g(x) }` → `g(a)`. */
function* unbound(
  { names }: Document,
  clauses: Node,
  visible: readonly Definition[],
  chance: number,
): Generator<Proposal> {
  const bodyIn = (node?: Node) => node?.nearest(({ shape }) => shape === "statements").at(-1);
  const own = bodyIn(clauses);
  // A lone arm cannot stand without its `match`, but the arm's body can.
  const isArm = own?.children.length === 1 && clauses.file.language.arrows.size > 0;
  const body = (isArm && bodyIn(own)) || own;
  if (!body) return;
  const bound = occurrencesIn(names, body).filter(({ name: { definitions, uses } }) =>
    !definitions.length && uses.every((use) => isInside(use, clauses)) &&
    !uses.slice(0, 1).some((first) => isInside(first, body))
  );
  const targets = bound.length ? visible.filter(({ role }) => role !== "function") : [];
  for (const target of targets.slice(-MOST_TARGETS)) {
    const gain = sizeOf(clauses) - sizeOf(body);
    yield single("unbound", chance, [clauses, nameSpan(target)], gain, () => [
      ...keepOnly(clauses, body),
      ...bound.map((use) => replace(use, target.name)),
    ]);
  }
}
