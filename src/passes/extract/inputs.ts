import { cutItems, erase } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Edit, point, unit } from "../../edit/pass.ts";
import { type Place, sizeOf, textOf } from "../../edit/places.ts";
import { watchedStatements } from "../../edit/recording.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { interpolations, stringContent } from "../../syntax/scan/strings.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { macroListAt } from "../../syntax/typing/macro_rules.ts";
import { mainOf } from "./entry.ts";

/** The share of a program that is taken to run only because its input is as large as it is. */
const SHARE = 1 / 4;
/** In a smaller program, the input has its turn soon enough. */
const FEWEST_STATEMENTS = 20;
const SHORTEST_BYTES = 12;
/** A word with what follows it. An escape is never split. */
const PIECE = /(?:\\u\{\w+\}|\\?[^])[\w\x80-\xff]*/g;

/**
 * Shortens the data that the entry point gives a large program. That saves few bytes, but less
 * code runs then: `main() { run(["a", "b", "bug"]) }` → `main() { run(["bug"]) }`.
 */
export const shrinkInputs: Edit = {
  invents: true,
  *propose(document) {
    const inputs = inputsOf(document);
    const total = inputs.reduce((sum, input) => sum + sizeOf(input), 0);
    for (const input of inputs) {
      const { file, start, first, items, shape } = input;
      const unitOf = (part: Place) => unit(part, SHARE * file.size * sizeOf(part) / total);
      const own = { kind: "input", variant: shape, key: [point(file, start)], keepsOne: true };
      if (shape === "group") {
        const change = (from: number, to: number) => cutItems(items.slice(from, to));
        yield { ...own, units: items.map(unitOf), change };
        continue;
      }
      const text = { file, ...stringContent(file, first) };
      const parts = Array.from(textOf(text).matchAll(PIECE), ({ index, 0: { length } }) => (
        { file, start: text.start + index, end: text.start + index + length }
      ));
      yield {
        ...own,
        units: parts.map(unitOf),
        change: (from, to) => parts.slice(from, to).map(erase),
      };
    }
  },
};

/** The lists and the long strings in the entry point of a program that has been seen to run. */
export function inputsOf(document: Document): Node[] {
  const body = document.clues.unrun?.size ? mainOf(document)?.body : undefined;
  if (!body || watchedStatements(body.file).length < FEWEST_STATEMENTS) return [];
  const { file, file: { tokens } } = body;
  const isList = ({ head, shape, role, children: [content] }: Node): boolean =>
    head === "[" && shape === "group" && role === "expression" && content?.shape === "commas";
  const isMessage = ({ first, enclosure }: Node): boolean =>
    !!macroListAt(file, enclosure - 2) ||
    interpolations(file, first).some(({ start, end }) => /^\w/.test(file.text.slice(start, end)));
  const isText = (node: Node): boolean =>
    node.shape === "token" && tokens.kinds[node.first] === Kind.string &&
    sizeOf(node) >= SHORTEST_BYTES && !isMessage(node);
  return body.nearest((node) => isList(node) && node.items.length > 1 || isText(node));
}
