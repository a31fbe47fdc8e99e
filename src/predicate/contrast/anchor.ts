import type { Vocabulary } from "../masking/vocabulary.ts";
import { isOwnFrame, placeIn } from "./frames.ts";
import type { Said } from "./roles.ts";
import { ALARM, COMPLAINT, CRASH, LABELLED_VALUE, REASON, VALUE } from "./words.ts";

/**
 * How surely a line says why the command failed, in rising order. A `fatal` error has a stack or
 * calls itself so. In a `tool` line, a tool speaks for itself among many diagnostics.
 */
export const WEIGHTS = ["plain", "complaint", "error", "fatal", "tool", "crash"] as const;
export type Weight = typeof WEIGHTS[number];

/** The line at which the report of the failure starts. */
export interface Anchor {
  readonly index: number;
  readonly weight: Weight;
}

/** From this many on, diagnostics are what the tool prints on any real input. */
const MANY = 10;
const TAP_FAILURE = /^not ok \d/;
const POSITION = /\b(?:line|row) \d|^\d+:\d+ |^(?:\w+: )?[^\s:]+:\d+:/i;

/** Whether a line, or the frame or quote beside it, points at a place in the input. */
export function isDiagnostic(
  said: readonly Said[],
  index: number,
  vocabulary: Vocabulary,
): boolean {
  const { text, isLabel } = said[index];
  const place = placeIn(text);
  if (place ? vocabulary.isInput(place.file) : POSITION.test(text) || isLabel) return true;
  const next = said[index + 1];
  return next?.role === "frame" && /^(?!#)\W*[^\s:]+[: ]\d/.test(next.text) &&
    !CRASH.test(text) &&
    isOwnFrame(next.text, vocabulary);
}

/** Whether frames follow a line. */
export function hasStack(said: readonly Said[], index: number): boolean {
  return [1, 2].every((step) => said[index + step]?.role === "frame");
}

export function hasTests(said: readonly Said[]): boolean {
  return said.some(({ role, text }) => role === "heading" || TAP_FAILURE.test(text));
}

/** The first of the weightiest lines, where one that is no boilerplate outranks all that are. */
export function findAnchor(said: readonly Said[], vocabulary: Vocabulary): Anchor | undefined {
  const messages = [...said.keys()].filter((index) => /message|change/.test(said[index].role));
  const diagnostics = new Set(messages.filter((index) => isDiagnostic(said, index, vocabulary)));
  const output = { isTest: hasTests(said), hasMany: diagnostics.size >= MANY };
  const hasStderr = messages.some((index) => said[index].stream === "stderr");
  let best: Anchor | undefined;
  let bestScore = 0;
  for (const index of messages) {
    const weight = weigh(said, index, diagnostics.has(index), output);
    const { isBoilerplate, stream, text } = said[index];
    // Stdout is mostly results, so it takes more to count when stderr has something to say.
    if (weight === "complaint" && stream === "stdout" && hasStderr) continue;
    const rank = WEIGHTS.indexOf(weight);
    const score = isBoilerplate ? rank / WEIGHTS.length : rank;
    // An earlier exception was caught, or the program would have ended there.
    const isLaterException = weight === "fatal" && score === bestScore &&
      said[best!.index].stream === stream && !/fatal/i.test(text);
    if (score > bestScore || isLaterException) [best, bestScore] = [{ index, weight }, score];
  }
  if (bestScore >= 1) return best;
  // A linter fails for its warnings or notes, if nothing else speaks.
  const warning = said.findIndex(({ role, isBoilerplate }) => role === "warning" && !isBoilerplate);
  const lint = warning < 0
    ? said.findIndex(({ role, text }) => role === "note" && placeIn(text))
    : warning;
  const programSpeaks = messages.some((index) => isProgramsOwn(said[index], vocabulary));
  const index = lastResortOfTest(said) ?? (best || hasStderr || programSpeaks ? -1 : lint);
  return index < 0 ? best : { index, weight: "complaint" };
}

/** Whether a line is a phrase in the input's words, as a program that was built and run prints. */
function isProgramsOwn({ text, isBoilerplate }: Said, vocabulary: Vocabulary): boolean {
  const words = text.match(/\p{L}+/gu) ?? [];
  return !isBoilerplate && /\p{L} \p{L}/u.test(text) && words.every((word) => vocabulary.has(word));
}

function weigh(
  said: readonly Said[],
  index: number,
  isAboutInput: boolean,
  { isTest, hasMany }: { isTest: boolean; hasMany: boolean },
): Weight {
  const { text, level, role, record } = said[index];
  if (role === "change") return "error";
  // A record's other fields go with its message.
  if (record && /^"\S+$/.test(text) && said[index - 1]?.record === record) return "plain";
  const isAssertion = /\bassert/i.test(text);
  // A diagnostic may only speak of a panic.
  const isOwn = !isAboutInput || /internal|panicked/i.test(text);
  if (CRASH.test(text) && isOwn && !(isTest && isAssertion)) return "crash";
  if (TAP_FAILURE.test(text)) return "complaint";
  if (ALARM.test(text) || level && text.includes(" ")) {
    if (isTest || isAboutInput) return "error";
    if (hasMany) return "tool";
    const isFatal = hasStack(said, index) || endsStack(said, index) || /fatal/i.test(level + text);
    return isFatal ? "fatal" : "error";
  }
  if (LABELLED_VALUE.test(text) || /^assert/i.test(text) || hasStack(said, index)) return "error";
  const complains = COMPLAINT.test(text);
  if (isTest && (isAssertion || complains && VALUE.test(text))) return "error";
  // A test's log has positions too.
  if (isAboutInput && !isTest) return "error";
  return complains || isAboutInput ? "complaint" : "plain";
}

/** Whether a line is an exception that is printed after its frames. */
function endsStack(said: readonly Said[], index: number): boolean {
  return /^[\w.:]+(?:Error|Exception)\b/.test(said[index].text) &&
    said.slice(Math.max(0, index - 4), index).some(({ role }) => role === "frame");
}

/** A test may fail with only a note, or with any words after its heading. */
function lastResortOfTest(said: readonly Said[]): number | undefined {
  if (!hasTests(said)) return undefined;
  const heading = said.findIndex(({ role, text }) =>
    role === "heading" && /fail|not ok/i.test(text)
  );
  return [
    said.findIndex(({ role, text }) => role === "note" && REASON.test(text)),
    said.findIndex(({ role, isBoilerplate }, at) =>
      heading >= 0 && at > heading && role === "message" && !isBoilerplate
    ),
  ].find((index) => index >= 0);
}
