import { encode } from "../../src/source/utf8.ts";
import { languageNamed } from "../../src/syntax/languages.ts";
import { definitionsOf } from "../../src/syntax/names/definitions.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { afterAnnotations } from "../../src/syntax/tree/modifiers.ts";

export const KINDS = ["statements", "expressions", "binders"] as const;
export type Kind = (typeof KINDS)[number];
export type Span = readonly [start: number, end: number];
export type Spans = Record<Kind, Span[]>;
export const LEAST_SHARES = { statements: 0.99, expressions: 0.95, binders: 0.95 };

/** A real parser. It gives nothing for a text that it refuses. All texts are ASCII. */
export type Parser = (texts: readonly string[]) => Promise<(Spans | null)[]>;

export function noSpans(): Spans {
  return { statements: [], expressions: [], binders: [] };
}

/** Parsers count columns in bytes, code units or characters. In ASCII they agree. */
export function asAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, "x");
}

/** Turns a line, counted from 1, and a column, counted from 0, into an offset. */
export function offsetsIn(text: string): (line: number, column: number) => number {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (line, column) => starts[line - 1] + column;
}

export function distinct(spans: readonly Span[]): Span[] {
  return [...new Map(spans.map((span) => [`${span}`, span])).values()];
}

/**
 * The parser's spans that mbr lacks. A statement or an expression needs a node with the same span,
 * and a binder a definition. Parsers differ on a last `;` and on leading annotations, so neither counts.
 */
export function missedSpans(language: string, text: string, real: Spans): Spans {
  const file = new ParsedFile({ path: "a", bytes: encode(text) }, languageNamed(language)!);
  const { tokens } = file;
  const key = ([start, end]: Span): string =>
    `${start} ${start + text.slice(start, end).replace(/\s*;$/, "").length}`;
  const nodes = new Set<string>();
  for (const node of file.nodes) {
    nodes.add(key([node.start, node.end]));
    if (node.shape === "statement") {
      nodes.add(key([tokens.start(afterAnnotations(node)), node.end]));
    }
  }
  const binders = new Set(definitionsOf(file).map(({ token }) => tokens.end(token)));
  const lacksNode = (span: Span): boolean => !nodes.has(key(span));
  return {
    statements: distinct(real.statements).filter(lacksNode),
    expressions: distinct(real.expressions).filter(lacksNode),
    binders: distinct(real.binders).filter(([, end]) => !binders.has(end)),
  };
}

/** For each kind, how many of the parser's spans mbr has, and how many there are. */
export type Tally = Record<Kind, readonly [found: number, total: number]>;

export function tally(language: string, samples: readonly { text: string; spans: Spans }[]): Tally {
  const missed = samples.map(({ text, spans }) => missedSpans(language, text, spans));
  const count = (kind: Kind): Tally[Kind] => {
    const total = samples.flatMap(({ spans }) => distinct(spans[kind])).length;
    return [total - missed.flatMap((spans) => spans[kind]).length, total];
  };
  return {
    statements: count("statements"),
    expressions: count("expressions"),
    binders: count("binders"),
  };
}
