import { wordsOf } from "../masking/code_spans.ts";
import type { Finding } from "../output/finding.ts";
import { baseName, type File } from "../masking/vocabulary.ts";

const CHECK = /assert|expect|equal|\bt\.(?:Error|Fatal)/i;
/** A string with code inside it is no mere text. */
const PLAIN_STRING = /"[^"\n{]*"|'[^'\n{]*'/g;
const ASSIGNMENT = /^(.{1,200}?)(?:(?<![=!<>])=(?![=>])|\s(?:of|in|as)\s)(.*)/;
/** Also the comma in `const a = f(), b = g()`. */
const STATEMENT_END = /;|(?<=\)),(?=\s*(?:\w+|\{[^}]*\})\s*=[^=>])/;
const MAX_STATEMENT_LINES = 12;

const decoder = new TextDecoder();

/**
 * The names that a failed assertion in one of `files` depends on, nearest first: those in its
 * statement, then those assigned to them. An assertion can keep its actual and expected values and
 * yet test nothing, as when `equal(slug("A B"), "a-b")` becomes `equal("A B", "a-b")`.
 */
export function namesUnderTest(finding: Finding, files: readonly File[]): string[] {
  for (const { file, line } of finding.stacks[0]?.frames ?? []) {
    const named = files.filter(({ path }) => baseName(path) === baseName(file));
    const source = named.find(({ path }) => file.endsWith(path)) ?? named[0];
    if (!source || !line) continue;
    const lines = decoder.decode(source.bytes).replace(PLAIN_STRING, "").split("\n");
    return withSources(wordsOf(statementAt(lines, Number(line) - 1)), lines);
  }
  return [];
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
