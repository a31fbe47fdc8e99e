import {
  asStatement,
  cutTokens,
  erase,
  keepOnly,
  missingEnd,
  placeFor,
  replace,
  tokenSpan,
} from "../../edit/changes.ts";
import { holdsDeclarations } from "../../edit/meanings.ts";
import { type Change, type Edit, point, type Proposal, single } from "../../edit/pass.ts";
import { erasure, together } from "../../edit/proposals.ts";
import {
  bodiesIn,
  isArm,
  isBranch,
  isCallee,
  isExpression,
  isHead,
  isLink,
} from "../../edit/roles.ts";
import { ownTypesIn } from "../../edit/uses.ts";
import type { Names } from "../../syntax/names/names.ts";
import { movedText, putLines } from "../../edit/substitution.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { interpolations, stringContent } from "../../syntax/scan/strings.ts";
import { routineAt } from "../../syntax/terms/routines.ts";
import { hasOperand, returnsIn } from "../../syntax/terms/statements.ts";
import { isForm, isTag, partsOf } from "../../syntax/tree/forms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_PARTS = 4;
/** Deeper nesting is left to `hoistLayers`. */
const DEEPEST = 3;
/** How many members, calls and subscripts of a path are skipped at once. */
const MOST_STEPS = 8;
const LONGEST_TYPE = 32;

/** The descendants that could take a node's place, by the kind of edit. */
type Candidates = Record<string, readonly Node[]>;

/** Replaces a node with a descendant that can play its role: `if (a) { b; }` → `b;`, `f(a)` → `a`. */
export const hoistDescendants: Edit = {
  *propose(document) {
    for (const node of document.nodes) {
      const role = document.names.definedBy(node)?.[0].role;
      for (const [kind, parts] of Object.entries(candidatesFor(document.names, node))) {
        for (const [rank, part] of document.heaviest(parts, MOST_PARTS).entries()) {
          const features = { kind, variant: role ?? node.shape, rank };
          const gain = document.weight(node) - document.weight(part);
          const change =
            () => [...hoisted(node, part), ...ownTypeSpelt(document.names, node, part)];
          yield single(features, [node, part], gain, change);
        }
      }
      if (node.shape === "statement") {
        yield* [...withoutDiscard(node), ...withHeader(document.names, node)];
      }
      if (node.block) yield* allBodies(node);
      if (node.shape === "token") yield* interpolated(node);
      if (node.shape === "element") yield* withoutEndTag(node);
    }
  },
};

/** Puts a part in a node's place. An expression gets what it needs to be a statement there. */
export function hoisted(node: Node, part: Node): Change[] {
  if (node.shape !== "statement") return keepOnly(node, part);
  if (!isExpression(part) || isForm(node)) {
    const end = replace(point(part.file, part.end), missingEnd(node, part));
    return [...keepOnly(placeFor(node, part), part), end, ...withoutReturns(node, part)];
  }
  const [content = node] = node.children;
  const [lead, end] = asStatement(part);
  return [
    ...keepOnly(content, part),
    ...isArm(part.parent) ? [] : [lead],
    // The value of an arm is the block's result, if the match was.
    ...content.last === node.last && (node.next || !isArm(part.parent)) ? [end] : [],
  ];
}

/** A call that gives no value needs no discarding: `let _ = f()` → `f()`. */
function* withoutDiscard({ file, first, last }: Node): Generator<Proposal> {
  const { tokens, language: { profile } } = file;
  const lead = profile.discard?.match(/\w+|\S/g);
  if (!lead?.every((text, at) => tokens.text(first + at) === text)) return;
  if (tokens.text(last - 1) !== ")") return;
  const place = { file, start: tokens.start(first), end: tokens.start(first + lead.length) };
  yield erasure({ kind: "evaluated", variant: "discard" }, place);
}

/** A body takes along what its header declares: `for (int i = 0; …) f(i);` → `int i = 0; f(i);`. */
function withHeader(names: Names, statement: Node): Proposal[] {
  const [header, body] = statement.file.isClauseWord(statement.first) ? bodiesIn(statement) : [];
  const [declaration] = header?.before === "(" && header.children.length > 1 ? header.children : [];
  if (!body || !declaration || !names.definedBy(declaration)) return [];
  const between = { file: body.file, start: declaration.end, end: body.start };
  const changes = [
    ...keepOnly(statement, { ...between, start: declaration.start, end: body.end }),
    erase(between),
  ];
  return [together({ kind: "body", variant: "with header" }, [statement], changes)];
}

/** Outside what extends a type, `Self` no longer stands for it. */
function ownTypeSpelt(names: Names, node: Node, part: Node): Change[] {
  const [owner] = names.definedBy(node) ?? [];
  return owner?.role === "extension"
    ? ownTypesIn(names, part).map((use) => replace(use, owner.name))
    : [];
}

/** Code that leaves the outermost function has nothing to return from: `return a` → `a`. */
function withoutReturns(node: Node, part: Node): Change[] {
  if (node.statement) return [];
  const { file } = part;
  const leavesFunction = routineAt(file, part.first) || !returnsIn(node).length;
  return (leavesFunction ? returnsIn(part) : []).map((token) =>
    hasOperand(file, token)
      ? cutTokens(file, token, token + 1)
      : replace(tokenSpan(file, token, token + 1), file.language.profile.values?.[0] ?? "")
  );
}

function candidatesFor(names: Names, node: Node): Candidates {
  const { shape, role, children, head, file } = node;
  if (isForm(node)) return { form: partsOf(node).slice(1) };
  if (shape === "statement") return isBranch(node) ? {} : inStatement(names, node);
  if (role === "expression" || role === "target") return inExpression(node);
  if (role === "type" || role === "pattern") {
    return { [role]: node.nearest((part) => part.role === role || part.role === "binder") };
  }
  // A comprehension gives way to its element: `[f(a) for a in b]` → `[f(a)]`.
  if (shape === "clauses" && node.isItem) {
    return { element: children.slice(0, 1).filter(isExpression) };
  }
  if (shape !== "group") return {};
  // The one value of a function literal or an arm needs no braces.
  if (role === "body" && node.before === "=>" && node.items.length === 1) {
    return { result: node.items.flatMap((item) => item.nearest(isExpression).slice(0, 1)) };
  }
  // Where a condition has parentheses, they must stay, and one statement after it needs no braces.
  if (file.language.conditions.has(node.parent?.head ?? "")) {
    return role === "body" && node.items.length === 1 ? { braces: node.items } : {};
  }
  const isBare = /^[([]$/.test(head) && !node.isOptional &&
    (!file.tokens.endsOperand(node.first - 1) || node.parent?.isSpacedList);
  return isBare ? { parentheses: children } : {};
}

/** Whether code that runs can stand where this statement does, and not only declarations. */
export function mayRunAt(names: Names, { statement: outer, file, parent }: Node): boolean {
  const { profile, style, isLoose, hasOnlyRules } = file.language;
  if (!outer) return !profile.runtime?.entry && !hasOnlyRules;
  const isInBody = parent?.parent?.role === "body";
  return !isInBody || style.runsTypeBodies || isLoose || !holdsDeclarations(names, outer);
}

/** Whether a statement can stand where no code runs. A field can if it is written as a variable is. */
function isDeclaration(names: Names, statement: Node): boolean {
  const { file, first, head } = statement;
  const role = names.definedBy(statement)?.[0].role;
  const { declarators, directive } = file.language.profile;
  if (role) return !/^(variable|member)$/.test(role) || !!declarators || file.isClauseWord(first);
  if (file.language.hasOnlyRules) return bodiesIn(statement).length > 0;
  return head === directive || !mayRunAt(names, statement);
}

function inStatement(names: Names, statement: Node): Candidates {
  const [definition] = names.definedBy(statement) ?? [];
  const { file: { language: { profile } }, children: [content] } = statement;
  const bodies = bodiesIn(statement);
  // A lone arm or method cannot stand without what is around it, but its own body can.
  const inner: Node[] = [];
  for (let level = bodies, depth = 1; depth < DEEPEST; depth++) {
    const [body, second] = level;
    level = body?.children.length === 1 && !second ? bodiesIn(body) : [];
    inner.push(...level);
  }
  // A test that takes a bare block outside any function may take its code there too.
  const isStray = statement.head === "{" && !statement.statement && !!profile.runtime?.entry;
  const mayRun = isStray || mayRunAt(names, statement);
  // What is still mentioned is left to `openScopes`.
  const isScope = definition?.role === "type" || definition?.role === "namespace";
  const isMentioned = isScope && profile.runtime?.entry &&
    names.outsideUses(names.of(definition)).length;
  const standsAlone = ({ children }: Node): boolean =>
    !isMentioned && !isBranch(children[0]) &&
    (mayRun || children.every((each) => isDeclaration(names, each)));
  const hasValues = content && mayRun && !statement.file.language.hasOnlyRules &&
    (!isExpression(content) || profile.discard);
  const values = hasValues
    ? content.nearest((part) => part.role === "body" || isExpression(part))
      .flatMap((part) => isArm(part.items[0]) ? part.nearest(isExpression) : part)
    : [];
  return {
    [definition ? "definition body" : "body"]: bodies.filter(standsAlone),
    // A query in parentheses is one without them too.
    alike: statement.file.language.isLoose && !bodies.length
      ? content?.nearest(({ head, shape, parent }) =>
        head === statement.head && shape === "clauses" && parent?.shape === "group"
      ) ?? []
      : [],
    "inner body": inner.filter(standsAlone),
    // It will not parse, but not every test needs that.
    "stray body": bodies.filter((body) => !standsAlone(body)),
    evaluated: values.filter((part) =>
      isExpression(part) && !isCallee(part) && (definition || part.children.length)
    ),
  };
}

function inExpression(node: Node): Candidates {
  const { shape, children, head, file } = node;
  const member = shape === "phrase" && isLink(file, node.last - 2) ? children.slice(-1) : [];
  if (isCallee(node)) return { member };
  const parts = node.block ? bodiesIn(node) : operandsOf(node);
  // A long path may lead back to the type that it started from: `a.b()[0].c` → `a`.
  let root = node;
  for (let steps = MOST_STEPS; steps && root.children[0] && isHead(root.children[0]); steps--) {
    root = root.children[0];
  }
  return {
    operand: parts.filter((part) => !isCallee(part)),
    callee: parts.filter(isCallee),
    member,
    // A loose language reads a type that is made of others as a call: `STRUCT (REAL a)` → `REAL`.
    type: file.language.isLoose && node.last - node.first <= LONGEST_TYPE
      ? node.nearest(({ role }) => role === "type")
      : [],
    parentheses: shape === "group" && head === "(" ? unreadIn(node) : [],
    root: root !== node && isExpression(root) && !isCallee(root) && !parts.includes(root)
      ? [root]
      : [],
  };
}

/** What parentheses hold, if the tree gives it no role, and the `a` of `(a : T)`. */
function unreadIn({ children: [content] }: Node): Node[] {
  if (!content || content.role) return [];
  return content.operator === ":" ? content.children.slice(0, 1) : [content];
}

/** The nearest expressions inside one. Those of `a.b(c).d(e)` are `a.b(c)`, `e`, and also `c`. */
function operandsOf(node: Node): Node[] {
  const isOperand = (part: Node): boolean =>
    isExpression(part) ||
    (part.parent?.shape === "statement" && (part.shape === "element" || isTag(part)));
  const isMethod = (part: Node): boolean => isCallee(part) && part.children.length > 0;
  const nearest = node.nearest((part) => isOperand(part) && !isMethod(part));
  // Only the whole path gets the arguments of its steps, so that a long one takes linear time.
  const inner = isHead(node) ? [] : node.nearest((part) => isOperand(part) && !isHead(part));
  return [...new Set([...nearest, ...inner])];
}

/** The sections of a block may need each other: `local a in b end` → `a b`. */
function allBodies(block: Node): Proposal[] {
  const bodies = bodiesIn(block);
  if (bodies.length < 2 || !block.file.language.isLoose) return [];
  const lines = bodies.map((body) => movedText(body)).join("\n");
  return [together("all bodies", [block], [putLines(block, lines)])];
}

/** Takes an expression out of its string, where other edits can see it: `"a ${f(b)}"` → `f(b)`. */
function* interpolated(string: Node): Generator<Proposal> {
  const { file, first } = string;
  if (file.tokens.kinds[first] !== Kind.string) return;
  const parts = [...interpolations(file, first)];
  // Where a word needs no quotes, it may do without them: `"$a"` → `$a`.
  const { words, profile } = file.language;
  const hasVariable = [...words.sigils].some((sigil) => string.text.includes(sigil));
  if (hasVariable && profile.keepsSpaces) parts.push(stringContent(file, first));
  for (const { start, end } of parts) {
    const inner = { file, start, end };
    yield together("interpolation", [string, inner], keepOnly(string, inner));
  }
}

/** `<a></a>` → `<a/>`. */
function withoutEndTag({ file, children: [tag, , third], start, end }: Node): Proposal[] {
  if (!tag || third) return [];
  const change = replace({ file, start: tag.end - 1, end }, "/>");
  return [together("empty element", [{ file, start, end }], [change])];
}
