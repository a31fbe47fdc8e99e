import { toByteString } from "../../source/byte_string.ts";
import type { Edit } from "../../source/edit.ts";
import type { Language } from "../../syntax/language.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { Tokens } from "../../syntax/scan/tokens.ts";
import type { Draft } from "../revision.ts";

/** So much of the input is read, in each language. */
const SAMPLE_BYTES = 128 * 1024;
/** Only the first edits of a candidate are looked at, and none that puts in a long text. */
const MOST = { edits: 12, bytes: 1024 };
export const LINE_BREAK = "⏎";
const BRACKETS = new Map([["(", 1], [")", -1], ["[", 100], ["]", -100], ["{", 1e4], ["}", -1e4]]);
const CLASSES: Partial<Record<Kind, string>> = {
  [Kind.number]: "0",
  [Kind.string]: "''",
  [Kind.line]: "''",
  [Kind.attribute]: "@a",
};

/**
 * The pairs and triples of tokens that the input has, with all names alike, and all numbers and
 * strings. It stands in for a grammar: an edit that makes a new one, such as `( ,`, seldom parses.
 */
export class TokenRuns {
  readonly #seen = new Map<Language, ReadonlySet<string>>();

  constructor(private readonly originals: readonly ParsedFile[]) {}

  /** The pairs and the triples that a candidate has around its edits, and the input lacks. */
  newIn({ revision, edits }: Draft): { pairs: string[]; triples: string[] } {
    const [pairs, triples] = [new Set<string>(), new Set<string>()];
    for (const [index, own] of Map.groupBy(edits.slice(0, MOST.edits), ({ file }) => file)) {
      const file = revision.parsed[index];
      if (file.isBinary || own.some(({ text }) => !text || text.length > MOST.bytes)) continue;
      const seen = this.#seenIn(file.language);
      for (const sequence of sequencesAround(file, own)) {
        for (const run of runsOf(sequence, 2)) if (!seen.has(run)) pairs.add(run);
        for (const run of runsOf(sequence, 3)) if (!seen.has(run)) triples.add(run);
      }
    }
    return { pairs: [...pairs], triples: [...triples] };
  }

  /** Whether a candidate opens more or fewer brackets than it closes, or keyword blocks. */
  unbalancedBy({ revision, edits }: Draft): string[] {
    let [brackets, blocks] = [0, 0];
    for (const { file: index, start, end, text } of edits) {
      const file = revision.parsed[index];
      if (!text || file.isBinary) continue;
      const { tokens, language } = file;
      const count = (token: string, sign: number): void => {
        // A longer token is a line such as `#alias(a)`, and holds both of its brackets.
        if (token.length <= 3) brackets += sign * (BRACKETS.get(token.at(-1)!) ?? 0);
        blocks += sign * (+language.blockForms.has(token) - +language.closers.has(token));
      };
      for (let at = file.tokenAt(start); tokens.ends[at] <= end; at++) count(tokens.texts[at], -1);
      if (text.length) new Tokens(toByteString(text), language).texts.forEach((t) => count(t, 1));
    }
    return [...brackets ? ["brackets"] : [], ...blocks ? ["blocks"] : []];
  }

  #seenIn(language: Language): ReadonlySet<string> {
    if (!this.#seen.has(language)) {
      const sample = this.originals.filter((file) => file.language === language).reduce(
        (text, { source }) =>
          text.length >= SAMPLE_BYTES
            ? text
            : `${text}\n${toByteString(source.bytes.subarray(0, SAMPLE_BYTES - text.length))}`,
        "",
      );
      const sequences = [true, false].filter((breaks) => breaks || !linesMatter(language))
        .map((breaks) => [LINE_BREAK, ...classesOf(sample, language, breaks), LINE_BREAK]);
      const runs = sequences.flatMap((sequence) => [2, 3].flatMap((n) => runsOf(sequence, n)));
      this.#seen.set(language, new Set(runs));
    }
    return this.#seen.get(language)!;
  }
}

/** The edited text from two tokens before each edit to two after it. Near edits share a stretch. */
function* sequencesAround(file: ParsedFile, edits: readonly Edit[]): Generator<string[]> {
  const { tokens, text, language } = file;
  const spans = edits.map(({ start, end }) => [file.tokenAt(start) - 2, file.tokenAt(end) + 1]);
  for (let at = 0; at < edits.length; at++) {
    const [first] = spans[at];
    let edited = text.slice(tokens.start(first), edits[at].start) + toByteString(edits[at].text!);
    for (; spans[at + 1]?.[0] <= spans[at][1] + 2; at++) {
      edited += text.slice(edits[at].end, edits[at + 1].start) + toByteString(edits[at + 1].text!);
    }
    const [, last] = spans[at];
    edited += text.slice(edits[at].end, tokens.end(last));
    yield [
      ...first < 0 ? [LINE_BREAK] : [],
      ...classesOf(edited, language, linesMatter(language)),
      ...last >= tokens.count ? [LINE_BREAK] : [],
    ];
  }
}

function linesMatter({ profile }: Language): boolean {
  return ["newline", "indentation", "lines"].includes(profile.statements);
}

function classesOf(text: string, language: Language, hasBreaks: boolean): string[] {
  const tokens = new Tokens(text, language);
  return tokens.texts.flatMap((_, at) => {
    const name = classOf(tokens, at);
    return hasBreaks && at > 0 && tokens.startsLine[at] ? [LINE_BREAK, name] : name;
  });
}

/** A keyword or a symbol is a class of its own. */
export function classOf(tokens: Tokens, at: number): string {
  return tokens.isName(at) ? "a" : CLASSES[tokens.kinds[at]] ?? tokens.text(at);
}

function runsOf(sequence: readonly string[], length: number): string[] {
  return sequence.slice(length - 1).map((_, at) => sequence.slice(at, at + length).join(" "));
}
