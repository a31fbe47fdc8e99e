import { maskClue } from "../masking/mask.ts";
import { counterpart, varyingWordsOf } from "../masking/varying_words.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { findErrors } from "../output/find_errors.ts";
import type { Clue, Finding, Stack } from "../output/finding.ts";
import type { Transcript } from "../output/transcript.ts";
import { pinnedStacks } from "./pinned_stacks.ts";
import { describeFrame, frameKey, type Signature } from "./signature.ts";
import { stackRules, textRule } from "./signature_rules.ts";
import { namesUnderTest } from "./under_test.ts";

/** The signature of a report that a format has read. */
export function reportSignature(
  finding: Finding,
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
): Signature {
  const { stream, family, lacks } = finding;
  const twins = others.flatMap((other) => counterpart(finding, findErrors(other)) ?? []);
  const varying = varyingWordsOf(finding, twins);
  // The first line of a wrapped condition is no clue: `withCondition` keeps all of it.
  const isWhole = ({ keep, text }: Clue) => keep !== "source" || !/[(\\]$/.test(text);
  const clues = finding.clues.filter((clue, at) => at === 0 || isWhole(clue)).map((clue) => ({
    ...clue,
    ...maskClue(clue, finding, vocabulary, varying),
  }));
  const stacks = pinnedStacks(finding, twins, vocabulary);
  const tested = finding.isAssertion
    ? vocabulary.definedBySupport(namesUnderTest(finding, vocabulary.subject.inputs))
    : [];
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
    names: clues.flatMap(({ names }) => names),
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
