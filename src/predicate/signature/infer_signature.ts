import { type Anchor, findAnchor, hasStack, hasTests } from "../contrast/anchor.ts";
import { withNumbers } from "../contrast/by_numbers.ts";
import { closingError, failedTest, lastResort } from "../contrast/last_words.ts";
import { maskLine } from "../contrast/line_patterns.ts";
import { readLines } from "../contrast/lines.ts";
import { readRoles, type Said } from "../contrast/roles.ts";
import {
  linesBeside,
  saysOnlyThatItFails,
  type Telling,
  tellingLines,
} from "../contrast/telling_lines.ts";
import { LABELLED_VALUE } from "../contrast/words.ts";
import { general } from "../formats/general.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { findErrors, mainFinding } from "../output/find_errors.ts";
import type { Finding } from "../output/finding.ts";
import { crashOf } from "../output/reported_signal.ts";
import type { Transcript } from "../output/transcript.ts";
import { withCondition } from "./condition.ts";
import { reportSignature } from "./report_signature.ts";
import { compileSignature, findPassageLine, type Signature } from "./signature.ts";
import { textRule } from "./signature_rules.ts";
import { namesAtPlaces } from "./under_test.ts";

/** Runs of the command on input that lacks the failure, such as empty and broken files. */
export interface Contrast {
  /** What these print is boilerplate. */
  readonly controls: readonly Transcript[];
  /** Those of them that end as the original does, so that only the signature can reject them. */
  readonly rivals: readonly Transcript[];
  /** The one on empty files. */
  readonly empty?: Transcript;
}

const NOTHING: Signature = { lines: [], guessed: false, shown: [], rules: [] };

/** The signature of a run, less what `others`, more runs of the same input, do not share. */
export function inferSignature(
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
  { controls, rivals, empty }: Contrast = { controls: [], rivals: [] },
): Signature | undefined {
  const signal = crashOf(transcript);
  // A program that aborts has mostly just said why, on stderr.
  const everything = readRoles(transcript, vocabulary, controls);
  const loudest = findAnchor(everything, vocabulary);
  const said = signal && loudest?.weight !== "crash"
    ? everything.filter(({ stream }) => stream === "stderr")
    : everything;
  const anchor = said === everything ? loudest : findAnchor(said, vocabulary);
  const finding = reportToKeep(transcript, said, anchor, signal !== undefined);
  const isAnnounced = finding || signal === "SIGABRT" ||
    anchor && (anchor.weight === "crash" || hasStack(said, anchor.index));
  if (signal && !isAnnounced) return undefined;

  const telling = finding
    ? linesBeside(everything, finding, vocabulary)
    : tellingLines(said, anchor, vocabulary, controls.length > 0);
  const base: Signature = finding ? reportSignature(finding, transcript, others, vocabulary) : {
    ...NOTHING,
    guessed: (!anchor || anchor.weight === "complaint") && !closingError(said) && !failedTest(said),
    ...telling.isAssertion && { tested: testedNames(transcript, vocabulary) },
  };
  const isCrash = finding ? finding.rank === "crash" : /crash|tool/.test(anchor?.weight ?? "");
  const withLines = (lines: Telling["lines"]): Signature => {
    const kept = lines
      .map((line) => ({ ...line, ...maskLine(line, others, vocabulary) }))
      .filter(({ pattern }, index, all) => all.findIndex((l) => l.pattern === pattern) === index)
      // Runs that differ in the very first line are two failures.
      .filter((line, index) =>
        [transcript, ...index === 0 && !finding ? [] : others].every((run) =>
          findPassageLine(line, run)
        )
      );
    const signature = {
      ...base,
      ...isCrash && { isCrash },
      passage: kept.map(({ stream, pattern }) => ({ stream, pattern })),
      names: [...new Set([...base.names ?? [], ...kept.flatMap(({ names }) => names)])],
      shown: [...base.shown, ...kept.map(({ shown }) => shown)],
      rules: [
        ...base.rules,
        ...kept.flatMap(({ stream, pattern }) => textRule("", pattern, stream, transcript)),
      ],
    };
    return withCondition(signature, transcript, vocabulary.subject.inputs);
  };

  const ofEmpty = new Set(empty && readLines(empty).map(({ text }) => text));
  const unshared = said.filter(({ text }) => !ofEmpty.has(text));
  const lines = finding || telling.lines.length > 0
    ? telling.lines
    : lastResort(unshared, controls.length > 0);
  // The source that a crash quotes is seldom all of its cause, and garbage may be a fair result.
  const reserves = telling.reserves.slice(0, isCrash ? 1 : undefined);
  const attempts = [
    lines,
    ...reserves.map((_, at) => [lines, ...reserves.slice(0, at + 1)].flat()),
  ];
  const firstToReject = (runs: readonly Transcript[], lists: readonly Telling["lines"][]) =>
    lists.values().map(withLines).find((signature) =>
      runs.every((run) => compileSignature(signature)(run))
    );
  // A failure that empty files show is refused, so against those even the numbers count.
  const againstEmpty = () => {
    if (!empty || !rivals.includes(empty)) return undefined;
    const message = unshared.filter(({ stream, at, role }) =>
      stream === finding?.stream && at >= finding.line && at < finding.end && role === "message"
    ).slice(0, 1);
    const numbered = withNumbers([...lines, ...message], empty);
    return firstToReject([empty], [...attempts, numbered]);
  };
  const signature = firstToReject(rivals, attempts) ?? againstEmpty() ?? withLines(lines);
  return signature.shown.length > 0 ? signature : undefined;
}

/** The report that a format has read, unless a weightier line stands outside all of them. */
function reportToKeep(
  transcript: Transcript,
  said: readonly Said[],
  anchor: Anchor | undefined,
  diesOfSignal: boolean,
): Finding | undefined {
  const isRead = ({ family, rank, clues, stacks }: Finding) => {
    if (family === general.name || rank === "vague") return false;
    const isEmpty = clues.length === 1 && stacks.length === 0 && saysOnlyThatItFails(clues[0].text);
    return rank !== "error" || !diesOfSignal && !isEmpty;
  };
  const passed = new Set(
    said.filter(({ role }) => role === "passed").map(({ stream, at }) => stream + at),
  );
  const findings = findErrors(transcript).filter(({ stream, line }) => !passed.has(stream + line));
  const main = mainFinding(findings);
  const line = anchor && said[anchor.index];
  const around = line &&
    findings.find((finding) =>
      isRead(finding) && finding.stream === line.stream && finding.line <= line.at &&
      line.at < finding.end
    );
  if (!main || !isRead(main)) return around;
  // A runner may give the values of a failed check above the exception that the check threw.
  const givesValues = line && !around && hasTests(said) && LABELLED_VALUE.test(line.text) &&
    main.clues.length === 1 && main.rank !== "crash" && line.stream === main.stream &&
    line.at < main.line;
  if (givesValues) return undefined;
  const isOutranked = main.rank === "error" && !around && /crash|tool/.test(anchor?.weight ?? "");
  return isOutranked ? undefined : main;
}

/** The functions of the support files that a failed test calls. */
function testedNames(transcript: Transcript, vocabulary: Vocabulary): string[] {
  return vocabulary.definedBySupport(namesAtPlaces(transcript, vocabulary.subject.inputs));
}
