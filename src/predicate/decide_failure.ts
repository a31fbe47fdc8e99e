import type { Observation } from "../model/observation.ts";
import { timingOf } from "../model/timing.ts";
import { Refusal } from "../model/refusal.ts";
import { crashSignalOf, describeEnding, type Expectation, meets } from "./rules/expectation.ts";
import type { Failure, Trial } from "./failure.ts";
import { crashOf, endsAs } from "./output/reported_signal.ts";
import { inferFailure } from "./signature/infer_failure.ts";
import { createMatcher, type Match, type Matcher, sameStdout } from "./matcher.ts";
import { infersSignature, referenceFlag, type Rules } from "./rules/rules.ts";
import { marginFor, slowness } from "./rules/slowness.ts";
import type { LazyFiles } from "./signature/signature.ts";
import * as refusals from "./start_up_refusals.ts";
import { transcribe, type Transcript } from "./output/transcript.ts";
import { type Subject, Vocabulary } from "./masking/vocabulary.ts";

export type Decision =
  | { readonly kind: "keep"; readonly failure: Failure; readonly notices: readonly string[] }
  /** Only some runs show `failure`: measure how often, and suggest `--repeat`. */
  | { readonly kind: "unstable"; readonly failure: Failure; readonly refusal: Refusal }
  | { readonly kind: "refused"; readonly refusal: Refusal };

/**
 * Decides from the start-up runs of the original which failure to keep. Without `--repeat` all
 * runs must show it. With it, the commonest failure is kept, and the caller counts the quorum.
 */
export function decideFailure(
  rules: Rules,
  trials: readonly Trial[],
  subject: Subject,
): Decision {
  const vocabulary = new Vocabulary(subject);
  let best: { failure: Failure; shown: Trial; matches: Match[]; hits: number } | undefined;
  let firstRefusal: Refusal | undefined;
  for (const [index, trial] of trials.entries()) {
    if (best?.matches[index].matches) continue;
    const failure = failureOf(rules, trial, trials, vocabulary);
    if (failure instanceof Refusal) {
      firstRefusal ??= failure;
      continue;
    }
    const matcher = createMatcher(failure);
    const matches = trials.map((other) => matchTrial(matcher, other));
    const own = matches[index];
    const hits = matches.filter((match) => match.matches).length;
    if (!own.matches) firstRefusal ??= refusals.notAsAsked(failure, trial, own.reason);
    else if (hits > (best?.hits ?? 0)) best = { failure, shown: trial, matches, hits };
  }
  if (!best) return { kind: "refused", refusal: firstRefusal! };

  const { failure, shown, matches } = best;
  if ((rules.repeat ?? 1) === 1) {
    const miss = matches.find((match) => !match.matches);
    if (miss) return { kind: "unstable", failure, refusal: refusals.disagree(shown, miss.reason) };
    if (rules.differsFrom && differsByChance(trials)) {
      return { kind: "refused", refusal: refusals.unsteadyStdout() };
    }
  }
  return { kind: "keep", failure, notices: noticesOn(failure, shown.observation) };
}

/** Judges a run together with its `--differs-from` run, if it has one. */
export function matchTrial(
  matcher: Matcher,
  { observation, reference }: Trial,
  files?: LazyFiles,
): Match {
  const match = matcher.match(observation, files);
  return match.matches && reference ? matcher.differs(observation, reference) : match;
}

function failureOf(
  rules: Rules,
  trial: Trial,
  trials: readonly Trial[],
  vocabulary: Vocabulary,
): Failure | Refusal {
  const { outcome, stdout, stderr } = trial.observation;
  const referenceExpect = trial.reference?.outcome;
  const other = `the command of ${referenceFlag(rules)}`;
  if (outcome.kind === "launch-failed") return refusals.cannotStart("the command", outcome.reason);
  if (referenceExpect?.kind === "launch-failed") {
    return refusals.cannotStart(other, referenceExpect.reason);
  }
  if (outcome.kind === "out-of-memory") return refusals.outOfMemory("the command", outcome);
  if (referenceExpect?.kind === "out-of-memory") {
    return refusals.outOfMemory(other, referenceExpect);
  }
  if (referenceExpect?.kind === "timeout") return refusals.referenceTimesOut(other);
  if (outcome.kind === "timeout" && rules.expect?.kind !== "timeout") return refusals.timesOut();

  const infers = infersSignature(rules);
  const transcript = transcribe(trial.observation);
  const abnormal = rules.slowerThan && refusals.abnormalEnd(trial);
  if (abnormal) return abnormal;
  const expect: Expectation = rules.expect ?? endingOf(transcript);
  if (infers && meets(outcome, { kind: "exit", code: 0 })) return refusals.succeeds(transcript);

  const others = trials.filter((run) => run !== trial)
    .map((run) => transcribe(run.observation))
    .filter((run) => endsAs(run, expect));
  return {
    version: 2,
    rules,
    expect,
    ...inferFailure({ rules, expect }, transcript, others, vocabulary),
    ...((stdout.truncated || stderr.truncated) && { truncated: true }),
    ...(referenceExpect && { referenceExpect }),
    ...(rules.slowerThan && trial.reference &&
      { margin: marginFor(slowness(timingOf(trial.observation, trial.reference), rules)) }),
  };
}

/** How a run ended. A wrapper's exit code says less than the crash that it reports. */
function endingOf(transcript: Transcript): Expectation {
  const outcome = transcript.outcome as Expectation;
  const signal = !crashSignalOf(transcript.outcome) && crashOf(transcript);
  return signal ? { kind: "signal", signal } : outcome;
}

/** A command that prints a time or an address differs from any other, whatever the input. */
export function differsByChance([first, ...rest]: readonly Trial[]): boolean {
  const ending = first.reference?.outcome;
  if (!ending || describeEnding(ending) !== describeEnding(first.observation.outcome)) return false;
  return rest.some((trial) =>
    !sameStdout(first.observation, trial.observation) &&
    !sameStdout(first.reference!, trial.reference!)
  );
}

/** What to tell the user of a failure that `shown` shows. */
export function noticesOn(failure: Failure, shown: Observation): string[] {
  return [...cutNotices(failure), ...doubts(failure, shown)];
}

function cutNotices({ rules, truncated }: Failure): string[] {
  return truncated && infersSignature(rules)
    ? ["the middle of the output was dropped; if the error is there, raise --output-limit"]
    : [];
}

function doubts({ rules, signature, expect }: Failure, observation: Observation): string[] {
  if (!infersSignature(rules) || crashOf(transcribe(observation))) return [];
  const advice = "say what to keep with --contains or --regex, or check more with --require";
  if (!signature) {
    return [
      `too little to go on: the command prints no error, so any input that ends with ` +
      `${describeEnding(expect)} counts as the same failure; ${advice}`,
    ];
  }
  return signature.guessed
    ? [`little to go on: no line looks like an error, so the likeliest is kept; ${advice}`]
    : [];
}
