import type { Observation, Output } from "../model/observation.ts";
import { timingOf } from "../model/timing.ts";
import { describeEnding, meets } from "./rules/expectation.ts";
import type { Failure } from "./failure.ts";
import { endsAs } from "./output/reported_signal.ts";
import { findErrors } from "./output/find_errors.ts";
import { compileNewErrors, countedErrors } from "./signature/new_errors.ts";
import { compileSignature, type LazyFiles } from "./signature/signature.ts";
import { referenceFlag } from "./rules/rules.ts";
import { whyNotSlow } from "./rules/slowness.ts";
import { compileTextRules } from "./rules/text_rules.ts";
import { normalise, transcribe } from "./output/transcript.ts";
import { upgraded } from "./upgrade.ts";

/** A reason is a clause such as `it ended with exit code 0, not exit code 1`. */
export type Match =
  | { readonly matches: true }
  | { readonly matches: false; readonly reason: string };

export interface Matcher {
  /** Judges one run of the command on `files`. Throws a Refusal if a user's regex does not finish. */
  match(observation: Observation, files?: LazyFiles): Match;
  /** Judges the run of `--differs-from` or `--slower-than`, given a run that matched. */
  differs(observation: Observation, reference: Observation, margin?: number): Match;
}

/** Compiles a failure once, to judge any number of runs. */
export function createMatcher(stored: Failure): Matcher {
  const failure = upgraded(stored);
  const { rules, expect, signature, knownErrors, referenceExpect } = failure;
  const brokenTextRule = compileTextRules(rules);
  const missingClue = signature && compileSignature(signature);
  const newError = knownErrors && compileNewErrors(knownErrors);

  function whyNot(observation: Observation, files?: LazyFiles): string | undefined {
    const { outcome, stdout, stderr } = observation;
    const transcript = transcribe(observation);
    if (!endsAs(transcript, expect)) {
      return `it ended with ${describeEnding(outcome)}, not ${describeEnding(expect)}`;
    }
    const broken = brokenTextRule(transcript);
    if (broken || !(missingClue || newError)) return broken;
    if (newError && !failure.truncated && (stdout.truncated || stderr.truncated)) {
      return "the output was cut at --output-limit, so it may have had new errors";
    }
    const errors = () => stored.version === 1 ? findErrors(transcript) : countedErrors(transcript);
    return missingClue?.(transcript, files) ?? newError?.(errors());
  }

  function whyAlike(
    observation: Observation,
    reference: Observation,
    margin: number,
  ): string | undefined {
    const { outcome } = reference;
    if (!referenceExpect || !meets(outcome, referenceExpect)) {
      return `the command of ${referenceFlag(rules)} ended with ${describeEnding(outcome)}`;
    }
    if (rules.slowerThan) return whyNotSlow(timingOf(observation, reference), rules, margin);
    if (meets(observation.outcome, referenceExpect) && sameStdout(observation, reference)) {
      return "the command of --differs-from has the same stdout and exit status";
    }
  }

  return {
    match: (observation, files) => toMatch(whyNot(observation, files)),
    differs: (observation, reference, margin = 1) =>
      toMatch(whyAlike(observation, reference, margin)),
  };
}

function toMatch(reason: string | undefined): Match {
  return reason === undefined ? { matches: true } : { matches: false, reason };
}

/** Whether two runs printed the same, but for line endings, colours and their own folders. */
export function sameStdout(a: Observation, b: Observation): boolean {
  return comparable(a.stdout, a.folders) === comparable(b.stdout, b.folders);
}

// Every byte keeps its own character, where UTF-8 would make all invalid ones alike.
const bytewise = new TextDecoder("latin1");
const encoder = new TextEncoder();

function comparable(output: Output, { workspace, tmp }: Observation["folders"]): string {
  const spell = (path: string) => bytewise.decode(encoder.encode(path));
  return normalise(bytewise.decode(output.bytes), { workspace: spell(workspace), tmp: spell(tmp) });
}
