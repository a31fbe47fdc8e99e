import { cutItems, replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Edit, point } from "../../edit/pass.ts";
import { detour } from "../../edit/proposals.ts";
import { readsOwnName } from "../../edit/reads.ts";
import { isLink, isUsedValue } from "../../edit/roles.ts";
import { movedText, putLines } from "../../edit/substitution.ts";
import { nameSpan } from "../../edit/uses.ts";
import type { Definition } from "../../syntax/names/definitions.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { typeOf } from "../../syntax/terms/declarations.ts";
import type { Node } from "../../syntax/tree/node.ts";

const PRINTER = /print|^(?:put|write|echo|say|log$|disp|cout)/i;
const LONGEST_SINK = 64;
const MOST_VARIABLES = 8;
/** A smaller program has no chain of calls left to skip, and a larger one has too many variables. */
const BYTES = { fewest: 120, most: 8192 };

/**
 * Moves the statement that prints a wrong result to a variable that is wrong already, so that all
 * the code between the two can go: `f(a) { … } b = g(f(bug())); print(b)` → `f(a) { print(a); … } …`.
 * It is for a failure that names no line, and needs no probe.
 */
export const moveSinks: Edit = {
  isolates: true,
  invents: true,
  *propose(document) {
    const { names, size, clues } = document;
    if (clues.spots.some(({ hasLine }) => hasLine) || size < BYTES.fewest || size > BYTES.most) {
      return;
    }
    const sink = document.nodes.findLast((node) => isSink(document, node));
    if (!sink) return;
    const values = valuesOf(document, sink);
    const variables = names.definitions.filter((own) =>
      own.node.file === sink.file && isPlain(own) && names.of(own).uses.length &&
      !values.some(({ text }) => text === own.name)
    );
    const isMoved = names.definitions.some((own) =>
      values.every(({ text }) => text === own.name) && statementAfter(own) === sink
    );
    for (const variable of isMoved ? [] : variables.slice(0, MOST_VARIABLES)) {
      const next = statementAfter(variable);
      if (!next || next === sink) continue;
      const { file, start } = next;
      const moved = movedText(sink, values.map((value) => replace(value, variable.name)));
      // Where `;` parts statements, the last of a block has none.
      const isParted = next.before === ";" || next.text.endsWith(";");
      const end = isParted && !moved.endsWith(";") ? ";" : "";
      const changes = [putLines(point(file, start), `${moved}${end}\n`), ...cutItems([sink])];
      // A value tends to flow from the definitions at the top to the code at the bottom.
      const gain = (size - start) / 2;
      const features = { kind: "sink", variant: variable.role };
      yield detour(features, [nameSpan(variable), point(file, sink.start)], gain, changes);
    }
  },
};

/** A statement that prints values of the program. */
function isSink(document: Document, node: Node): boolean {
  const { shape, first, last } = node;
  return shape === "statement" && last - first <= LONGEST_SINK && printerIn(node) >= 0 &&
    valuesOf(document, node).length > 0;
}

/** The token that ends the path with which a statement starts, if that is spelt like one that prints. */
function printerIn({ file, first }: Node): number {
  let last = first;
  while (isLink(file, last + 1)) last += 2;
  return PRINTER.test(file.tokens.text(last)) ? last : -1;
}

function valuesOf({ names }: Document, sink: Node): Node[] {
  const printer = printerIn(sink);
  return sink.nearest((part) => part.first > printer && isUsedValue(part)).filter((value) =>
    readsOwnName(names, value) && value.file.tokens.kinds[value.first] !== Kind.string
  );
}

/** Whether a variable or parameter has a built-in type, or none that is known. */
function isPlain(definition: Definition): boolean {
  const { role, node: { file: { language } } } = definition;
  const words = typeOf(definition)?.match(/\w+|\S/g) ?? [];
  return (role === "variable" || role === "parameter") &&
    words.every((word) => language.types.has(word));
}

/** The first statement that runs once a name has its value. */
function statementAfter({ role, node, parent }: Definition): Node | undefined {
  const next = role === "parameter" ? parent && blockOf(parent)?.children[0] : node.next;
  const mayRun = next?.statement || !node.file.language.profile.runtime?.entry;
  return next?.shape === "statement" && mayRun ? next : undefined;
}
