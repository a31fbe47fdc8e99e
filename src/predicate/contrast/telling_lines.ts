import { wordsOf } from "../masking/code_spans.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import type { Finding } from "../output/finding.ts";
import { POINTER } from "../output/pointers.ts";
import { type Anchor, findAnchor, hasStack, hasTests, isDiagnostic } from "./anchor.ts";
import { closingError, failedTest, fixedTest, lastWords, overlooked } from "./last_words.ts";
import { CAUSE, Passage } from "./passage.ts";
import type { Said } from "./roles.ts";
import { BANNER, LABELLED_VALUE, SHORTENED, soundsWrong, VALUE } from "./words.ts";

export interface KeptLine extends Said {
  /** Whether its names and numbers are the values of a failed check. */
  readonly isExact?: boolean;
  /** A position that it must not give, such as `char 0`. */
  readonly notAt?: string;
}

/** The lines that tell a failure from others, best first. */
export interface Telling {
  readonly lines: readonly KeptLine[];
  readonly isAssertion: boolean;
  /** What to add, one list after the other, for as long as a control run shows all that is kept. */
  readonly reserves: readonly (readonly KeptLine[])[];
}

const NEAR = 6;
const MOST_LAST_WORDS = 3;
const EMPTY_WORD =
  /^(?:an?|the|has|was|with|internal|compiler|fatal|unexpected(?:ly)?|un(?:caught|handled|known)|error|exception|panic(?:ked)?|fail(?:ed|ure)|assertion|occurred|encountered)$/i;

/**
 * What tells the failure in output that no format has read. `knowsBoilerplate` says that there was
 * a control run, so that what the tool prints in any case has been marked.
 */
export function tellingLines(
  said: readonly Said[],
  anchor: Anchor | undefined,
  vocabulary: Vocabulary,
  knowsBoilerplate: boolean,
): Telling {
  const closing = said.findLast(({ role, text }) => role === "closing" && !/\d/.test(text));
  const last = lastWords(said);
  const ending = last.slice(0, knowsBoilerplate ? MOST_LAST_WORDS : 1);
  const error = closingError(said);
  const aside = last[0]?.stream === "stderr" || error ? undefined : overlooked(said);
  if (!anchor) {
    const heading = failedTest(said) ??
      said.find(({ role, isBoilerplate, text }) =>
        role === "heading" && !isBoilerplate && wordsOf(text).some((word) => vocabulary.has(word))
      );
    const lines = present(
      heading
        ? [heading, error, ...ending.filter(({ stream }) => stream === "stderr")]
        : [error, ...ending, aside, closing],
    );
    return { lines, isAssertion: false, reserves: reservesAmong(said.slice(-2 * NEAR)) };
  }
  const report = reportAt(said, anchor, vocabulary);
  if (report.isSure) return report;

  // A line with no place of its own may be one that the program logged before it went on, or one
  // in which a wrapper sums up what its child has said on stdout.
  const first = said[anchor.index];
  const stdout = first.stream === "stderr" ? said.filter(({ stream }) => stream === "stdout") : [];
  const other = findAnchor(stdout, vocabulary);
  const child = other && !stdout[other.index].isBoilerplate && reportAt(stdout, other, vocabulary);
  // Broken input may get the very error that is the bug. The results printed before it are no reason.
  const isResult = ({ stream, text }: Said) =>
    stream === "stdout" && !soundsWrong(text) && !saysOnlyThatItFails(first.text) &&
    (isDiagnostic(said, anchor.index, vocabulary) ||
      first.stream === "stderr" && !wordsOf(text).some((word) => vocabulary.isForeign(word)));
  const lines = present([
    first.isBoilerplate ? error : undefined,
    ...child && child.isSure ? child.lines : [],
    ...report.lines,
    ...isVague(first)
      ? [...ending.filter((line) => !isResult(line)), aside]
      : last.slice(0, 1).filter(({ stream }) => stream === "stderr"),
    error,
    anchor.weight === "complaint" && !hasTests(said) ? closing : undefined,
  ]);
  return { ...report, lines, isAssertion: Boolean(child && child.isAssertion) };
}

/** The report at an anchor, and whether it is surely all of the failure. */
function reportAt(
  said: readonly Said[],
  anchor: Anchor,
  vocabulary: Vocabulary,
): Telling & { readonly isSure: boolean } {
  const { index, weight } = anchor;
  const first = said[index];
  const passage = new Passage(said, anchor, vocabulary);
  const { isAssertion } = passage;
  const above = said.slice(Math.max(0, index - NEAR), index)
    .filter(({ stream }) => stream === first.stream);
  const isSure = !first.isBoilerplate && Boolean(
    weight === "crash" || weight === "tool" || isAssertion || first.record ||
      isDiagnostic(said, index, vocabulary) || hasStack(said, index),
  );
  // A tool often says what is wrong, and only then gives up.
  const needsCause = isVague(first);
  const cause = above.slice(needsCause ? 0 : -1).findLast((line) =>
    line.role === "message" && !line.isBoilerplate && !/no such file/i.test(line.text) &&
    (soundsWrong(line.text) || needsCause && line === above.at(-1)) &&
    !(weight === "crash" && isDiagnostic(said, said.indexOf(line), vocabulary))
  );
  const fields = above.filter(({ record, role, text }) =>
    role === "message" &&
    (record ? record === first.record : isAssertion && LABELLED_VALUE.test(text))
  );
  // The first line may only lead in, as `thread 'main' panicked at a.rs:1:2:` does.
  const leadsIn = first.text.endsWith(":") && !VALUE.test(first.text);
  const exact = (line: Said): KeptLine => ({ ...line, isExact: isAssertion });
  return {
    lines: present([
      needsCause ? cause : undefined,
      ...above.slice(-1).filter(({ role, text }) =>
        isAssertion && role === "message" && text.endsWith(":") && LABELLED_VALUE.test(first.text)
      ),
      leadsIn ? first : exact(first),
      ...[...fields, ...passage.reasons()].map(exact),
      ...passage.frames(),
      isSure ? undefined : cause,
      // A note such as `test did not panic` is the same for any test.
      first.role === "note" ? above.findLast(({ role }) => role === "heading") : undefined,
      weight === "crash" ? undefined : fixedTest(said, index, vocabulary),
    ]),
    isAssertion,
    isSure,
    reserves: reservesAmong([...above, first, ...passage.rest]),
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
  // The layout has a stack, but the output has none in the form that the format knows.
  const readsStack = stacks.some(({ frames }) => frames.length > 0);
  const missesInside = isAssertion
    ? SHORTENED.test(start)
    : clues.length === 1 && (rank !== "crash" || stacks.length > 0 && !readsStack);
  const stackStart = passage.rest.find(({ role }) => role === "frame")?.at ?? Infinity;
  const gap = passage.rest.find((other) => other.followsBlank && other.at >= end)?.at ?? Infinity;
  const reasons = passage.reasons().filter((other) =>
    !clues.some(({ text }) =>
      wordsOf(other.text).length > 0 && text.includes(other.text) || other.text.includes(text)
    ) &&
    (isInside(other)
      ? missesInside && (isAssertion || other.at < stackStart || CAUSE.test(other.text))
      : isAssertion || other.at < gap)
  );
  return {
    lines: [
      ...reasons.map((other) => ({ ...other, isExact: isAssertion })),
      ...readsStack ? [] : passage.frames(),
      ...present([rank === "crash" ? undefined : fixedTest(said, index, vocabulary)]),
    ],
    isAssertion,
    reserves: reservesAmong([...new Set([...said.filter(isInside), ...passage.rest])]),
  };
}

function isVague({ isBoilerplate, text }: Said): boolean {
  return isBoilerplate || saysOnlyThatItFails(text);
}

/** As in `unexpected panic` and `Please report this bug`. */
export function saysOnlyThatItFails(text: string): boolean {
  const rest = text.replace(/^[a-z][\w.-]*: (?=\w+ \w)/, "");
  return BANNER.test(text) || wordsOf(rest).every((word) => EMPTY_WORD.test(word));
}

/** First all else that the tool says nearby, and then the source that it points at. */
function reservesAmong(lines: readonly Said[]): Said[][] {
  const isOwn = ({ isBoilerplate, text }: Said) => !isBoilerplate && /\w/.test(text);
  const words = lines.filter((line) => isOwn(line) && /message|note/.test(line.role));
  const pointer = lines.findIndex(({ text, isLabel }) => isLabel || POINTER.test(text));
  const quote = pointer > 0
    ? pointedAt(lines[pointer - 1], lines[pointer])
    : lines.findLast((line) => isOwn(line) && line.role === "quote");
  return [words.slice(0, NEAR), quote ? [quote] : []];
}

/** A quoted line, cut to the token above the pointer and the one before it. */
function pointedAt(quote: Said, pointer: Said): Said | undefined {
  const column = pointer.raw.search(/[\^┬]/);
  const margin = quote.raw.indexOf(quote.text) + /^(?:>? *\d+ *[|│┃])?/.exec(quote.text)![0].length;
  const tokens = [...quote.raw.matchAll(/\w+|\S/g)].filter(({ index }) => index >= margin);
  const next = tokens.findIndex(({ index }) => index > column);
  const text = tokens.slice(0, next < 0 ? undefined : next).slice(-2).join(" ");
  return text ? { ...quote, role: "quote", text } : undefined;
}

function present(lines: readonly (KeptLine | undefined)[]): KeptLine[] {
  return lines.filter((line) => line !== undefined);
}
