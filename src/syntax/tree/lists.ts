// Parts whose shape is known beforehand: bracket pairs, lists and statements.

import type { Fragment, Reader } from "./fragment.ts";
import { findComprehension } from "./operators.ts";
import { type Part, part, type Reading, type Split } from "./parts.ts";
import { statementEnd } from "./statement_ends.ts";
import { markupEnd } from "./tags.ts";

const OF_STATEMENTS = new Set<Reading>([
  "outermost",
  "statement",
  "member",
  "variant",
  "form",
  "markup",
]);
const OF_EXPRESSIONS = new Set<Reading>(["argument", "expression", "loop", "condition"]);

export const SHAPE_READERS: Readonly<Record<NonNullable<Part["shape"]>, Reader>> = {
  group: (code) => ({ shape: "group", parts: [interiorOf(code)] }),
  commas: (code) =>
    code.commas() ?? { shape: "commas", parts: [code.as(code.reading, code.binds)] },
  statements: readStatements,
  statement: (code) => ({
    shape: "statement",
    parts: [code.upTo(code.last - Number(hasTerminator(code)), code.reading, code.binds)],
  }),
};

function interiorOf({ file, tokens, texts, profile, first, last, reading, binds }: Fragment): Part {
  const interior = (as: Reading): Part => part(first + 1, last - 1, as, binds);
  if (OF_STATEMENTS.has(reading)) return interior(reading).shaped("statements");
  const atoms = file.atoms(first + 1, last - 1);
  const endsStatement = (at: number): boolean =>
    texts[at] === ";" ||
    (profile.statements === "lines" && at > first + 1 && tokens.startsLine[at]);
  if (atoms.some(endsStatement)) {
    return interior(OF_EXPRESSIONS.has(reading) ? "statement" : reading).shaped("statements");
  }
  const isList = reading !== "loop" && atoms.some((at) => texts[at] === ",") &&
    findComprehension(file, atoms) < 0;
  return interior(reading).shaped(isList ? "commas" : undefined);
}

function readStatements({ file, tokens, profile, first, last, reading, binds }: Fragment): Split {
  const opening = tokens.partner(last) === first - 1 ? tokens.text(first - 1) : "";
  const inTag = profile.elements ? opening.startsWith("<") : opening !== "";
  const parts: Part[] = [];
  for (let start = first, end: number; start < last; start = end) {
    end = reading === "markup"
      ? markupEnd(tokens, file.endTags, start, last, inTag)
      : statementEnd(file, start, last);
    parts.push(part(start, end, reading, binds).shaped("statement"));
  }
  return { shape: "statements", parts };
}

/** Whether a statement ends with a `;`, or an arm with a `,`. That of `if (a) b;` is the body's. */
function hasTerminator({ texts, language, words, head, last, reading }: Fragment): boolean {
  const end = texts[last - 1];
  const endsBody = language.conditions.has(head) && texts[last - 2] !== "}" && !language.isLoose;
  if (reading === "markup" || endsBody) return false;
  return language.terminators.has(end) ||
    (end === "," && words.armArrows.size > 0 && reading === "statement");
}
