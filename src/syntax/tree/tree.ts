import type { Role } from "../profile.ts";
import { readClauses, readCondition, readLoop } from "./clauses.ts";
import { readDeclarator, readSignature } from "./declarations.ts";
import { readArgument, readExpression, readTarget } from "./expressions.ts";
import { readForm, readMarkup, readShape } from "./lists.ts";
import { type FileWithTree, Node } from "./node.ts";
import { readOperand } from "./operands.ts";
import {
  atomPart,
  type Context,
  type Part,
  type Reader,
  type Reading,
  type Split,
} from "./parts.ts";
import { readPattern, readType } from "./patterns.ts";
import { readLine, readStatement } from "./statements.ts";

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
  "plain operand": readOperand,
};

/** Each level of nesting without brackets reads the same atoms again, so deeper ones stay flat. */
const DEEPEST_UNBRACKETED = 64;

/** A node that is still to be split, with what it inherits from those around it. */
interface Pending {
  readonly node: Node;
  readonly part: Part;
  readonly declaration: Node;
  readonly block: Node | undefined;
  readonly depth: number;
}

/** Builds the tree of any file. There is no recursion, since crash inputs nest 100,000 deep. */
export function buildTree(file: FileWithTree): Tree {
  const { tokens, language } = file;
  const nodes: Node[] = [];
  const owners = new Array<Node>(tokens.count);
  if (!tokens.count) return { nodes, owners, binders: [] };
  const root = new Node(file, 0, tokens.count);
  const { statements } = language.profile;
  const reading = statements === "forms"
    ? "form"
    : statements === "markup"
    ? "markup"
    : "outermost";
  const whole: Part = { first: 0, last: tokens.count, shape: "statements", reading };
  const pending: Pending[] = [{
    node: root,
    part: whole,
    declaration: root,
    block: undefined,
    depth: 0,
  }];
  const bound = new Map<number, Omit<Binder, "block"> & { item?: number }>();
  const blocks = new Map<number, Node | undefined>();
  let declaration = root;
  const context: Context = {
    file,
    declaringLists: new Map(),
    roleOf: (token) => bound.get(token)?.role,
    bind(token, role, item) {
      if (!bound.has(token)) bound.set(token, { token, role, node: declaration, item });
    },
  };
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, part } = next;
    declaration = declares(node, part) ? node : next.declaration;
    const { shape, parts, role, isScope } = split(context, part, next.depth);
    const isBinder = shape === "token" && bound.has(node.last - 1);
    nodes.push(node);
    node.shape = shape;
    node.role = isBinder ? "binder" : role;
    if (isBinder) blocks.set(node.last - 1, next.block);
    const block = isScope ? node : next.block;
    const depth = shape === "group" || shape === "statements" ? 0 : next.depth + 1;
    let owned = node.first;
    if (parts.length) {
      node.children = parts.map(({ first, last, lead }, index) => {
        const child = new Node(file, first, last, node, index, lead);
        while (owned < first) owners[owned++] = node;
        owned = last;
        return child;
      });
    }
    while (owned < node.last) owners[owned++] = node;
    for (let at = parts.length; at--;) {
      pending.push({ node: node.children[at], part: parts[at], declaration, block, depth });
    }
  }
  const binders = Array.from(bound.values(), ({ token, role, node, item }) => ({
    token,
    role,
    node: item === undefined ? node : owners[item].closest(({ isItem }) => isItem) ?? node,
    block: blocks.get(token),
  })).sort(({ node: a }, { node: b }) => a.first - b.first || b.last - a.last);
  return { nodes, owners, binders };
}

/** Whether the names in a part are its own. Those of `int a, b` belong to the whole statement. */
function declares({ parent }: Node, { shape, reading, binds }: Part): boolean {
  if (shape) return shape === "statement";
  const isListed = parent?.shape === "commas" || parent?.shape === "group";
  const isOwn = (reading === "declarator" && binds !== "variable" && binds !== "type") ||
    (reading === "pattern" && binds === "parameter" && parent?.statement?.head === "#");
  return isListed && (isOwn || reading === "member" || reading === "variant");
}

function split(context: Context, whole: Part, depth: number): Split {
  const { file } = context;
  const atoms = whole.shape ? [] : file.atoms(whole.first, whole.last);
  if (depth > DEEPEST_UNBRACKETED && atoms.length > 1) {
    return { shape: "phrase", parts: atoms.map((at) => atomPart(file, at, "expression")) };
  }
  let role = whole.role;
  for (let part = whole;;) {
    const read = part.shape
      ? readShape(context, part)
      : READERS[part.reading](context, part, atoms);
    if (role === undefined) role = read.role;
    if ("reading" in read) part = read;
    else return role === read.role ? read : { ...read, role: role ?? undefined };
  }
}
