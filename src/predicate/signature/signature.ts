import { findErrors, linesOf } from "../output/find_errors.ts";
import type { Finding, Frame } from "../output/finding.ts";
import type { Stream, TextRule } from "../rules/rules.ts";
import { type Line, readLines } from "../contrast/lines.ts";
import { failsAt } from "./condition.ts";
import { shorten, type Transcript } from "../output/transcript.ts";
import { namesAtPlaces, namesUnderTest } from "./under_test.ts";
import { baseName, type File } from "../masking/vocabulary.ts";

/** What the output must show for a failure to be the same. Plain JSON. */
export interface Signature {
  readonly report?: ReportPattern;
  /** The lines that contrast has found, beside the report or in its place. */
  readonly passage?: readonly LinePattern[];
  /** What stands in for a report in a failure of version 1: whole lines, less their place. */
  readonly lines: readonly LinePattern[];
  /** For a failed test with no report: the functions that it must go on testing. */
  readonly tested?: readonly string[];
  /** The source of the failed assertion, where the output does not show it. */
  readonly condition?: string;
  /** The names from the input that may change. */
  readonly names?: readonly string[];
  /** Whether it is the tool that fails, rather than the input that it judges. */
  readonly isCrash?: boolean;
  /** Whether nothing in the output even sounds like an error. */
  readonly guessed: boolean;
  /** The same, for people. It starts with the message. */
  readonly shown: readonly string[];
  /** The same, as rules that a user could give. */
  readonly rules: readonly TextRule[];
}

interface ReportPattern {
  readonly family: string;
  /** The regex of each clue. The first is the message. */
  readonly clues: readonly { readonly role: string; readonly pattern: string }[];
  /** The frames that each stack must have near its top; the first is the very top. */
  readonly stacks: readonly { readonly role: string; readonly frames: readonly string[] }[];
  /** Roles of clues that the report must not have. */
  readonly lacks: readonly string[];
  /** Functions of the support files that the failed assertion must go on testing. */
  readonly tested: readonly string[];
}

interface LinePattern {
  readonly stream: Stream;
  readonly pattern: string;
}

/** The reducible files of a run. Few signatures need them. */
export type LazyFiles = () => readonly File[];

/** How far down a stack the pinned frames may be. */
export const STACK_DEPTH = 12;
const PLACE = /^(?:(?:[^\s:]*[./\d[][^\s:]*(?::\d+)*|line \d+): +)+(?=.*\p{L})/u;

/** What stands above the place of every abort and failed assertion, and libFuzzer's handlers. */
const REPORTING =
  /^(?:_*(?:GI_+)?(?:raise|gsignal|abort|pthread_kill\w*|assert_fail\w*|assert_rtn)|fuzzer::Fuzzer::(?:Static)?(?:Crash|Exit)\w*Callback)(?:\(|$)/;

/** A C stack without the frames that only report its failure, and so are the same for every bug. */
export function fromFault(frames: readonly Frame[]): readonly Frame[] {
  if (!/^ *#\d/.test(frames[0]?.text ?? "")) return frames;
  const last = frames.slice(0, STACK_DEPTH).findLastIndex(({ name }) => REPORTING.test(name));
  return last + 1 < frames.length ? frames.slice(last + 1) : frames;
}

/** Without template arguments and parameters, which may name types of the input. */
export function functionOf({ name }: Frame): string {
  return name.replace(/(?<=\w)[<(].*| \[as .*/, "");
}

/**
 * The top frame is known by its line, and its callers by their functions. What comes before a dot
 * is left out: JavaScript names a function after the object that it was called on.
 */
export function frameKey(frame: Frame, isTop: boolean): string {
  const place = baseName(frame.file) + (frame.line && `:${frame.line}`);
  return (isTop && frame.line) || !frame.name ? place : functionOf(frame).split(".").at(-1)!;
}

export function describeFrame(frame: Frame): string {
  const name = functionOf(frame);
  const place = frameKey(frame, true);
  return name && frame.line ? `${name} (${place})` : name || place;
}

export function compileClue(pattern: string): (text: string) => boolean {
  const regex = new RegExp(`^(?:${pattern})$`);
  return (text) => regex.test(text);
}

export function findPassageLine(
  { stream, pattern }: LinePattern,
  run: Transcript,
): Line | undefined {
  const fits = compileClue(pattern);
  return readLines(run).find((line) => line.stream === stream && fits(line.text));
}

function compileLine({ stream, pattern }: LinePattern): (run: Transcript) => boolean {
  const fits = compileClue(pattern);
  return (run) => linesOf(run[stream]).some((line) => fits(line.trim().replace(PLACE, "")));
}

type WhyNot = (transcript: Transcript, files?: LazyFiles) => string | undefined;

/** Compiles a signature into a function that says why a run does not show it. */
export function compileSignature(signature: Signature): WhyNot {
  const { report, lines, passage = [], tested = [], condition, shown } = signature;
  const absent = (index: number) => `it does not report: ${shorten(shown[index] ?? shown[0])}`;
  const whyNoReport = report && compileReport(report, absent(0));
  const tests = [
    ...lines.map(compileLine),
    ...passage.map((line) => (run: Transcript) => findPassageLine(line, run)),
  ];
  const firstShown = report ? shown.length - tests.length - (condition ? 1 : 0) : 0;
  return (transcript, files) => {
    const reason = whyNoReport?.(transcript, files);
    if (reason) return reason;
    const missing = tests.findIndex((isThere) => !isThere(transcript));
    if (missing >= 0) return absent(firstShown + missing);
    if (!files) return undefined;
    if (condition && !failsAt(condition, transcript, files())) return "another assertion fails";
    return tested.length > 0 ? untested(tested, namesAtPlaces(transcript, files())) : undefined;
  };
}

function untested(tested: readonly string[], names: readonly string[]): string | undefined {
  const lost = tested.find((name) => !names.includes(name));
  return lost && `it no longer tests ${lost}`;
}

function compileReport(report: ReportPattern, absent: string): WhyNot {
  const { family, stacks, lacks, tested } = report;
  const clues = report.clues.map(({ role, pattern }) => ({ role, fits: compileClue(pattern) }));

  function difference(finding: Finding, files?: LazyFiles): string | undefined {
    const textOf = (role: string) => finding.clues.find((clue) => clue.role === role)?.text;
    for (const { role, fits } of clues.slice(1)) {
      const text = textOf(role);
      if (text === undefined || !fits(text)) return `${role}: ${shorten(text ?? "none")}`;
    }
    for (const role of lacks) if (textOf(role) !== undefined) return `${role}: ${textOf(role)}`;
    for (const { role, frames: [top, ...callers] } of stacks) {
      const all = finding.stacks.find((stack) => stack.role === role)?.frames ?? [];
      if (all.length === 0) return "no stack";
      // A signature that release 0.2.0 stored may start in the handler of an abort.
      const frames = frameKey(all[0], true) === top ? all : fromFault(all);
      if (frameKey(frames[0], true) !== top) return `${role} ${shorten(describeFrame(frames[0]))}`;
      // A stored signature may know by its place a caller whose name is read today.
      const near = frames.slice(1, STACK_DEPTH)
        .flatMap((frame) => [frameKey(frame, false), frameKey(frame, true)]);
      const missing = callers.find((caller) => !near.includes(caller));
      if (missing) return `not called from ${missing}`;
    }
    if (!files || tested.length === 0) return undefined;
    return untested(tested, namesUnderTest(finding, files()));
  }

  return (transcript, files) => {
    let reason = absent;
    for (const finding of findErrors(transcript)) {
      if (finding.family !== family || !clues[0].fits(finding.clues[0].text)) continue;
      const detail = difference(finding, files);
      if (detail === undefined) return undefined;
      reason = `it reports a like error that is not the same (${detail})`;
    }
    return reason;
  };
}
