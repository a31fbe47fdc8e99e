import { type Declared, declaredNames, headerAtoms } from "./declared_names.ts";
import { parametersAfter } from "../tree/calls.ts";
import type { Node } from "../tree/node.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";

export interface Definition extends Declared {
  readonly name: string;
  /** The statement or list item that makes it. Several definitions may share one. */
  readonly node: Node;
  readonly parent: Definition | undefined;
  /** Where a local name means this definition. Without one, it does so in every file. */
  readonly scope: Node | undefined;
}

const known = new WeakMap<ParsedFile, Definition[]>();

function isBody({ shape, parent }: Node): boolean {
  return shape === "statements" && parent?.shape === "clauses";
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
  const { definers, assigners, leadingNames, sharesNames } = file.language.profile;
  if (!definers && !assigners && !leadingNames) return [];
  const found: Definition[] = [];
  const around: Definition[] = [];
  /** The role that an item has by standing in a parameter list or in the body of a type. */
  const expected = new Map<Node, Role>();
  const parameters = new Map<Definition, Set<string>>();
  for (const node of file.nodes) {
    const role = expected.get(node);
    if (node.shape !== "statement" && !role) continue;
    while (around.length && around[around.length - 1].node.last <= node.first) around.pop();
    const parent = around.at(-1);
    // A `;` between parameters makes statements of them.
    const isStatement = node.shape === "statement" && role !== "parameter";
    const own = isStatement && parent?.role !== "enum" ? declaredNames(node) : [];
    for (const declared of own.length || !role ? own : itemName(node, role)) {
      let definition = define(node, declared, parent);
      if (sharesNames && parent && !isParameter(definition)) {
        const isOwn = parameters.get(parent)?.has(definition.name);
        definition = { ...definition, scope: isOwn ? parent.node : undefined };
      } else if (sharesNames && parent) {
        parameters.set(parent, (parameters.get(parent) ?? new Set()).add(definition.name));
      }
      found.push(definition);
      if (!isParameter(definition)) expectItems(definition, expected);
      // Of `typedef struct S {…} T`, the members belong to S.
      if (around.at(-1)?.node !== node) around.push(definition);
    }
  }
  return found;
}

function define(node: Node, { token, role }: Declared, parent?: Definition): Definition {
  const { texts, kinds } = node.file.tokens;
  const name = kinds[token] === Kind.string
    ? texts[token].slice(1, -1).replace(/^.*\//, "")
    : texts[token];
  const inType = holdsMembers(parent) && !(parent?.role === "extension" && role === "variable");
  if (inType && role === "variable") role = "member";
  // In a function, `T a(b);` makes an object.
  const isObject = role === "function" && parent?.role === "function" &&
    node.file.language.profile.declarators && texts[node.last - 1] === ";";
  if (isObject) role = "variable";
  const isLocal = role === "parameter" || role === "type-parameter" ||
    (!inType && parent?.role !== "namespace" && role !== "macro");
  const ownFile = role === "import" ? node.file.nodes[0] : undefined;
  return { name, token, role, node, parent, scope: isLocal ? parent?.node ?? ownFile : undefined };
}

function expectItems(definition: Definition, expected: Map<Node, Role>): void {
  const { node, token, role } = definition;
  const { file } = node;
  const { texts, partners } = file.tokens;
  const { statements, declarators } = file.language.profile;
  if (statements === "markup" || statements === "forms") return;
  const expect = (group: Node | undefined, itemRole: Role): void => {
    for (const item of group?.items ?? []) expected.set(item, itemRole);
  };
  const isGeneric = (head: string): boolean => head === "<" || (head === "[" && !declarators);
  let isTemplate = false;
  for (let at = node.first; at < token; at = file.tokens.skip(at)) {
    const leads = texts[at - 1] === "template" || file.language.definers.has(texts[at - 1]);
    if (partners[at] < at || !leads || !isGeneric(texts[at]) || role === "variable") continue;
    expect(file.nodeAt(at), "type-parameter");
    isTemplate = true;
  }
  if (role === "variable" || role === "member" || role === "import") return;
  if (file.language.profile.spacedLists && role === "function") {
    for (const item of parametersAfter(file, token)) expected.set(item, "parameter");
    return;
  }
  const groups = groupsAfterName(definition);
  const first = groups[0]?.first === token + 1 ? groups[0] : undefined;
  if (first && !isTemplate && isGeneric(first.head) && role !== "extension") {
    expect(first, "type-parameter");
  }
  const round = groups.find((group) => group.head === "(");
  const curly = groups.find((group) => group.head === "{");
  if (role === "function" || role === "extension") {
    if (round && !(curly && curly.first < round.first)) expect(round, "parameter");
  } else if (role === "macro") {
    if (first && !file.tokens.isSpaced(first.first)) expect(first, "parameter");
  } else if (role === "enum" || (role === "type" && !declarators)) {
    expect(curly ?? (statements === "semicolon" && round === first ? round : undefined), "member");
  }
}

/** The name of a parameter or a member: after its type in C, and first elsewhere. */
function itemName(item: Node, role: Role): Declared[] {
  const { tokens, language } = item.file;
  const words: number[] = [];
  const isEnd = (at: number): boolean => tokens.texts[at] === "=" || tokens.texts[at] === ":";
  for (let at = item.first; at < item.last && !isEnd(at); at = tokens.skip(at)) {
    if (tokens.kinds[at] === Kind.word) words.push(at);
  }
  const isTyped = language.profile.declarators && role !== "member" && words.length > 1;
  const withSigil = words.find((at) => language.words.sigils.has(tokens.texts[at - 1]));
  const token = withSigil ?? (isTyped ? words.at(-1) : words.find((at) => tokens.isName(at)));
  const isOnlyType = language.profile.declarators && role === "parameter" && !isTyped &&
    item.file.tokens.texts[item.closest((node) => node.shape === "statement")!.first] !== "#";
  return token !== undefined && tokens.isName(token) && !isOnlyType ? [{ token, role }] : [];
}
