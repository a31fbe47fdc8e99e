import type { Observation } from "../../model/observation.ts";
import { describeFailure } from "../../predicate/describe_failure.ts";
import type { Failure } from "../../predicate/failure.ts";
import { type Subject, Vocabulary } from "../../predicate/masking/vocabulary.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { findErrors, mainFinding } from "../../predicate/output/find_errors.ts";
import type { Finding, Frame } from "../../predicate/output/finding.ts";
import { crashOf } from "../../predicate/output/reported_signal.ts";
import { transcribe, type Transcript } from "../../predicate/output/transcript.ts";
import { inferFailure } from "../../predicate/signature/infer_failure.ts";
import { OVERFLOW, programFrames } from "../../predicate/signature/pinned_stacks.ts";
import { describeFrame, frameKey } from "../../predicate/signature/signature.ts";

/** What one failing run says of its bug. Plain JSON. */
export interface Symptom {
  /** Runs with equal keys are taken for one bug. */
  readonly key: string;
  /** The program's own frames at the top of the stack. The first is where it fails. */
  readonly path: readonly string[];
  /** One line for people. */
  readonly title: string;
  readonly lines: readonly string[];
  /** With the inferred signature, and none of the user's rules. */
  readonly failure: Failure;
  /** The program fails, rather than the input that it judges. */
  readonly isCrash: boolean;
  /** It names no place in the program, so two bugs may share it. */
  readonly isVague: boolean;
  /** The signal that it dies of, if it names no caller. A debugger can then find one. */
  readonly signal?: string;
}

/** One wild access is an overflow, a use after free or a segfault, by where it happens to land. */
const MEMORY_CHECKERS = ["sanitizer", "debugger"];
/** These crashes are on purpose, and one helper may raise them for many checks. */
const ABORT = /deadly signal|ABRT/;
const PLACE = /\w\.[a-z]\w*\W{1,3}(?:line )?\d/i;
/** A function with so many frames among the first is part of an endless recursion. */
const RECURSION = { frames: 48, times: 3 };

/** `ending` says how the run ended. `controls` are runs on input without a bug, the empty first. */
export function symptomOf(
  ending: Pick<Failure, "expect">,
  observation: Observation,
  subject: Subject,
  controls: readonly Transcript[],
): Symptom {
  const transcript = transcribe(observation);
  const vocabulary = new Vocabulary(subject);
  const bare = { version: 2, rules: {}, expect: ending.expect } as const;
  const succeeds = observation.outcome.kind === "exit" && observation.outcome.code === 0;
  const { signature } = succeeds || observation.outcome.kind === "timeout"
    ? { signature: undefined }
    : inferFailure(bare, transcript, [], vocabulary, controls);
  const failure = { ...bare, signature };
  const finding = signature?.report && mainFinding(findErrors(transcript));
  const path = finding ? pathOf(finding, vocabulary) : [];
  const { report, passage, shown = [] } = signature ?? {};
  const isByPath = path.length > 0 && MEMORY_CHECKERS.includes(finding!.family) &&
    !OVERFLOW.test(shown[0]);
  const lines = describeFailure(failure);
  const message = (shown[0] ?? lines[0]).replace(/^the debugger found (?:an? )?/, "");
  const place = finding && path.length > 0 ? ` in ${placeOf(finding, vocabulary) ?? path[0]}` : "";
  return {
    key: JSON.stringify(isByPath ? path : [ending.expect, report, passage, path]),
    path,
    title: message + place,
    lines,
    failure,
    isCrash: Boolean(crashOf(transcript) || signature?.isCrash || finding?.rank === "exception"),
    signal: path.length < 2 ? crashOf(transcript) : undefined,
    isVague: path.length === 0 && !report?.stacks.length && !shown.some((one) => PLACE.test(one)),
  };
}

/** Whether a run with another key is the same bug: each signature masks its own input's words. */
export function covers(known: Symptom, other: Symptom, observation: Observation): boolean {
  const isSure = ({ failure: { signature } }: Symptom) => signature && !signature.guessed;
  return Boolean(isSure(known) && isSure(other)) && known.path.join() === other.path.join() &&
    createMatcher(known.failure).match(observation).matches;
}

function pathOf({ clues: [message], stacks }: Finding, vocabulary: Vocabulary): string[] {
  if (OVERFLOW.test(message.text)) return recursionIn(stacks[0]?.frames ?? []);
  const [[top, ...rest] = [], ...others] = stacks.map((stack) => programFrames(stack, vocabulary));
  if (!top) return [];
  const caller = rest.find((frame) => frameKey(frame, false) !== frameKey(top, false));
  return [
    frameKey(top, true),
    ...caller ? [frameKey(caller, ABORT.test(message.text))] : [],
    // Such as where the memory was freed.
    ...others.flatMap(([first]) => first ? [frameKey(first, true)] : []),
  ];
}

/** The function and the line that fail, unless it is chance where that happens. */
function placeOf(
  { clues: [message], stacks }: Finding,
  vocabulary: Vocabulary,
): string | undefined {
  if (OVERFLOW.test(message.text)) return undefined;
  const [top, caller] = programFrames(stacks[0], vocabulary);
  const from = caller && ABORT.test(message.text) ? `, from ${describeFrame(caller)}` : "";
  return describeFrame(top) + from;
}

function recursionIn(frames: readonly Frame[]): string[] {
  const names = frames.slice(0, RECURSION.frames).map((frame) => frameKey(frame, false));
  return [...Map.groupBy(names, (name) => name)]
    .flatMap(([name, { length }]) => length >= RECURSION.times ? [name] : []).sort();
}
