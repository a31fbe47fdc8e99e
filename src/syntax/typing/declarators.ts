// Checks for C, C++ and Java, whose types are too rich to follow: templates, packs, arities and bodies.

import { bodyOf, type Definition, groupsAfterName } from "../names/definitions.ts";
import { isInCode, type Name, type Names, type Occurrence } from "../names/names.ts";
import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";
import type { Node } from "../tree/node.ts";
import type { Facts } from "./facts.ts";

export function checkDeclarators(file: ParsedFile, names: Names, facts: Facts): void {
  const { tokens, language } = file;
  for (const name of names.defined) {
    checkDefinitions(name, facts);
    for (const use of name.uses.filter(isInCode)) checkUse(use, facts);
  }
  checkPacks(file, names, facts);
  for (const node of file.nodes) {
    const { shape, first, head, after = "", before = "", parent } = node;
    if (shape !== "token") continue;
    const isBuiltIn = language.types.has(head) && !language.words.typeQualifiers.has(head);
    if (!isBuiltIn && tokens.kinds[first] !== Kind.number) continue;
    // A number or a built-in type has no members, takes no arguments and is no base.
    const isBase = node.isItem && language.heritage.has(parent?.before ?? "") &&
      node.role === "type";
    // Java's `int.class` and `case 1 ->` pick none.
    const isReflected = after === "." && tokens.text(first + 2) === "class";
    if (isReflected || language.words.armArrows.has(after)) continue;
    const isApplied = /^(\.|->)$/.test(after) || (after === "::" && !tokens.isSpaced(first + 1)) ||
      (isBuiltIn && after === "<");
    const isValue = isBuiltIn &&
      (node.role === "expression" && after !== "(" && before !== "(" && after !== "," ||
        before === "::");
    if (isBase || isApplied || isValue) facts.fault("type", `${before} ${head} ${after}`);
  }
}

/** The list after `template`, if that leads a definition. */
function templateOf({ node: { file, first, head } }: Definition): Node | undefined {
  return file.language.words.generics.has(head) && file.tokens.opens(first + 1)
    ? file.nodeAt(first + 1)
    : undefined;
}

function isSpecialization({ node, token }: Definition): boolean {
  return node.file.tokens.text(token + 1) === "<";
}

function isPack({ text }: Node): boolean {
  return text.includes("...");
}

function checkDefinitions({ text, definitions }: Name, facts: Facts): void {
  const seen = new Set<string>();
  for (const definition of definitions) {
    const { node, node: { file: { tokens } }, token, role, parent } = definition;
    if (role !== "type" && role !== "function") continue;
    const body = bodyOf(definition);
    const template = templateOf(definition);
    const words = tokens.texts.slice(node.first, token);
    if (words.at(-1) === "using" && tokens.text(token + 1) === ";") {
      facts.fault("declaration", text);
    }
    if (
      role === "type" && /^(struct|class|union)$/.test(words.at(-1) ?? "") &&
      !words.includes("friend") && node.file.language.words.generics.size
    ) {
      const primary = definitions.find((each) =>
        each.role === "type" && each.parent?.name === parent?.name &&
        !each.node.text.includes("friend ")
      ) ?? definition;
      const shapeOf = (list?: Node) =>
        list?.items.map(isPack).join();
      const isSound = isSpecialization(definition)
        ? primary !== definition && !!templateOf(primary) &&
          (!!template || words[0] === "extern" || words[0] === "template") &&
          takes(templateOf(primary), node.file.nodeAt(token + 1))
        : shapeOf(template) === shapeOf(templateOf(primary)) && template?.items.length !== 0;
      if (!isSound) facts.fault("declaration", text);
    }
    if (!body) continue;
    const header = [
      parent?.role === "namespace" ? parent.name : parent?.token,
      ...role === "type" ? [] : words,
      ...tokens.texts.slice(
        token,
        role === "type" && !isSpecialization(definition) ? token : body.first,
      ),
    ].join(" ");
    if (seen.has(header)) facts.fault("declaration", `second ${text}`);
    seen.add(header);
    const result = words.at(-1) ?? "";
    const isConstant = role === "function" && words.includes("constexpr") && result !== "void" &&
      node.file.language.types.has(result) && !template;
    if (isConstant && !tokens.texts.slice(body.first, body.last).includes("return")) {
      facts.fault("type", `${text} returns`);
    }
  }
}

/** Whether a list of arguments has a length that these parameters allow. */
function takes(parameters: Node | undefined, { items }: Node): boolean {
  const declared = parameters?.items.filter(({ text }) => text !== "void") ?? [];
  const least = declared.filter((each) => !isPack(each) && each.operator !== "=").length;
  const given = items.filter(({ text }) => !text.endsWith("..."));
  return (given.length >= least || given.length < items.length) &&
    (given.length <= declared.length || declared.some(isPack));
}

function checkUse({ file, token, name: { text, definitions } }: Occurrence, facts: Facts): void {
  const { tokens, language } = file;
  const [primary] = definitions;
  const listAt = (at: number, bracket: string) =>
    tokens.text(at) === bracket && tokens.opens(at) ? file.nodeAt(at) : undefined;
  // Java's type parameters are no templates, and may be left out.
  const types = language.words.generics.size ? listAt(token + 1, "<") : undefined;
  const isMember = language.links.has(tokens.text(token - 1));
  if (
    /^(variable|parameter)$/.test(primary.role) && definitions.length === 1 &&
    language.links.has(tokens.text(token + 1))
  ) {
    const type = primary.node.file.nodeAt(primary.token).parent?.children.find(({ role }) =>
      role === "type"
    );
    const isPlain = type && tokens.text(primary.token + 1) !== "[" &&
      tokens.texts.slice(type.first, type.last)
        .every((word) => language.types.has(word) && !language.words.inferredTypes.has(word));
    if (isPlain) facts.fault("member", text);
  }
  if (definitions.every(({ role }) => role === "function") && !isMember) {
    const values = listAt(types?.last ?? token + 1, "(");
    const lists = definitions.map((each) => groupsAfterName(each).find(({ head }) => head === "("));
    // C's `f()` says nothing of its parameters.
    const isOpen = !language.words.generics.size && lists.some((list) => !list?.items.length);
    if (values && !isOpen && !lists.some((list) => !list || takes(list, values))) {
      facts.fault("call", `arity of ${text}`);
    }
    if (types && !definitions.some(templateOf)) facts.fault("arity", text);
  }
  if (!/^(type|variable)$/.test(primary.role) || primary.scope || isMember) return;
  if (definitions.some(({ parent, role }) => parent?.role === "type" && role !== "function")) {
    return;
  }
  const templates = definitions.filter((each) => !isSpecialization(each)).flatMap((each) =>
    templateOf(each) ?? []
  );
  const isInside = definitions.some(({ node }) => node.first <= token && token < node.last);
  const isSound = types
    ? templates.some((list) => takes(list, types))
    : !templates.length || isInside || file.nodeAt(token).isItem || tokens.isName(token + 1) ||
      /^[({]$/.test(tokens.text(token + 1));
  if (!isSound) facts.fault("arity", text);
}

/** Each use of a pack needs a `...` after it, and each `...` after an operand needs a pack. */
function checkPacks(file: ParsedFile, names: Names, facts: Facts): void {
  const { tokens, language } = file;
  if (!language.words.generics.size) return;
  const isDots = (at: number): boolean => tokens.text(at) === "...";
  const packs = names.defined.filter(({ definitions }) =>
    definitions.some(({ token }) => isDots(token - 1))
  );
  const uses = packs.flatMap(({ uses }) => uses);
  const expansionOf = (node: Node): Node | undefined =>
    node.closest((around) =>
      around.shape === "statement" ||
      around.children.some(({ first, last }) => last === first + 1 && isDots(first))
    );
  for (const { token, name } of uses) {
    if (expansionOf(file.nodeAt(token))?.shape === "statement") {
      facts.fault("declaration", `pack ${name.text}`);
    }
  }
  for (let at = 0; at < tokens.count; at++) {
    const { parent } = isDots(at) ? file.nodeAt(at) : { parent: undefined };
    if (!parent || !/^(phrase|chain)$/.test(parent.shape)) continue;
    const declares = /^(class|typename)$/.test(tokens.text(at - 1)) ||
      language.words.generics.has(tokens.text(parent.enclosure - 1));
    if (!declares && !uses.some(({ token }) => parent.first <= token && token < parent.last)) {
      facts.fault("declaration", "...");
    }
  }
}
