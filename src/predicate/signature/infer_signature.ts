import { crashOf } from "../output/reported_signal.ts";
import { findErrors, mainFinding } from "../output/find_errors.ts";
import type { Finding, Stack } from "../output/finding.ts";
import { general } from "../formats/general.ts";
import { maskClue } from "../masking/mask.ts";
import { pinnedStacks } from "./pinned_stacks.ts";
import { compileLine, describeFrame, frameKey, type Signature } from "./signature.ts";
import { stackRules, textRule } from "./signature_rules.ts";
import { type OutputLine, sharedBy, tellingLines } from "./telling_lines.ts";
import type { Transcript } from "../output/transcript.ts";
import { namesUnderTest } from "./under_test.ts";
import { varyingWords, varyingWordsOf } from "../masking/varying_words.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";

/**
 * The signature of a run, less what `others`, more runs of the same input, do not share. `blank`
 * is a run on empty files, whose words tell nothing apart.
 */
export function inferSignature(
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
  blank?: Transcript,
): Signature | undefined {
  const finding = mainFinding(findErrors(transcript));
  const signal = crashOf(transcript);
  const isShared = sharedBy(blank);
  const saysWhy = finding?.rank === "crash" || finding?.rank === "exception" ||
    finding?.rank === "error" && !signal &&
      !(finding.family === general.name && isShared(finding.clues[0].text));
  if (saysWhy) return reportSignature(finding, transcript, others, vocabulary);

  // A program that aborts has mostly just said why. Any other signal comes unannounced.
  if (signal && signal !== "SIGABRT") return undefined;
  const lines = tellingLines(transcript, vocabulary, isShared)
    .filter(({ stream }) => !signal || stream === "stderr");
  return lines.length > 0 ? lineSignature(lines, transcript, others, vocabulary) : undefined;
}

function reportSignature(
  finding: Finding,
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
): Signature {
  const { stream, family, lacks } = finding;
  const twins = others.flatMap((other) => mainFinding(findErrors(other)) ?? [])
    .filter((twin) => twin.family === family);
  const varying = varyingWordsOf(finding, twins);
  const clues = finding.clues.map((clue) => ({
    ...clue,
    ...maskClue(clue, finding, vocabulary, varying),
  }));
  const stacks = pinnedStacks(finding, twins, vocabulary);
  const tested = (finding.isAssertion ? namesUnderTest(finding, vocabulary.subject.inputs) : [])
    .slice(0, 50).filter((name) => vocabulary.supportDefines(name)).slice(0, 3);
  const keysOf = ({ frames }: Stack) => frames.map((frame, index) => frameKey(frame, index === 0));

  return {
    report: {
      family,
      clues: clues.map(({ role, pattern }) => ({ role, pattern })),
      stacks: stacks.map((stack) => ({ role: stack.role, frames: keysOf(stack) })),
      lacks: lacks.map(({ role }) => role),
      tested,
    },
    lines: [],
    guessed: false,
    shown: [
      ...clues.map(({ role, shown }, index) => index === 0 ? shown : `${role}: ${shown}`),
      ...stacks.map((stack) => `${stack.role} ${stack.frames.map(describeFrame).join(", from ")}`),
      ...tested.length > 0 ? [`in a test of ${tested.join(", ")}`] : [],
    ],
    rules: [
      ...clues.flatMap(({ before, pattern }) => textRule(before, pattern, stream, transcript)),
      ...stacks.flatMap((stack) => stackRules(stack, stream, transcript)),
      ...lacks.flatMap(({ sign }) =>
        sign && !transcript[stream].includes(sign) && !transcript.truncated[stream]
          ? [{ kind: "not-contains" as const, stream, text: sign }]
          : []
      ),
    ],
  };
}

function lineSignature(
  telling: readonly OutputLine[],
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
): Signature {
  const lines = telling.map(({ stream, text }) => {
    const varying = varyingWords(text, others.map((other) => other[stream]));
    const keep = /\bassert/i.test(text) ? "exact" : "masked";
    return {
      stream,
      ...maskClue({ text, keep }, { rank: "vague", code: [] }, vocabulary, varying),
    };
  }).filter((line, index) => index === 0 || others.every(compileLine(line)));
  return {
    lines: lines.map(({ stream, pattern }) => ({ stream, pattern })),
    guessed: !telling.some(({ isAlarm }) => isAlarm),
    shown: lines.map(({ shown }) => shown),
    rules: lines.flatMap(({ stream, pattern }) => textRule("", pattern, stream, transcript)),
  };
}
