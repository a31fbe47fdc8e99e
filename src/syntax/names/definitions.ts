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
const namespaces = new WeakMap<ParsedFile, ReadonlySet<string>>();

function isBody({ shape, role }: Node): boolean {
  return shape === "statements" && role === "body";
}

/** The tokens and bracket pairs of a definition from one on, up to a body that no brackets enclose. */
function headerAtoms({ file, last }: Node, first: number): number[] {
  if (first >= last) return [];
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

/** The trait that a statement implements: the `Show` of `impl[T] a::Show[T] for B`. */
export function traitOf({ file: { tokens, language }, first, last }: Node): string | undefined {
  const { definers, words: { implementers } } = language;
  if (!implementers.size) return undefined;
  const atoms = tokens.atoms(first, last);
  const lead = atoms.find((at) =>
    definers.has(tokens.text(at)) || implementers.has(tokens.text(at))
  );
  if (lead === undefined || definers.get(tokens.text(lead)) !== "extension") return undefined;
  const mark = atoms.find((at) => implementers.has(tokens.text(at))) ?? -1;
  const name = atoms.findLast((at) => lead < at && at < mark && tokens.kinds[at] === Kind.word);
  return name === undefined ? undefined : tokens.text(name);
}

/** Whether an import brings in, under its own name, what these files define: `use crate::a::B`. */
export function isOwnImport({ role, node: { file }, token }: Definition): boolean {
  const { tokens, language: { words } } = file;
  if (role !== "import" || !words.pathRoots.size || tokens.text(token - 1) === "as") return false;
  const lead = file.nodeAt(token).closest(({ shape, file, first, last }) =>
    shape === "statement" &&
    file.tokens.atoms(first, last).some((at) => words.importers.has(tokens.text(at)))
  );
  const root = lead && tokens.atoms(lead.first, token).find((at) => tokens.text(at + 1) === "::");
  const name = tokens.text(root ?? token);
  return root !== undefined && (words.pathRoots.has(name) || namespacesOf(file).has(name));
}

function namespacesOf(file: ParsedFile): ReadonlySet<string> {
  if (!namespaces.has(file)) {
    const own = definitionsOf(file).filter(({ role }) => role === "namespace");
    namespaces.set(file, new Set(own.map(({ name }) => name)));
  }
  return namespaces.get(file)!;
}

export function isParameter({ role }: { role: Role }): boolean {
  return role === "parameter" || role === "type-parameter";
}

/** The bracket pairs that lie directly in a definition after its name. */
export function groupsAfterName({ node, token }: Definition): Node[] {
  const { file } = node;
  const groups: Node[] = [];
  const isShielded = file.tokens.partner(token - 1) === token + 1;
  for (const at of headerAtoms(node, isShielded ? token + 2 : token)) {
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
  // After a colon, braces hold a value.
  return groupsAfterName(definition).findLast(({ head, before, file }) =>
    head === "{" && !(before === ":" && file.language.isLoose)
  );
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
  const header = headerAtoms(node, token);
  // In a loose language, a function's value follows its colon: `def f(a): b`, `f = (a) T: b`.
  const colon = role === "function" && language.isLoose
    ? header.find((at) =>
      tokens.texts[at] === ":" && tokens.isSpaced(at + 1) && !tokens.isSpaced(at)
    )
    : undefined;
  const mark = header.find((at) => binders.includes(tokens.texts[at]));
  const at = colon !== undefined && !(mark && mark > colon) ? colon : mark;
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
  const routines = new Set(binders.flatMap(({ role, node }) => role === "function" ? node : []));
  let parent: Definition | undefined;
  for (const [index, binder] of binders.entries()) {
    const { node, role } = binder;
    while (around.length && around[around.length - 1].node.last <= node.first) around.pop();
    if (node !== binders[index - 1]?.node) parent = around.at(-1);
    let definition = define(binder, parent, !!parent && routines.has(parent.node));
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
  // What a file imports from a namespace of its own is one name with its definition there.
  const inner = new Set(
    found.flatMap(({ name, parent }) => parent?.role === "namespace" ? name : []),
  );
  return found.map((own) =>
    own.role === "import" && !own.parent && inner.has(own.name) ? { ...own, scope: undefined } : own
  );
}

/** `isInRoutine` tells a local from a member, where one statement extends a type and is a method. */
function define(binder: Binder, parent: Definition | undefined, isInRoutine: boolean): Definition {
  const { token, node, node: { file, file: { tokens } } } = binder;
  const text = tokens.texts[token];
  const name = tokens.kinds[token] === Kind.string ? text.slice(1, -1).replace(/^.*\//, "") : text;
  const block = blockOf(binder, parent);
  if (binder.role === "binding") {
    // A name in a pattern is declared by no item that could go without the rest of the pattern.
    const isItem = (node.shape !== "statement" || isForm(node)) && block?.contains(node) !== false;
    return {
      name,
      token,
      role: "binding",
      node: isItem ? node : file.nodeAt(token),
      parent,
      scope: block ?? parent?.node,
    };
  }
  if (isParameter(binder)) {
    // A constructor or an operator defines no name, but is still the scope of its parameters.
    const header = isForm(node) || file.language.isLoose ? undefined : node.statement;
    const isOwn = !header || header.first === parent?.node.first;
    return {
      name,
      token,
      role: binder.role,
      node,
      parent: isOwn ? parent : undefined,
      scope: isOwn ? parent?.node : header,
    };
  }
  const inType = holdsMembers(parent) && !block && !isInRoutine;
  const role = inType && binder.role === "variable" ? "member" : binder.role;
  const isShared = inType || role === "member" || role === "macro" ||
    (parent?.role === "namespace" && !block);
  const isHoisted = file.language.words.hoisters.has(node.head);
  const scope = (isHoisted ? undefined : block) ?? parent?.node ??
    (role === "import" ? file.nodes[0] : undefined);
  return { name, token, role, node, parent, scope: isShared ? undefined : scope };
}

/** The block around a binder, if that lies deeper in the parent than the parent's own body does. */
function blockOf({ block }: Binder, parent: Definition | undefined): Node | undefined {
  if (!block || !parent) return block;
  const isOwnBody = block.role === "body" && block.statement === parent.node;
  return !isOwnBody && parent.node.contains(block) ? block : undefined;
}
