import type { Role } from "../profile.ts";
import { readClauses } from "./clauses.ts";
import { readDeclarator } from "./declarators.ts";
import { readArgument, readExpression, readTarget } from "./expressions.ts";
import { Fragment, type Marks, type Reader } from "./fragment.ts";
import { readCondition, readLoop } from "./headers.ts";
import { readLine } from "./lines.ts";
import { SHAPE_READERS } from "./lists.ts";
import { readForm, readMarkup } from "./nested_lists.ts";
import { type FileWithTree, Node } from "./node.ts";
import { readOperand, readToken } from "./operands.ts";
import { Part, part, phrase, type Reading, type Split, token } from "./parts.ts";
import { readPattern, readType } from "./patterns.ts";
import { readSignature } from "./signatures.ts";
import { readStatement } from "./statements.ts";

/** A token that introduces a name. */
export interface Binder {
  readonly token: number;
  readonly role: Role;
  /** The statement or list item that declares it. */
  readonly node: Node;
  /** The innermost block, loop, arm or function literal around it. */
  readonly block: Node | undefined;
}

export interface Tree {
  readonly nodes: readonly Node[];
  /** For each token, the innermost node that holds it. */
  readonly owners: readonly Node[];
  readonly binders: readonly Binder[];
}

const READERS: Readonly<Record<Reading, Reader>> = {
  outermost: readStatement,
  statement: readStatement,
  member: readStatement,
  variant: readStatement,
  line: readLine,
  signature: readSignature,
  declarator: readDeclarator,
  clauses: readClauses,
  condition: readCondition,
  loop: readLoop,
  expression: readExpression,
  operand: readOperand,
  argument: readArgument,
  target: readTarget,
  type: readType,
  pattern: readPattern,
  form: readForm,
  markup: readMarkup,
  plain: readExpression,
  flat: readOperand,
};

const MAY_BE_VALUE: Partial<Record<Reading, boolean>> = {
  flat: false,
  plain: false,
  expression: true,
  argument: true,
};

/** Each level of nesting without brackets reads the same atoms again, so deeper ones stay flat. */
const DEEPEST_UNBRACKETED = 64;

/** A node that is still to be split, with what it inherits from those around it. */
interface Pending {
  readonly node: Node;
  readonly whole: Part;
  readonly declaration: Node;
  readonly block?: Node;
  readonly depth: number;
}

/** Builds the tree of any file. There is no recursion, since crash inputs nest 100,000 deep. */
export function buildTree(file: FileWithTree): Tree {
  const { tokens: { count }, language: { profile: { statements } } } = file;
  const nodes: Node[] = [];
  const owners = new Array<Node>(count);
  const root = new Node(file, 0, count);
  const reading = statements === "forms"
    ? "form"
    : statements === "markup"
    ? "markup"
    : "outermost";
  const whole = part(0, count, reading).shaped("statements");
  const pending: Pending[] = count ? [{ node: root, whole, declaration: root, depth: 0 }] : [];
  const bound = new Map<number, { role: Role; node: Node; item?: number; block?: Node }>();
  let declaration = root;
  const marks: Marks = {
    lists: new Map(),
    roleOf: (token) => bound.get(token)?.role,
    bind: (token, role, item) =>
      void (bound.has(token) || bound.set(token, { role, node: declaration, item })),
  };
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, whole } = next;
    declaration = declares(node, whole) ? node : next.declaration;
    const split = read(file, marks, whole, next.depth);
    const parts = split.parts.every(hasTokens) ? split.parts : split.parts.filter(hasTokens);
    const binder = split.shape === "token" ? bound.get(node.last - 1) : undefined;
    if (binder) binder.block = next.block;
    node.shape = split.shape;
    node.role = binder ? "binder" : split.role;
    nodes.push(node);
    adopt(node, parts, owners);
    const block = split.isScope || isBlock(node, parts) ? node : next.block;
    const depth = node.shape === "group" || node.shape === "statements" ? 0 : next.depth + 1;
    for (let at = parts.length; at--;) {
      pending.push({ node: node.children[at], whole: parts[at], declaration, block, depth });
    }
  }
  const binders = Array.from(bound, ([token, { role, node, item, block }]) => {
    const own = item === undefined ? node : owners[item].closest(({ isItem }) => isItem) ?? node;
    return { token, role, node: own, block };
  });
  return {
    nodes,
    owners,
    binders: binders.sort(({ node: a }, { node: b }) => a.first - b.first || b.last - a.last),
  };
}

/** Reads a part until a reader splits it. The first role that it is given stands. */
function read(file: FileWithTree, marks: Marks, whole: Part, depth: number): Split {
  const { first, last, reading } = whole;
  // Most nodes are such tokens, so they are spared the readers.
  if (last === first + 1 && !whole.shape && !whole.role && reading in MAY_BE_VALUE) {
    return readToken(file.tokens, first, MAY_BE_VALUE[reading]! && whole.role !== null);
  }
  const atoms = whole.shape && whole.shape !== "commas" ? [] : file.atoms(first, last);
  if (depth > DEEPEST_UNBRACKETED && atoms.length > 1) {
    return phrase(atoms.map((at) => part(at, file.skip(at), "expression")));
  }
  // Only a reader that keeps handing back the part that it was given gets this deep.
  if (depth > 2 * DEEPEST_UNBRACKETED) return token();
  let result: Split | Part = whole;
  let role = whole.role;
  while (result instanceof Part) {
    const reader: Reader = result.shape ? SHAPE_READERS[result.shape] : READERS[result.reading];
    result = reader(new Fragment(file, marks, result, atoms));
    if (role === undefined) role = result.role;
  }
  return role === result.role ? result : { ...result, role: role ?? undefined };
}

function hasTokens({ first, last }: Part): boolean {
  return first < last;
}

/** Makes children of the parts. The node itself owns the tokens between them. */
function adopt(node: Node, parts: readonly Part[], owners: Node[]): void {
  let owned = node.first;
  if (parts.length) {
    node.children = parts.map(({ first, last, lead }, index) => {
      while (owned < first) owners[owned++] = node;
      owned = last;
      return new Node(node.file, first, last, node, index, lead);
    });
  }
  while (owned < node.last) owners[owned++] = node;
}

/** Whether a node is a block of code whose variables end with it. */
function isBlock({ role, shape, head, file }: Node, [contents]: readonly Part[]): boolean {
  const isBody = shape === "group" ? head === "{" : shape === "statements" && role === "body";
  return isBody && contents?.reading === "statement" && file.language.hasBlockScopes;
}

/** Whether the names in a part are its own. Those of `int a, b` belong to the whole statement. */
function declares({ parent }: Node, { shape, reading, binds }: Part): boolean {
  if (shape) return shape === "statement";
  if (parent?.shape !== "commas" && parent?.shape !== "group") return false;
  if (reading === "pattern") return binds === "parameter" && parent.statement?.head === "#";
  if (reading === "declarator") return binds !== "variable" && binds !== "type";
  return reading === "member" || reading === "variant";
}
