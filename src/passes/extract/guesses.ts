// Values for the free names of a slice that no probe has seen.

import type { Clues } from "../../edit/clues.ts";
import type { Document } from "../../edit/document.ts";
import type { Trace } from "../../edit/trace.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { interpolations } from "../../syntax/scan/strings.ts";
import type { Term } from "../../syntax/terms/terms.ts";
import { Excerpt, type Filling } from "./excerpt.ts";
import type { Slice } from "./slices.ts";

const LONGEST_LITERAL = 60;

/** Most limits on a number lie next to one of these. */
const EDGES = ["0", "-1", "1"];

/**
 * Ways to fill in a slice, best first: each name gets its likeliest value; the names get the
 * message's numbers in order; all numbers get the same edge value; one name gets a later choice.
 */
export function guessesFor(
  document: Document,
  trace: Trace,
  slice: Slice,
  most: number,
): Filling[] {
  const holes: Term[] = [];
  new Excerpt(trace, { guess: (term) => `${holes.push(term)}` }).textOf(slice);
  const choices = new Map(holes.map((term) => [term.text, choicesFor(document, term)]));
  const binds = !!trace.terms.runtime.entry;
  const scalars = [...new Set(holes.filter((term) => !term.isReceiver).map(({ text }) => text))];
  const numbers = numbersIn(document.clues);
  const byName = (odd: (name: string) => string | undefined): Filling => ({
    binds,
    guess: ({ text }) => odd(text) ?? choices.get(text)?.[0] ?? "0",
  });
  const inOrder = scalars.length > 1 && numbers.length > 1
    ? [byName((name) => numbers[scalars.indexOf(name)])]
    : [];
  const edges = EDGES.map((edge) => byName((name) => scalars.includes(name) ? edge : undefined));
  const others = [...choices].flatMap(([text, values]) =>
    values.map((value, rank) => ({ text, value, rank })).slice(1)
  ).sort((a, b) => a.rank - b.rank);
  return [
    byName(() => undefined),
    ...inOrder,
    ...edges,
    ...others.map(({ text, value }) => byName((name) => name === text ? value : undefined)),
  ].slice(0, most);
}

function numbersIn({ values }: Clues): string[] {
  return values.filter((value) => /^-?\d/.test(value));
}

/** What the message quotes, the least values and the file's literals, as far as they fit. */
function choicesFor({ clues, nodes }: Document, { file, last, isReceiver }: Term): string[] {
  const { tokens, language: { profile: { values = [], runtime } } } = file;
  const numbers = numbersIn(clues);
  const quoted = clues.values.filter((value) => /^[^-\d"\\][^"\\]*$/.test(value)).map((text) =>
    `"${text}"`
  );
  const tuple = numbers.length > 1 && !runtime?.entry ? [`(${numbers.join(",")})`] : [];
  const literals = nodes.filter((node) => {
    const kinds = tokens.kinds.slice(node.first, node.last);
    const isWhole = node.shape === "group"
      ? node.head !== "(" && !file.tokens.endsOperand(node.first - 1)
      : kinds[0] === Kind.number || kinds[0] === Kind.string;
    return node.file === file && node.end - node.start <= LONGEST_LITERAL && isWhole &&
      (node.shape === "group" || node.shape === "token") && !kinds.includes(Kind.word) &&
      !(kinds[0] === Kind.string && [...interpolations(file, node.first)].length);
  }).map(({ text }) => text).sort((a, b) => b.length - a.length);
  const least = values.filter((value) => !/^[a-z]$/.test(value));
  const isContainer = (value: string): boolean => /^[[{"]/.test(value);
  const all = isReceiver && !runtime?.entry
    ? [
      ...tokens.text(last) === "[" ? ["{}"] : [],
      ...[...least, ...literals].filter(isContainer),
      ...least,
    ]
    : isReceiver && tokens.text(last) === "[" && least.includes("[]")
    ? [...least, ...literals].filter((value) => value[0] === "[")
    : [...tuple, ...numbers, ...quoted, ...least.slice(0, 1), ...literals, ...least];
  return [...new Set(all)];
}
