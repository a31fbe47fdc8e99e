import { general } from "../formats/general.ts";
import { wordsOf } from "../masking/code_spans.ts";
import { CLOCK, DURATION } from "../masking/shapes.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { POINTER } from "../output/pointers.ts";
import { formatsOf, type Transcript } from "../output/transcript.ts";
import { isFrame, placeIn } from "./frames.ts";
import { type Line, readLines } from "./lines.ts";
import * as words from "./words.ts";

/**
 * What a line is for. A `heading` names a test and says no more, a `closing` line says only that
 * the command failed, a `quote` is source code, and a `change` is a line that a diff adds or
 * removes. What a test printed that `passed` is no failure. What is none of the others is a `message`.
 */
export type Role =
  | "message"
  | "change"
  | "note"
  | "warning"
  | "frame"
  | "heading"
  | "closing"
  | "quote"
  | "passed"
  | "aside";

export interface Said extends Line {
  readonly role: Role;
  /** Whether a control run printed it too. */
  readonly isBoilerplate: boolean;
}

/** A role is read off the start of a line, which keeps each regex quick. */
const READ = 400;
const NUMBERED_SOURCE = /^>? *\d+ *[|│┃]|^-+> +\d+ /;
const HUNK = /^@@ -\d.* @@|^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$/;
const QUIET_LEVELS = /^(?:trace|debug|info|notice|note|help)/;
/** What test runners say round the name of a test. */
const RUNNER_WORDS =
  /^(?:fail(?:ed|ure)?|not|ok|run|cont|name|pause|test\w*|std(?:out|err)|should|panic|[mµn]?s)$/i;
const VARYING = new RegExp(`${CLOCK}|${DURATION}|0x[\\da-f]+|\\d+`, "g");

/** The lines of a run with their roles. `controls` are runs on input that lacks the failure. */
export function readRoles(
  transcript: Transcript,
  vocabulary: Vocabulary,
  controls: readonly Transcript[],
): Said[] {
  const boilerplate = new Set(controls.flatMap(readLines).map(shapeOf));
  const families = formatsOf(transcript).filter((family) => family !== general);
  const said = readLines(transcript).map((line, index, lines) => {
    const isKnownNoise = !line.record && families.some(({ noise }) => noise?.test(line.raw));
    const role = roleOf(line, lines[index - 1], lines[index + 1], vocabulary, isKnownNoise);
    return { ...line, role, isBoilerplate: boilerplate.has(shapeOf(line)) };
  });
  readBlocks(said);
  setAsidePassedTests(said, vocabulary);
  return said;
}

/** What a line has in common with the same line in any other run. */
export function shapeOf({ text }: Line): string {
  return text.replace(VARYING, "0");
}

function roleOf(
  line: Line,
  previous: Line | undefined,
  next: Line | undefined,
  vocabulary: Vocabulary,
  isKnownNoise: boolean,
): Role {
  const text = line.text.slice(0, READ);
  const level = line.level ?? "";
  if (QUIET_LEVELS.test(level)) return "aside";
  if (level.startsWith("warn")) return "warning";
  if (line.isLabel) return text === "error here" ? "aside" : "message";
  if (isQuote(line, previous, next, vocabulary)) return "quote";
  if (!/[\p{L}\d]/u.test(text)) return "aside";
  if (words.WARNING.test(text)) return "warning";
  if (words.NOTE.test(text)) return "note";
  if (words.ASIDE.test(text) || words.STACK_HEADING.test(text)) return "aside";
  if (isFrame(text, line.indent > 0)) return "frame";
  const ofTest = roleInTest(text, vocabulary);
  if (ofTest) return ofTest;
  const [isAlarm, complains] = [words.ALARM, words.COMPLAINT].map((regex) => regex.test(text));
  // What one tool prints as context may be how another starts its complaint.
  if (isKnownNoise && (isAlarm || !complains)) return "aside";
  if (words.CRASH.test(text) && !/^summary: /i.test(text)) return "message";
  if (words.CLOSING.test(text) && !placeIn(text)) return "closing";
  return words.CONTEXT.test(text) && !isAlarm && !complains ? "aside" : "message";
}

function isQuote(
  { text, indent }: Line,
  previous: Line | undefined,
  next: Line | undefined,
  vocabulary: Vocabulary,
): boolean {
  if (NUMBERED_SOURCE.test(text) || POINTER.test(text)) return true;
  // A test may hold the very value that it expects.
  if (previous?.text.endsWith(":") && words.LABELLED_VALUE.test(previous.text)) return false;
  const isPointedAt = next && !next.followsBlank && (next.isLabel || POINTER.test(next.text));
  if (isPointedAt && !words.ALARM.test(text)) return true;
  // The source of a frame in a library, which the input does not have.
  if (previous && /^File ".*", line/.test(previous.text) && indent > previous.indent) return true;
  // As after `while executing`.
  if (previous && /^".*"$/.test(text) && words.CONTEXT.test(previous.text.slice(0, READ))) {
    return true;
  }
  return vocabulary.hasLine(text.replace(/^(?:>|\d+:?) +/, ""));
}

/** The role of a line that names a test. */
function roleInTest(text: string, vocabulary: Vocabulary): Role | undefined {
  const isMarked = words.TEST_MARK.test(text);
  if (!isMarked) return vocabulary.isTitle(text) ? "aside" : undefined;
  if (words.CRASH.test(text.replace("should panic", ""))) return undefined;
  const own = titleIn(text);
  const rest = text.replace(/^.*?(?:FAIL\w*|not ok \d+)\W*|\([^()]*\)$/g, "");
  const saysWhy = / - .*[^\w\s.]|: \S.* \S/.test(rest);
  const isKnown = (word: string) => RUNNER_WORDS.test(word) || vocabulary.isInSomeFile(word);
  // Go spells the spaces in a title as underscores.
  const isOnlyTitle = own.every((word) => isKnown(word) || word.split("_").every(isKnown));
  const namesTest = own.some((word) => vocabulary.isTestName(word));
  if (namesTest && (saysWhy || !isOnlyTitle)) return "message";
  return isOnlyTitle ? "heading" : undefined;
}

/** The words of a heading, less its files and rulers. */
function titleIn(text: string): string[] {
  return wordsOf(text.replace(/(?<![\w./<>-])[\w./<>-]*\w\.[a-z]\w*|\b_+\b/g, ""));
}

/** The words by which a heading names a test that failed. Any other line has none. */
export function failedTestIn({ role, text }: Said): string[] {
  if (role !== "heading" || text.startsWith("=== ")) return [];
  return titleIn(text).filter((word) => /^test./i.test(word) || !RUNNER_WORDS.test(word))
    .filter((word) => !/^test(?:s|ing|ed)$/i.test(word));
}

type Open = Line & { role: Role };

/** Gives the lines of a warning, a stack or a diff the roles that follow from the line above them. */
function readBlocks(said: Open[]): void {
  for (let at = 0; at < said.length; at++) {
    const head = said[at];
    const block = (goesOn: (line: Open) => boolean): Open[] => {
      const start = at + 1;
      while (said[at + 1]?.stream === head.stream && goesOn(said[at + 1])) at++;
      return said.slice(start, at + 1);
    };
    if (head.role === "note" || head.role === "warning") {
      const below = block(({ indent, role }) =>
        indent > head.indent && role !== "note" || role === "quote"
      );
      const role = head.role === "warning" ? "warning" : "aside";
      for (const line of below) if (/message|aside/.test(line.role)) line.role = role;
    } else if (words.STACK_HEADING.test(head.text)) {
      const below = block(({ text, indent, followsBlank }) =>
        !followsBlank &&
        (/^\d|^In \S+:$/.test(text) || indent > head.indent && !words.ALARM.test(text))
      );
      for (const line of below) if (line.role === "message") line.role = "frame";
    } else if (HUNK.test(head.text)) {
      for (const line of said.slice(Math.max(0, at - 4), at)) {
        if (/^(?:-{3}|\+{3}|diff|index) /.test(line.text)) line.role = "aside";
      }
      head.role = "aside";
      // Each further hunk is another difference, which may go.
      let isFirstHunk = true;
      const isContext = ({ indent }: Line) => indent > head.indent;
      for (
        const line of block((line) =>
          isContext(line) || HUNK.test(line.text) || /^[-+<>\\]/.test(line.text)
        )
      ) {
        isFirstHunk &&= !HUNK.test(line.text);
        line.role = isFirstHunk && !isContext(line) && /^(?!---$)[-+<>]/.test(line.text)
          ? "change"
          : "aside";
      }
    }
  }
}

/** What a test printed between its heading and its `PASS` is no failure. */
function setAsidePassedTests(said: Open[], vocabulary: Vocabulary): void {
  let start: number | undefined;
  for (const [at, { role, text }] of said.entries()) {
    if (role === "heading") start = at;
    if (start === undefined || !words.PASSED.test(text)) continue;
    const name = wordsOf(text).find((word) => vocabulary.isTestName(word));
    if (!name || !wordsOf(said[start].text).includes(name)) continue;
    for (const line of said.slice(start, at)) line.role = "passed";
    start = undefined;
  }
  // A test that should panic prints its panic, and passes.
  const passed = new Set(
    said.flatMap(({ text }) => /^test (\S+) .*\.\.\. ok$/.exec(text)?.[1] ?? []),
  );
  let isOfPassed = false;
  for (const line of said) {
    const thread = /^thread '(.*?)'/.exec(line.text)?.[1];
    isOfPassed = thread
      ? passed.has(thread)
      : isOfPassed && !line.followsBlank && line.stream === "stderr" && line.role !== "closing";
    if (isOfPassed) line.role = "passed";
  }
}
