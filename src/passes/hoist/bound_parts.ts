import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { meaningOf } from "../../edit/meanings.ts";
import { type Change, type Edit, type Proposal, single } from "../../edit/pass.ts";
import { textOf } from "../../edit/places.ts";
import { expressionAt, isArm, isExpression, isLink } from "../../edit/roles.ts";
import { putFor } from "../../edit/substitution.ts";
import { traceOf } from "../../edit/trace.ts";
import { namesInScope, occurrencesIn } from "../../edit/uses.ts";
import { isParameter } from "../../syntax/names/definitions.ts";
import { isInside, type Occurrence } from "../../syntax/names/names.ts";
import { isForm, partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { hoisted } from "./descendants.ts";

/** How many loops and matches are left in one step. */
const DEEPEST = 3;
const MOST_PARTS = 4;
const HEAVY_SHARE = 1 / 16;

/**
 * Hoists code out of the loop, match, comprehension or function that binds its names, and gives
 * those names values: `for x in [a, b] { f(x) }` → `f(b)`, `[f(x) for x in a]` → `f(a[0])`.
 */
export const hoistBoundParts: Edit = {
  stage: "fine",
  invents: true,
  propose: (document) => boundParts(document, document.nodes),
};

/** The same at once, with the least values, where the header of a loop keeps much of the code alive. */
export const leaveHeavyLoops: Edit = {
  invents: true,
  *propose(document) {
    const loops = document.nodes.filter(({ shape, head, file }) =>
      shape === "statement" && file.language.words.loops.has(head)
    );
    for (const proposal of boundParts(document, loops)) {
      const isHeavy = proposal.units.some(({ gain }) => gain >= document.size * HEAVY_SHARE);
      if (isHeavy && proposal.kind === "bound to least") yield proposal;
    }
  },
};

function* boundParts(document: Document, nodes: readonly Node[]): Generator<Proposal> {
  for (const node of nodes) {
    const role = document.names.definedBy(node)?.[0].role;
    for (const part of document.heaviest(partsUnder(node, role ? 1 : DEEPEST), MOST_PARTS)) {
      const uses = boundUses(document, node, part);
      const gain = document.weight(node) - document.weight(part);
      for (const [kind, values] of uses.length ? valuesFor(document, node, part, uses) : []) {
        const change = () => [...hoisted(node, part), ...values];
        yield single({ kind, variant: role }, [node, part], gain, change);
      }
    }
  }
}

/** The bodies and results within a few levels of a statement, and the parts of a comprehension. */
function partsUnder(node: Node, levels: number): Node[] {
  const { shape, children: [content] } = node;
  if (isForm(node)) return partsOf(node).slice(2).slice(-1);
  if (shape === "group" && isExpression(node) && content?.shape === "clauses") {
    return content.children.filter(isExpression);
  }
  if (shape !== "statement" || isArm(node)) return [];
  const isPart = (part: Node): boolean =>
    part.before === "=>" && isExpression(part) ||
    part.shape === "statements" && !isArm(part.children[0]) ||
    part.shape === "statement" && part.role === "body";
  const parts: Node[] = [];
  for (let level = [node], depth = 0; depth < levels; depth++) {
    level = level.flatMap((outer) => outer.nearest(isPart));
    parts.push(...level);
  }
  return parts;
}

/** The uses in a part of what the rest of the node defines, or alone mentions before the part. */
function boundUses({ names }: Document, node: Node, part: Node): Occurrence[] {
  return occurrencesIn(names, part).filter(({ file, token, name: { definitions, uses } }) => {
    const isAround = (at: number) =>
      at >= node.first && at < node.last && (at < part.first || at >= part.last);
    const isVariable = file.tokens.isName(token) && !isLink(file, token - 1) &&
      !file.tokens.opens(token + 1);
    return definitions.length
      ? definitions.every((own) =>
        own.node.file === file && isAround(own.token) && own.role !== "function"
      )
      : isVariable && isAround(uses[0]?.token ?? -1) && uses.every((use) => isInside(use, node));
  });
}

/** Each way to give all of these uses a value. */
function valuesFor(
  document: Document,
  node: Node,
  part: Node,
  uses: readonly Occurrence[],
): [kind: string, Change[]][] {
  const { values = [], anyValue } = node.file.language.profile;
  const trace = traceOf(document, node.file);
  const nearest = namesInScope(document, node).findLast(({ role }) => role !== "function");
  const sources: Record<string, (use: Occurrence) => string | undefined> = {
    "bound to seen": ({ token }) => {
      const term = trace?.latestIn({ first: token, last: token + 1 });
      return term && trace?.at(term)?.literal;
    },
    "bound to first": (use) => itemsBoundTo(use, node, part)[0],
    "bound to last": (use) => itemsBoundTo(use, node, part).slice(1).at(-1),
    "bound to least": () => values[0],
    "bound to other": () => values[1],
    "bound to any": () => anyValue,
    "bound to name": () => nearest?.name,
  };
  return Object.entries(sources).filter(([, source]) => uses.every(source))
    .map(([kind, source]) => [kind, uses.map((use) => put(use, source(use) ?? ""))]);
}

/** A value that fits any type has no operators, so it stands for all of a condition. */
function put(use: Occurrence, value: string): Change {
  const { file, token } = use;
  const whole = file.nodeAt(token).closest(({ parent }) => !parent || !isExpression(parent));
  const isCondition = value === file.language.profile.anyValue &&
    whole?.parent?.shape === "clauses";
  return isCondition ? replace(whole, value) : putFor(use, value);
}

/** What a name is bound to, as far as the text tells: its value, or the items that it ranges over. */
function itemsBoundTo({ name, file }: Occurrence, node: Node, part: Node): string[] {
  const [definition] = name.definitions;
  if (definition && isParameter(definition)) return [];
  const meaning = definition && meaningOf(definition);
  if (meaning && meaning.last <= part.first) return [textOf(meaning)];
  const binder = definition?.token ?? name.uses[0]?.token ?? node.first;
  const between = (first: number, last: number): Node[] =>
    file.tokens.texts.slice(first, last).flatMap((_, at) => expressionAt(file, first + at) ?? []);
  const [source] = between(binder + 1, binder < part.first ? part.first : node.last);
  // The subject of a match stands before the pattern.
  if (!source || isArm(file.statementAt(binder))) {
    return between(node.first + 1, binder).slice(0, 1).map(({ text }) => text);
  }
  if (source.before?.endsWith("=") || isForm(node)) return [source.text];
  // The items of a list, or the ends of a range.
  const items = source.shape === "chain"
    ? source.children
    : source.shape === "group"
    ? source.items
    : [];
  return items.length ? items.map(({ text }) => text) : [`${source.text}[0]`];
}
