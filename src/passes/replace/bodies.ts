import { cutItems, emptyList, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf, holdsDeclarations } from "../../edit/meanings.ts";
import { batch, type Change, type Edit, point, unit } from "../../edit/pass.ts";
import { hasRun } from "../../edit/recording.ts";
import { isArm } from "../../edit/roles.ts";
import { withoutArms } from "../../edit/stand_ins.ts";
import { isInGraph } from "../../syntax/flow/read_graphs.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Replaces statements with a value that fits any type, where deleting them would break the types:
 * the bodies of many functions at once, the end of a block, or arms of a match.
 * `match x { A => f(); B => bug() }` → `match x { B => bug(); _ => panic() }`.
 */
export const stubs: Edit = {
  discards: true,
  invents: true,
  *propose(document) {
    const unitOf = (node: Node) => unit(node, document.weight(node));
    // A stub that fits any type stops the program, so it is of little use in code that runs.
    const variantOf = (node: Node): string | undefined =>
      node.file.language.profile.anyValue && hasRun(document, node) ? "ran" : undefined;
    for (const [variant, bodies] of Map.groupBy(functionBodies(document), variantOf)) {
      yield batch(
        { kind: "bodies", variant },
        [],
        bodies,
        unitOf,
        (body) => stubbed(document, body),
      );
    }
    for (const group of document.nodes) {
      const { file, start, items, shape, head } = group;
      const { anyValue, wildcard } = file.language.profile;
      const last = shape === "group" && head === "{" ? items.at(-1) : undefined;
      if (!anyValue || !last || holdsDeclarations(document.names, group.statement)) continue;
      const isMatch = !!wildcard && items.some(isArm);
      if (!isMatch && last.shape !== "statement") continue;
      const stubbable = isMatch && last.head === wildcard ? items.slice(0, -1) : items;
      yield {
        kind: isMatch ? "arms" : "block end",
        variant: (isMatch ? stubbable : [last]).every(variantOf) ? "ran" : undefined,
        key: [point(file, start)],
        units: stubbable.map(unitOf),
        change(from, to) {
          const cut = items.slice(from, to);
          if (isMatch) return withoutArms(items, cut);
          if (to < items.length) return cutItems(cut);
          return [replace({ file, start: (cut[0] ?? last).start, end: last.end }, anyValue)];
        },
      };
    }
  },
};

function stubbed({ clues }: Document, body: Node): Change {
  const { profile: { anyValue, declarators, values = [] }, words, style } = body.file.language;
  if (anyValue) return replace(body, anyValue);
  if (declarators && isConstant(body)) return asDeclaration(body);
  // The test of a program that runs may well forbid a function to end without its result.
  const [keyword] = clues.isRun && givesScalar(body) ? words.returns : [];
  return keyword ? replace(body, `${keyword} ${values[0]}${style.terminator}`) : emptyList(body);
}

/** Whether a function whose type leads its name gives a number or a pointer. */
function givesScalar(body: Node): boolean {
  const { profile: { declarators, minimalTypes: [, nothing = ""] = [] }, words, types } =
    body.file.language;
  const header = headerOf(body);
  const result = header.slice(0, header.indexOf("(") - 1);
  if (!declarators || !result.length) return false;
  // Without templates, a type with members has its keyword.
  const isNumber = words.generics.size
    ? result.some((word) => types.has(word))
    : !result.some((word) => words.aggregates.has(word));
  return result.includes("*") || (isNumber && !result.includes(nothing));
}

/** The words before a function's body, from its modifiers on. */
function headerOf({ file, first, statement }: Node): string[] {
  return file.tokens.atoms(statement?.first ?? first, first - 1).map((at) => file.tokens.text(at));
}

/** Whether the compiler may run a body, which must then give a real value. */
function isConstant(body: Node): boolean {
  return headerOf(body).some((word) => body.file.language.words.constantModifiers.has(word));
}

/** Cuts a body and the initializers before it: `A() : a(1) { f(); }` → `A();`. */
function asDeclaration({ parent: braces, file, start, end }: Node): Change {
  const lead = braces?.parent?.children.find(({ head }) => head === ":") ?? braces;
  return replace({ file, start: lead?.start ?? start, end: braces?.end ?? end }, ";");
}

/** The bodies of the outermost functions. */
function functionBodies(document: Document): Node[] {
  const { names } = document;
  const bodies: Node[] = [];
  for (const definition of names.definitions) {
    const list = /^(function|extension)$/.test(definition.role) ? blockOf(definition) : undefined;
    if (list?.shape !== "statements" || bodies.at(-1)?.contains(list)) continue;
    // A function of basic blocks that nothing calls can as well go whole.
    if (isInGraph(list) && !names.of(definition).uses.length) continue;
    // No stand-in will do for a result that the compiler works out, or whose type it must infer.
    const { profile: { declarators }, words } = list.file.language;
    const header = headerOf(list);
    const infers = header.some((word) => words.inferredTypes.has(word)) && !header.includes("->");
    if (declarators ? infers : isConstant(list)) continue;
    const filler = list.file.language.profile.anyValue ?? "";
    if (!holdsDeclarations(names, list.statement) && document.weight(list) > filler.length) {
      bodies.push(list);
    }
  }
  return bodies;
}
