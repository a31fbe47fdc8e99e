import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, type Proposal, single } from "../../edit/pass.ts";
import { together } from "../../edit/proposals.ts";
import { isExpression, isValue } from "../../edit/roles.ts";
import { bindingOf } from "../../edit/substitution.ts";
import { occurrencesIn } from "../../edit/uses.ts";
import { holdsMembers } from "../../syntax/names/definitions.ts";
import { isInside, type Names } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { mayRunAt } from "./descendants.ts";
import { descendantsOf, isTrivial } from "./distant_parts.ts";
import { heaviestParts, outermostStatements } from "./to_the_top.ts";

/** Marks the place of the part in a declaration that is made for it. */
const HOLE = "\0";
const MOST_TYPES = 2;

/**
 * Replaces an outermost statement with the least declaration that has one of its values or types:
 * `func f() { g(a.B) }` → `var a = a.B`, `fn f() -> T { g() }` → `type A = T`.
 */
export const declareAtTop: Edit = {
  stage: "fine",
  invents: true,
  *propose(document) {
    // A declaration only helps where it is enough to compile the code.
    if (document.clues.probed?.length) return;
    for (const top of outermostStatements(document)) {
      yield* ofTypes(document.names, top);
      // Nothing tells whether a loose language runs code outside its functions.
      const mayNotRun = !mayRunAt(document.names, top) ||
        (top.file.language.isLoose && document.names.definedBy(top)?.[0].role === "function");
      if (mayNotRun) yield* ofValues(document, top);
    }
  },
};

/** The types that it spells, and those that it uses through a member, such as a constructor. */
function* ofTypes(names: Names, top: Node): Generator<Proposal> {
  const spelt = descendantsOf(top).filter(({ role }) => role === "type");
  const owners = occurrencesIn(names, top).flatMap(({ name }) => name.definitions)
    .flatMap((own) => (own.role === "member" ? own.parent : own) ?? [])
    .filter((own) => holdsMembers(own) && !top.contains(own.node));
  const isKnown = (text: string): boolean => top.file.language.types.has(text);
  for (
    const type of new Set([
      ...spelt.map(({ text }) => text),
      ...owners.map(({ name }) => name),
    ])
  ) {
    const text = !isKnown(type) && mentionOf(top.file, type);
    if (!text || text.length >= top.text.length) continue;
    const features = { kind: "declared", variant: "type" };
    yield { ...together(features, [top], [replace(top, text)]), label: type };
  }
}

/** A type needs an alias or a variable, under a name that differs from its own. */
function mentionOf({ language }: ParsedFile, type: string): string | undefined {
  const name = /\ba\b/i.test(type) ? "b" : "a";
  if (language.profile.declarators) return `${type} ${name};`;
  if (!language.definers.has("type")) return undefined;
  return `type ${name.toUpperCase()}=${type}${language.style.terminator}`;
}

/** A value may matter only as it meets a variable's type: `f(T a) { a & ~0; }` → `T a = ~0;`. */
function* ofValues(document: Document, top: Node): Generator<Proposal> {
  const { file, start, end } = top;
  const own = occurrencesIn(document.names, top).flatMap(({ name }) => name.definitions)
    .filter(({ node, role }) => top.contains(node) && /^(variable|member|parameter)$/.test(role));
  const types = file.language.profile.declarators
    ? [...new Set(own.flatMap((variable) => typeOf(variable) || []))].slice(-MOST_TYPES)
    : [];
  const isFree = (part: Node): boolean =>
    !own.some((variable) => document.names.of(variable).uses.some((use) => isInside(use, part)));
  for (const part of heaviestParts(document, top, isExpression)) {
    const plain = isTrivial(part) ? undefined : variableIn(file);
    const typed = isValue(part) && isFree(part) ? types.map((type) => `${type} a=${HOLE};`) : [];
    for (const template of new Set([...plain ? [plain] : [], ...typed])) {
      const [lead = "", tail = ""] = template.split(HOLE);
      const features = { kind: "declared", variant: template === plain ? "value" : "typed value" };
      const gain = document.weight(top) - document.weight(part) - lead.length;
      const change = () => [
        replace({ file, start, end: part.start }, lead),
        replace({ file, start: part.end, end }, tail),
      ];
      yield { ...single(features, [top, part], gain, change), label: lead };
    }
  }
}

function variableIn(file: ParsedFile): string | undefined {
  const { definers, style: { terminator } } = file.language;
  const [keyword] = [...definers].find(([, role]) => role === "variable") ?? [];
  return keyword ? `${keyword} a=${HOLE}${terminator}` : bindingOf(file, "a", HOLE);
}
