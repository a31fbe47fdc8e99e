import { wordsOf } from "../masking/code_spans.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import type { Finding } from "../output/finding.ts";
import { type Anchor, hasTests, isDiagnostic } from "./anchor.ts";
import { Passage } from "./passage.ts";
import type { Said } from "./roles.ts";
import { ALARM, BANNER, COMPLAINT, SHORTENED } from "./words.ts";

/** The lines that tell a failure from others, best first. */
export interface Telling {
  readonly lines: readonly Said[];
  readonly isAssertion: boolean;
  /** What to add, one list after the other, for as long as a control run shows all that is kept. */
  readonly reserves: readonly (readonly Said[])[];
}

const NEAR = 6;
const EMPTY_WORD =
  /^(?:an?|the|has|was|with|internal|compiler|fatal|unexpected(?:ly)?|un(?:caught|handled|known)|error|exception|panic(?:ked)?|fail(?:ed|ure)|assertion|occurred|encountered)$/i;

/** What tells the failure in output that no format has read. */
export function tellingLines(
  said: readonly Said[],
  anchor: Anchor | undefined,
  vocabulary: Vocabulary,
): Telling {
  const closing = said.findLast(({ role, text }) => role === "closing" && !/\d/.test(text));
  if (!anchor) {
    const heading = said.find(({ role, isBoilerplate, text }) =>
      role === "heading" && !isBoilerplate && wordsOf(text).some((word) => vocabulary.has(word))
    );
    const lines = present([lastWords(said), heading, closing]);
    return { lines, isAssertion: false, reserves: reservesAmong(said.slice(-2 * NEAR)) };
  }
  const { index, weight } = anchor;
  const first = said[index];
  const passage = new Passage(said, anchor, vocabulary);
  const above = said.slice(Math.max(0, index - NEAR), index)
    .filter(({ stream }) => stream === first.stream);
  const fields = above.filter(({ record, role }) => record === first.record && role === "message");
  // A line that has no place of its own may be one that the program logged, and then went on.
  const isSure = !first.isBoilerplate && (weight === "crash" || weight === "tool" ||
    passage.isAssertion || first.record || isDiagnostic(said, index, vocabulary));
  const last = isSure ? undefined : lastWords(said);
  // A tool often says what is wrong, and only then gives up.
  const isGeneric = first.isBoilerplate || saysOnlyThatItFails(first.text);
  const cause = above.slice(isGeneric ? 0 : -1).findLast((line) =>
    line.role === "message" && !line.isBoilerplate && !/no such file/i.test(line.text) &&
    (ALARM.test(line.text) || COMPLAINT.test(line.text) || isGeneric && line === above.at(-1)) &&
    !(weight === "crash" && isDiagnostic(said, said.indexOf(line), vocabulary))
  );
  return {
    lines: present([
      isGeneric ? cause : undefined,
      first,
      ...first.record ? fields : [],
      ...passage.reasons(),
      ...passage.frames(),
      isSure ? undefined : cause,
      last?.stream === "stderr" || first.isBoilerplate ? last : undefined,
      weight === "complaint" && !hasTests(said) ? closing : undefined,
    ]),
    isAssertion: passage.isAssertion,
    reserves: reservesAmong([...passage.rest, ...above.toReversed()]),
  };
}

/** What tells the failure beside the clues that a format has read from its report. */
export function linesBeside(
  said: readonly Said[],
  finding: Finding,
  vocabulary: Vocabulary,
): Telling {
  const { stream, line, end, clues, rank, stacks, isAssertion } = finding;
  const isInside = (other: Said) => other.stream === stream && other.at >= line && other.at < end;
  const start = clues[0].text.split("\n")[0];
  const message = said.findIndex((other) => isInside(other) && other.text.includes(start));
  const index = message < 0 ? said.findIndex(isInside) : message;
  if (index < 0 || said[index].record) return { lines: [], isAssertion, reserves: [] };
  const weight = rank === "crash" ? "crash" : "error";
  const passage = new Passage(said, { index, weight }, vocabulary);
  // The layout has a stack, but not in the form that the format knows.
  const missesStack = stacks.length > 0 && stacks.every(({ frames }) => frames.length === 0);
  const missesInside = isAssertion
    ? SHORTENED.test(start)
    : clues.length === 1 && (rank !== "crash" || missesStack);
  const gap = passage.rest.find((other) => other.followsBlank && other.at >= end)?.at ?? Infinity;
  const reasons = passage.reasons().filter((other) =>
    !clues.some(({ text }) => text.includes(other.text) || other.text.includes(text)) &&
    (isInside(other) ? missesInside : isAssertion || other.at < gap)
  );
  const hasStack = stacks.length > 0 && !missesStack;
  return {
    lines: [...reasons, ...hasStack ? [] : passage.frames()],
    isAssertion,
    reserves: reservesAmong([...passage.rest, ...said.filter(isInside)]),
  };
}

/** As in `unexpected panic` and `Please report this bug`. */
function saysOnlyThatItFails(text: string): boolean {
  const rest = text.replace(/^[a-z][\w.-]*: (?=\w+ \w)/, "");
  return BANNER.test(text) || wordsOf(rest).every((word) => EMPTY_WORD.test(word));
}

/** The last message, on stderr if there is one. */
function lastWords(said: readonly Said[]): Said | undefined {
  const all = said.filter(({ role, isBoilerplate }) => role === "message" && !isBoilerplate);
  const spoken = all.filter(({ stream }) => stream === all[0].stream);
  return spoken.findLast(({ indent }) => indent === 0) ?? spoken.at(-1);
}

/** First all else that the tool says nearby, and then the source that it quotes. */
function reservesAmong(lines: readonly Said[]): Said[][] {
  const own = lines.filter(({ isBoilerplate, text }) => !isBoilerplate && /\w/.test(text));
  return [
    own.filter(({ role }) => role === "message" || role === "note").slice(0, NEAR),
    own.filter(({ role }) => role === "quote").slice(0, 1),
  ];
}

function present(lines: readonly (Said | undefined)[]): Said[] {
  return [...new Set(lines.filter((line) => line !== undefined))];
}
