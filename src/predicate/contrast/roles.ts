import { wordsOf } from "../masking/code_spans.ts";
import { general } from "../formats/general.ts";
import { CLOCK, DURATION } from "../masking/shapes.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { linesOf } from "../output/find_errors.ts";
import { formatsOf, type Transcript } from "../output/transcript.ts";
import { isFrame, placeIn } from "./frames.ts";
import { type Line, readLines } from "./lines.ts";
import {
  ALARM,
  ASIDE,
  CLOSING,
  CONTEXT,
  CRASH,
  NOTE,
  STACK_HEADING,
  TEST_MARK,
  WARNING,
} from "./words.ts";

/**
 * What a line is for. A `heading` names a test and says no more, a `closing` line says only that
 * the command failed, and a `quote` is source code. What is none of the others is a `message`.
 */
export type Role =
  | "message"
  | "note"
  | "warning"
  | "frame"
  | "heading"
  | "closing"
  | "quote"
  | "aside";

export interface Said extends Line {
  readonly role: Role;
  /** Whether a run on other input printed it too. */
  readonly isBoilerplate: boolean;
}

/** A role is read off the start of a line, which keeps each regex quick. */
const READ = 400;
const NUMBERED_SOURCE = /^>? *\d+ *[|│┃]/;
const POINTER = /^[\s|│╵~_-]*[\^~┬][\s~^─-]*$/;
const PASSED = /^\W*(?:PASS|OK|ok)\b/;
const QUIET_LEVELS = /^(?:trace|debug|info|notice|note|help)/;
/** What test runners say round the name of a test. */
const RUNNER_WORDS =
  /^(?:fail(?:ed|ure)?|not|ok|run|cont|name|pause|tests?|std(?:out|err)|should|panic|[mµn]?s)$/i;
const VARYING = new RegExp(`${CLOCK}|${DURATION}|0x[\\da-f]+|\\d+`, "g");

/** The lines of a run with their roles. `controls` are runs on input that lacks the failure. */
export function readRoles(
  transcript: Transcript,
  vocabulary: Vocabulary,
  controls: readonly Transcript[],
): Said[] {
  const shapeOf = ({ text }: Line) => text.replace(VARYING, "0");
  const boilerplate = new Set(controls.flatMap(readLines).map(shapeOf));
  const raw = { stderr: linesOf(transcript.stderr), stdout: linesOf(transcript.stdout) };
  const lines = readLines(transcript);
  const families = formatsOf(transcript).filter((family) => family !== general);
  const said: Said[] = [];
  /** The line that the deeper ones below it belong to. */
  let parent: Said | undefined;
  for (const [index, line] of lines.entries()) {
    const whole = raw[line.stream][line.at];
    const isKnownNoise = !line.record && families.some(({ noise }) => noise?.test(whole));
    let role = roleOf(line, lines[index - 1], lines[index + 1], vocabulary, isKnownNoise);
    const isBelow = parent?.stream === line.stream && line.indent > parent.indent;
    if (isBelow && role === "message" && /note|warning/.test(parent!.role)) role = "aside";
    said.push({ ...line, role, isBoilerplate: boilerplate.has(shapeOf(line)) });
    if (!isBelow) parent = said[index];
    if (PASSED.test(line.text)) setAsideItsLog(said, vocabulary);
  }
  return said;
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
  if (WARNING.test(text)) return "warning";
  if (NOTE.test(text)) return "note";
  if (ASIDE.test(text) || STACK_HEADING.test(text)) return "aside";
  if (isFrame(text)) return "frame";
  if (TEST_MARK.test(text) && !CRASH.test(text.replace("should panic", ""))) {
    const words = wordsOf(text.replace(/[\w./<>-]*\w\.[a-z]\w*|\b_+\b/g, ""));
    const isTitle = (word: string) => RUNNER_WORDS.test(word) || vocabulary.has(word);
    const saysMore = / - .*[^\w\s.]|: \S.* \S/.test(
      text.replace(/^.*?(?:FAIL\w*|not ok \d+)\W*|\([^()]*\)$/g, ""),
    );
    if (saysMore && words.some((word) => vocabulary.isTestName(word))) return "message";
    if (words.every(isTitle)) return "heading";
  }
  if (isKnownNoise) return "aside";
  if (CRASH.test(text) && !/^summary: /i.test(text)) return "message";
  if (CLOSING.test(text) && !placeIn(text)) return "closing";
  return CONTEXT.test(text) && !ALARM.test(text) ? "aside" : "message";
}

function isQuote(
  { text, indent }: Line,
  previous: Line | undefined,
  next: Line | undefined,
  vocabulary: Vocabulary,
): boolean {
  if (NUMBERED_SOURCE.test(text) || POINTER.test(text)) return true;
  if (next && !next.followsBlank && (next.isLabel || POINTER.test(next.text))) {
    if (!ALARM.test(text) || vocabulary.hasLine(text)) return true;
  }
  // The source of a frame in a library, which the input does not have.
  if (previous && /^File ".*", line/.test(previous.text) && indent > previous.indent) return true;
  return vocabulary.hasLine(text.replace(/^(?:>|\d+:?) +/, "")) ||
    /^".*"$/.test(text) && vocabulary.spells(text.slice(1, 40).replace(/\.*"?$/, ""));
}

/** What a test printed between its heading and its `PASS` is no failure. */
function setAsideItsLog(said: Said[], vocabulary: Vocabulary): void {
  const name = wordsOf(said.at(-1)!.text).find((word) => vocabulary.isTestName(word));
  const recent = said.slice(-50, -1);
  const start = recent.findLastIndex(({ role }) => role === "heading");
  if (!name || !recent[start]?.text.includes(name)) return;
  for (let at = said.length - 1 - recent.length + start; at < said.length; at++) {
    said[at] = { ...said[at], role: "aside" };
  }
}
