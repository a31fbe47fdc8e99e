import { keepOnly, placeFor, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best } from "../../edit/limits.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { sizeOf, textOf } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { bodiesIn, isArm, isExpression, isHead, isLink } from "../../edit/roles.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { interpolations } from "../../syntax/scan/strings.ts";
import { endsOperand } from "../../syntax/terms/bindings.ts";
import { isForm, isTag, partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_PARTS = 4;
/** Deeper nesting is left to `hoistLayers`. */
const DEEPEST = 3;
const MOST_STEPS = 8;

/** Replaces a node with a descendant that can play its role: `if (a) { b; }` → `b;`, `f(a)` → `a`. */
export const hoistDescendants: Edit = {
  *propose(document) {
    for (const node of document.nodes) {
      if (node.shape === "token") yield* interpolated(node);
      const [tag, , end] = node.shape === "element" ? node.children : [];
      // An element with no content needs no end tag.
      if (tag && !end) {
        yield together("empty element", [node], [
          replace({ file: node.file, start: tag.end - 1, end: node.end }, "/>"),
        ]);
      }
      const variant = document.names.definedBy(node)?.[0].role ?? node.shape;
      for (const [kind, parts] of Object.entries(candidatesFor(document, node))) {
        const heaviest = best(parts, MOST_PARTS, (part) => document.weight(part));
        for (const [rank, part] of heaviest.entries()) {
          const gain = document.weight(node) - document.weight(part);
          yield single({ kind, variant, rank }, [node, part], gain, () => hoisted(node, part));
        }
      }
    }
  },
};

/** Puts a part in a node's place. An expression gets what it needs to be a statement there. */
export function hoisted(node: Node, part: Node): Change[] {
  if (node.shape !== "statement") return keepOnly(node, part);
  if (!isExpression(part) || isForm(node)) return keepOnly(placeFor(node, part), part);
  const { file, file: { language: { profile, style } }, children: [content = node] } = node;
  const end = content.last === node.last ? style.terminator : "";
  return [
    ...keepOnly(content, part),
    replace(point(file, part.start), isArm(part.parent) ? "" : profile.discard ?? ""),
    replace(point(file, part.end), end),
  ];
}

/** The descendants that could take a node's place, by kind. */
function candidatesFor({ names }: Document, node: Node): Record<string, readonly Node[]> {
  const { shape, role, children, before, file } = node;
  if (isForm(node)) return { form: partsOf(node).slice(1) };
  if (shape === "statement" && !isArm(node)) {
    const [bodies, isDefinition] = [bodiesIn(node), !!names.definedBy(node)];
    const isBare = children[0]?.role === "expression" && !file.language.profile.discard;
    const mayRun = node.statement || !file.language.profile.runtime?.entry;
    return {
      [isDefinition ? "definition body" : "body"]: bodies.filter(standsAlone),
      "inner body": innerBodies(bodies).filter(standsAlone),
      evaluated: isBare || !mayRun ? [] : valuesIn(node).filter(({ shape }) => shape !== "token"),
    };
  }
  // After a condition in parentheses, one statement needs no braces.
  const isUnbraceable = role === "body" && shape === "group" && node.items.length === 1 &&
    file.language.conditions.has(node.parent?.head ?? "");
  if (isUnbraceable) return { braces: node.items };
  if (role === "type" || role === "pattern") {
    return { [role]: node.nearest((part) => part.role === role || part.role === "binder") };
  }
  if (role === "expression" || role === "target") {
    const member = isLink(file, node.last - 2) && shape === "phrase" ? children.slice(-1) : [];
    if (isCallee(node)) return { member };
    const { operand = [], callee = [] } = Object.groupBy(
      operandsOf(node),
      (part) => isCallee(part) ? "callee" : "operand",
    );
    const parentheses = node.head === "(" && shape === "group" && !children[0]?.role
      ? children
      : [];
    return { operand, callee, member, parentheses, root: rootOf(node) };
  }
  // A comprehension gives way to its element: `[f(a) for a in b]` → `[f(a)]`.
  if (shape === "clauses" && node.isItem) {
    return { element: children.slice(0, 1).filter(isExpression) };
  }
  const isBracketed = shape === "group" && node.head === "(" && !node.isOptional &&
    !file.language.conditions.has(before ?? "") && !endsOperand(file, node.first - 1);
  return isBracketed ? { parentheses: children } : {};
}

/** The outermost expressions in a statement that are not in its bodies, nor all of it. */
function valuesIn(statement: Node): Node[] {
  const [content] = statement.children;
  const parts = content?.nearest((node) => node.role === "body" || isExpression(node)) ?? [];
  return parts.filter((part) => isExpression(part) && !isCallee(part));
}

/** The bodies below one that holds a single statement, such as a lone arm or method, and so on down. */
function innerBodies([body, second]: readonly Node[], depth = 1): Node[] {
  const inner = body?.children.length === 1 && !second && depth < DEEPEST ? bodiesIn(body) : [];
  return inner.length ? [...inner, ...innerBodies(inner, depth + 1)] : [];
}

function standsAlone(body: Node): boolean {
  return !isArm(body.children[0]);
}

function isCallee(node: Node): boolean {
  return isHead(node) && node.next?.head === "(";
}

/** The nearest expressions inside one, and the arguments all along a path: `a.b(c).d(e)` has `a.b(c)`, `c` and `e`. */
function operandsOf(node: Node): Node[] {
  if (node.block) return bodiesIn(node);
  const isOperand = (part: Node): boolean =>
    isExpression(part) ||
    (part.parent?.shape === "statement" && (part.shape === "element" || isTag(part)));
  const nearest = node.nearest((part) =>
    isOperand(part) && !(isCallee(part) && part.children.length)
  );
  // Only the whole path gets the arguments of its steps, so that a long one takes linear time.
  const inner = isHead(node) ? [] : node.nearest((part) => isOperand(part) && !isHead(part));
  return [...new Set([...nearest, ...inner])];
}

/** The start of a long path, which may have the type that the path leads back to: `a.b()[0].c`. */
function rootOf(path: Node): Node[] {
  let root = path;
  for (let steps = MOST_STEPS; steps && root.children[0] && isHead(root.children[0]); steps--) {
    root = root.children[0];
  }
  return root === path || isCallee(root) || operandsOf(path).includes(root) ? [] : [root];
}

/** Takes an expression out of its string, where other edits can see it: `"a ${f(b)}"` → `f(b)`. */
function* interpolated(string: Node): Generator<Proposal> {
  const { file, first } = string;
  for (const range of file.tokens.kinds[first] === Kind.string ? interpolations(file, first) : []) {
    const inner = { file, start: range.start, end: range.end };
    if (/^\W?\w*$/.test(textOf(inner))) continue;
    const gain = sizeOf(string) - sizeOf(inner);
    yield single("interpolation", [string, inner], gain, () => keepOnly(string, inner));
  }
}
