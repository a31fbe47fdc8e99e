import { isForm } from "../tree/forms.ts";
import type { Node } from "../tree/node.ts";
import type { Binder } from "../tree/tree.ts";
import { bindersOf, type ParsedFile } from "../parsed_file.ts";
import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";

export interface Definition {
  readonly name: string;
  readonly token: number;
  readonly role: Role;
  /** The statement or list item that makes it. Several definitions may share one. */
  readonly node: Node;
  readonly parent: Definition | undefined;
  /** Where a local name means this definition. Without one, it does so in every file. */
  readonly scope: Node | undefined;
}

const known = new WeakMap<ParsedFile, Definition[]>();

function isBody({ shape, role }: Node): boolean {
  return shape === "statements" && role === "body";
}

/** The tokens and bracket pairs of a definition from one on, up to a body that no brackets enclose. */
function headerAtoms({ file, last }: Node, first: number): number[] {
  const own = file.statementAt(first);
  const atoms: number[] = [];
  for (let at = first; at < last && file.statementAt(at) === own; at = file.tokens.skip(at)) {
    atoms.push(at);
  }
  return atoms;
}

export function holdsMembers(definition: Definition | undefined): boolean {
  const role = definition?.role;
  return role === "type" || role === "enum" || role === "extension";
}

export function isParameter({ role }: Definition): boolean {
  return role === "parameter" || role === "type-parameter";
}

/** The bracket pairs that lie directly in a definition after its name. */
export function groupsAfterName({ node, token }: Definition): Node[] {
  const { file } = node;
  const groups: Node[] = [];
  for (const at of headerAtoms(node, token)) {
    if (file.tokens.partners[at] >= node.last || file.tokens.kinds[at] === Kind.close) break;
    if (file.tokens.opens(at)) groups.push(file.nodeAt(at));
  }
  return groups;
}

/** The braces, or the indented or keyword block, that hold a definition's body. */
export function bodyOf(definition: Definition): Node | undefined {
  const { node, token } = definition;
  const header = node.file.nodeAt(token).closest((around) =>
    around === node || around.children.some(isBody)
  );
  // What comes before a `begin` only declares.
  const bodies = header?.children.filter(isBody) ?? [];
  const block = bodies.find(({ before }) => before?.toLowerCase() === "begin") ?? bodies[0];
  if (block && block.first > token) return block;
  return groupsAfterName(definition).findLast((group) => group.head === "{");
}

/** The tokens after a definition's `=`, without the `;`. */
export function valueOf(
  { node, token, role }: Definition,
): { first: number; last: number } | undefined {
  const { tokens, language } = node.file;
  const binders = ["=", ":=", "?=", "<-", language.profile.binder];
  const last = language.terminators.has(tokens.texts[node.last - 1]) ? node.last - 1 : node.last;
  // Forth's `: name … ;` has nothing between its name and its meaning.
  if (node.head === ":") return token + 1 < last ? { first: token + 1, last } : undefined;
  const at = headerAtoms(node, token).find((at) => binders.includes(tokens.texts[at]));
  if (at !== undefined) return at < last - 1 ? { first: at + 1, last } : undefined;
  // In `set a b` the value is the rest of the list.
  const list = node.file.nodeAt(token).parent;
  const isListed = language.profile.spacedLists && role === "variable" &&
    list?.shape === "commas" &&
    list.last > token + 1 && !language.assigners.has(tokens.texts[token + 1]);
  return isListed ? { first: token + 1, last: list.last } : undefined;
}

export function definitionsOf(file: ParsedFile): readonly Definition[] {
  if (!known.has(file)) known.set(file, findDefinitions(file));
  return known.get(file)!;
}

function findDefinitions(file: ParsedFile): Definition[] {
  const found: Definition[] = [];
  const around: Definition[] = [];
  const parameters = new Map<Definition, Set<string>>();
  const binders = bindersOf(file);
  let parent: Definition | undefined;
  for (const [index, binder] of binders.entries()) {
    const { node, role } = binder;
    while (around.length && around[around.length - 1].node.last <= node.first) around.pop();
    if (node !== binders[index - 1]?.node) parent = around.at(-1);
    let definition = define(binder, parent);
    if (file.language.profile.sharesNames && parent && role !== "binding") {
      const own = parameters.get(parent) ?? new Set();
      if (isParameter(definition)) parameters.set(parent, own.add(definition.name));
      definition = { ...definition, scope: own.has(definition.name) ? parent.node : undefined };
    }
    found.push(definition);
    // Of `typedef struct S {…} T`, the members belong to S.
    const isOuter = role !== "binding" && !isParameter(definition) && around.at(-1)?.node !== node;
    if (isOuter) around.push(definition);
  }
  return found;
}

function define({ token, role, node, block }: Binder, parent?: Definition): Definition {
  const { file, file: { tokens: { texts, kinds }, language } } = node;
  const name = kinds[token] === Kind.string
    ? texts[token].slice(1, -1).replace(/^.*\//, "")
    : texts[token];
  const isOwnBody = !!parent && block?.role === "body" && block.statement === parent.node;
  const isInBlock = !!block && !isOwnBody && (!parent || parent.node.contains(block));
  if (role === "binding") {
    const item = node.shape !== "statement" || isForm(node) ? node : file.nodeAt(token);
    const own = block?.contains(item) === false ? file.nodeAt(token) : item;
    return { name, token, role, node: own, parent, scope: isInBlock ? block : parent?.node };
  }
  const inType = holdsMembers(parent) && !isInBlock &&
    !(parent?.role === "extension" && role === "variable");
  if (inType && role === "variable") role = "member";
  const isLocal = !inType && role !== "member" && parent?.role !== "namespace" && role !== "macro";
  const endsWithBlock = isInBlock && role !== "member" && role !== "macro" &&
    !language.words.hoisters.has(node.head);
  if (role === "parameter" || role === "type-parameter") {
    // A constructor or an operator defines no name, but is still the scope of its parameters.
    const header = isForm(node) || language.profile.isSketch ? undefined : node.statement;
    const isOwn = !header || header === parent?.node || parent?.node.first === header.first;
    return {
      name,
      token,
      role,
      node,
      parent: isOwn ? parent : undefined,
      scope: isOwn ? parent?.node : header,
    };
  }
  const ownFile = role === "import" ? file.nodes[0] : undefined;
  const scope = endsWithBlock ? block : isLocal ? parent?.node ?? ownFile : undefined;
  return { name, token, role, node, parent, scope };
}
