import { wordsOf } from "../masking/code_spans.ts";
import { placeIn } from "../contrast/frames.ts";
import { readLines } from "../contrast/lines.ts";
import type { Finding } from "../output/finding.ts";
import type { Transcript } from "../output/transcript.ts";
import { baseName, type File } from "../masking/vocabulary.ts";

const CHECK = /assert|expect|equal|\bt\.(?:Error|Fatal)/i;
/** A string with code inside it is no mere text. */
const PLAIN_STRING = /"[^"\n{]*"|'[^'\n{]*'/g;
const ASSIGNMENT = /^(.{1,200}?)(?:(?<![=!<>])=(?![=>])|\s(?:of|in|as)\s)(.*)/;
/** Also the comma in `const a = f(), b = g()`. */
const STATEMENT_END = /;|(?<=\)),(?=\s*(?:\w+|\{[^}]*\})\s*=[^=>])/;
const MAX_STATEMENT_LINES = 12;
const MAX_PLACES = 16;

/** A line of a file, from 1, and all the text of that file. */
interface Place {
  readonly text: string;
  readonly line: number;
}

const decoder = new TextDecoder();

/**
 * The names that a failed assertion in one of `files` depends on, nearest first: those in its
 * statement, then those assigned to them. An assertion can keep its actual and expected values and
 * yet test nothing, as when `equal(slug("A B"), "a-b")` becomes `equal("A B", "a-b")`.
 */
export function namesUnderTest(finding: Finding, files: readonly File[]): string[] {
  const [place] = placesAmong(finding.stacks[0]?.frames ?? [], files, 1);
  return place ? namesAt(place) : [];
}

/** The same where no format has read a stack: for the first places that the output names. */
export function namesAtPlaces(transcript: Transcript, files: readonly File[]): string[] {
  const places = placesIn(transcript, files);
  const checks = places.filter(({ text, line }) => CHECK.test(text.split("\n")[line - 1] ?? ""));
  return [...new Set((checks.length > 0 ? checks : places).slice(0, 1).flatMap(namesAt))];
}

/** The first places in `files` that a run names. */
export function placesIn(transcript: Transcript, files: readonly File[]): Place[] {
  const named = readLines(transcript).flatMap(({ text }) => placeIn(text) ?? []);
  return placesAmong(named, files, MAX_PLACES);
}

function placesAmong(
  named: readonly { file: string; line: string }[],
  files: readonly File[],
  most: number,
): Place[] {
  const byName = Map.groupBy(files, ({ path }) => baseName(path));
  return named.filter(({ file, line }) => line && byName.has(baseName(file))).slice(0, most)
    .map(({ file, line }) => {
      const alike = byName.get(baseName(file))!;
      const { bytes } = alike.find(({ path }) => file.endsWith(path)) ?? alike[0];
      return { text: decoder.decode(bytes), line: Number(line) };
    });
}

function namesAt({ text, line }: Place): string[] {
  const lines = text.replace(PLAIN_STRING, "").split("\n");
  return withSources(wordsOf(statementAt(lines, line - 1)), lines);
}

function statementAt(lines: readonly string[], start: number): string {
  let text = "";
  for (const line of lines.slice(start, start + MAX_STATEMENT_LINES)) {
    text += ` ${line}`;
    if (text.split("(").length <= text.split(")").length) break;
  }
  return text.split(";").findLast((statement) => CHECK.test(statement)) ?? text;
}

function withSources(names: readonly string[], lines: readonly string[]): string[] {
  const sources = new Map<string, string[]>();
  for (const statement of lines.flatMap((line) => line.split(STATEMENT_END))) {
    const [, target = "", value] = ASSIGNMENT.exec(statement) ?? [];
    const name = wordsOf(target.replace(/:.+|\[.*\]/, ""))
      .filter((word) => !/^(?:const|let|var|mut|for|err|ok)$/.test(word)).at(-1);
    if (name) sources.get(name)?.push(value) ?? sources.set(name, [value]);
  }
  // A set's iterator also visits what is added on the way.
  const reached = new Set(names);
  for (const name of reached) {
    for (const word of sources.get(name)?.flatMap(wordsOf) ?? []) reached.add(word);
  }
  return [...reached].filter((name) => !CHECK.test(name));
}
