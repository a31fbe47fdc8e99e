// Checks each function, and what the definitions of a file ask of one another.

import { wordSet } from "../language.ts";
import { bodyOf, type Definition, definitionsOf, traitOf } from "../names/definitions.ts";
import type { Names } from "../names/names.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Node } from "../tree/node.ts";
import { contentOf, type Context, inner } from "./context.ts";
import { Declarations, type Signature, type Slot } from "./declarations.ts";
import { typeOf } from "./expressions.ts";
import type { Facts } from "./facts.ts";
import { bind } from "./patterns.ts";
import type { Typing } from "./rules.ts";
import { type Bindings, substituted, UNIT } from "./type.ts";

function outermost(declarations: Declarations, facts: Facts): Context {
  const variables = Object.create(null);
  return {
    declarations,
    facts,
    variables,
    typeOf,
    generics: [],
    owner: undefined,
    result: undefined,
    loop: undefined,
  };
}

/** Checks a body, perhaps from another text, as that of a function with these declarations. */
export function checkBody(
  declarations: Declarations,
  definition: Definition,
  body: Node,
  facts: Facts,
): void {
  const signature = declarations.signatures.get(definition.name)?.find((each) =>
    each.definition === definition
  );
  if (signature) checkFunction(signature, outermost(declarations, facts), body);
}

export function checkTypes(file: ParsedFile, names: Names, rules: Typing, facts: Facts): void {
  const declarations = new Declarations(file, rules, facts);
  const top = outermost(declarations, facts);
  const { variables } = top;
  const usesParameters = wordSet(rules.usesParameters);
  for (const definition of definitionsOf(file)) {
    const { role, node, parent, name, scope } = definition;
    if (role === "variable" && !scope) {
      const declared = contentOf(node).children.at(-1);
      const [slot] = declarations.slotsOf(declared ? [declared] : [], top);
      if (slot && !slot.value && rules.isExplicit) facts.fault("declaration", name);
      if (slot) variables[name] = { type: typeOf(slot.value, top, slot.type) && slot.type };
    }
    if (role === "type-parameter" && parent && usesParameters.has(parent.role)) {
      if (!names.of(definition).uses.length) facts.fault("declaration", `${parent.name} ${name}`);
    }
    if (role === "member" && parent?.role === "type" && node.last === definition.token + 1) {
      facts.fault("declaration", name);
    }
    if (role === "member" && parent?.role === "extension") {
      const context = inner(top, declarations.scopeOf(parent));
      const [slot] = declarations.slotsOf(contentOf(node).children.slice(-1), context);
      typeOf(slot?.value, context, slot?.type);
    }
    if (role === "extension") checkImplementation(definition, top);
  }
  for (const signature of [...declarations.signatures.values()].flat()) {
    const { role, node } = signature.definition;
    if (role === "function" && node.file === file) {
      checkFunction(signature, top, bodyOf(signature.definition));
    }
  }
  for (const statement of file.nodes[0]?.children ?? []) {
    if (isStray(statement, names, rules)) facts.fault("syntax", "stray");
    if (file.language.words.tests.has(statement.head)) typeOf(file.nodeAt(statement.last - 1), top);
  }
}

/** Whether an outermost statement is code that must lie in a function, or half of a function. */
function isStray(statement: Node, names: Names, { isExplicit }: Typing): boolean {
  const { first, last, head, file: { tokens, language: { definers, keywords, clauses, words } } } =
    statement;
  if (definers.get(head) === "function") {
    const [own] = names.definedBy(statement) ?? [];
    return !own || (!isExplicit && tokens.text(own.token + 1) === "{");
  }
  if (clauses.has(head)) return !isExplicit || !definers.has(head);
  const isMacro = tokens.atoms(first, last).some((at) => tokens.text(at) === "!");
  return !isMacro && !/^[#@]/.test(head) && (!keywords.has(head) || words.entryPoints.has(head));
}

function checkFunction(signature: Signature, top: Context, body: Node | undefined): void {
  const { declarations, facts, declarations: { rules: { isExplicit } } } = top;
  const { definition, definition: { node, name, scope, parent }, slots, owner } = signature;
  const trait = traitOf(node) ?? (parent?.role === "extension" ? traitOf(parent.node) : undefined);
  // A method that leaves its types out has those of its trait.
  const model = trait ? declarations.find(name, trait) : undefined;
  const own: Bindings = new Map(
    [...node.file.language.words.ownTypes].map((word) => [word, declarations.bare(owner)]),
  );
  const result = signature.result ?? substituted(model?.result, own);
  if (model && model.slots.length !== slots.length) facts.fault("arity", `${trait}::${name}`);
  if (trait && !model) {
    facts.form("arity", `${trait}::${name}`, slots.length);
    if (result) facts.form("type", `result of ${trait}::${name}`, Number(result === UNIT));
  }
  const context = inner(top, { ...declarations.scopeOf(definition), result });
  for (
    const [at, { pattern, value, isOptional, type = substituted(model?.slots[at]?.type, own) }]
      of slots.entries()
  ) {
    typeOf(value, context, type);
    bind(pattern, isOptional && !value ? declarations.optional(type) : type, context);
  }
  // A local function sees the variables around it, the receiver among them.
  for (const receiver of scope && isExplicit ? node.file.language.words.receivers : []) {
    context.variables[receiver] ??= { type: undefined };
  }
  const isUntyped = ({ node, pattern, name }: Slot): boolean =>
    node === pattern && !node.file.language.words.receivers.has(name);
  if (isExplicit ? !scope && lacksTypes(signature) : slots.some(isUntyped)) {
    facts.fault("declaration", name);
  }
  typeOf(body, context, result);
}

/** Whether a function that implements no trait leaves out the type of a parameter or of its result. */
function lacksTypes({ definition: { node, token }, slots }: Signature): boolean {
  const { tokens, language: { definers } } = node.file;
  const words = tokens.atoms(node.first, node.last).map((at) => tokens.text(at));
  if (words.some((word) => definers.get(word) === "extension")) return false;
  return (tokens.text(token + 1) === "(" && !words.includes("->")) ||
    slots.some(({ node, pattern }) => node === pattern && pattern.role !== "type");
}

/** An implementation needs the methods that its trait leaves open. Of a library's, that is some. */
function checkImplementation(extension: Definition, { declarations, facts }: Context): void {
  const trait = traitOf(extension.node);
  if (!trait || declarations.rules.isExplicit) return;
  const methods = declarations.childrenOf(extension, "function").map(({ name }) => name);
  const own = definitionsOf(declarations.file).find(({ name, role }) =>
    name === trait && role === "type"
  );
  if (!own) {
    const lacks = (name: string) => !methods.includes(name) && declarations.find(name, trait);
    if (declarations.signatures.keys().some(lacks)) facts.fault("member", trait);
    const types = declarations.childrenOf(extension, "type");
    if (methods.length) facts.sound(`methods of ${trait}`);
    else facts.form("member", `methods of ${trait}`, 0);
    return facts.form("member", `types of ${trait}`, types.length);
  }
  const declared = declarations.childrenOf(own, "function");
  if (
    declared.some((method) => !bodyOf(method) && !methods.includes(method.name)) ||
    methods.some((method) => !declared.some(({ name }) => name === method))
  ) facts.fault("member", `${trait} ${extension.name}`);
}
