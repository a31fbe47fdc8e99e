import type { Outcome } from "../model/observation.ts";
import { Refusal } from "../model/refusal.ts";
import { SYSTEM } from "../model/system.ts";
import { shellWord } from "./describe_failure.ts";
import { describeEnding, formatExpectation, meets } from "./rules/expectation.ts";
import type { Failure, Trial } from "./failure.ts";
import { crashOf, endsAs } from "./output/reported_signal.ts";
import { findErrors, mainFinding } from "./output/find_errors.ts";
import { excerpt, shorten, transcribe, type Transcript } from "./output/transcript.ts";

export function cannotStart(command: string, reason: string, details?: string[]): Refusal {
  return new Refusal(`${command} cannot start: ${reason}`, {
    details,
    hint: "check its spelling, and that it is installed and on PATH",
    status: "execution-failed",
  });
}

export function timesOut(): Refusal {
  return new Refusal("the command timed out on the original", {
    hint: "raise --timeout; if the hang is the bug, add --expect timeout with a fixed --timeout; " +
      "if it ends but is slow, compare it with a quick command by --slower-than 'CMD'",
    status: "baseline-failed",
  });
}

export function outOfMemory(command: string, outcome: Outcome): Refusal {
  return new Refusal(`on the original, ${command} ended with ${describeEnding(outcome)}`, {
    hint:
      "raise --memory-limit; if the growth is the bug, make the command fail on it, as under `ulimit -v`",
    status: "baseline-failed",
  });
}

export function referenceTimesOut(command: string): Refusal {
  return new Refusal(`${command} timed out on the original`, {
    hint: "raise --timeout",
    status: "baseline-failed",
  });
}

/** A command that stops at an error is quick for no good reason. */
export function abnormalEnd({ observation, reference = observation }: Trial): Refusal | undefined {
  const [own, other] = [observation, reference].map(({ outcome }) => describeEnding(outcome));
  const crashes = observation.outcome.kind !== "exit" || crashOf(transcribe(observation));
  if (!crashes && (other === own || meets(reference.outcome, { kind: "exit", code: 0 }))) return;
  return new Refusal("with --slower-than both commands must end normally", {
    details: [
      crashes
        ? `the command ended with ${own}`
        : `the command of --slower-than ended with ${other}`,
      ...evidence(transcribe(crashes ? observation : reference)),
    ],
    hint: "the quicker command must succeed, or end with the same exit code as the slow one",
    status: "baseline-failed",
  });
}

export function succeeds(transcript: Transcript): Refusal {
  const error = mainFinding(findErrors(transcript))?.clues[0].text.split("\n")[0].slice(0, 60);
  return new Refusal("the command does not fail on the original: it succeeds with exit code 0", {
    details: evidence(transcript),
    hint: error
      ? `to keep the error that it prints, add --contains ${typed(error)}`
      : "for a script that exits 0 on an interesting input, add --expect 0; " +
        "for wrong output, add --contains TEXT or --differs-from 'CMD'",
    status: "baseline-failed",
  });
}

/** Windows' `cmd` knows only double quotes. */
function typed(text: string): string {
  return SYSTEM === "windows" ? `"${text.replaceAll('"', '""')}"` : shellWord(text);
}

export function notAsAsked(
  { expect, rules }: Failure,
  { observation }: Trial,
  reason: string,
): Refusal {
  const transcript = transcribe(observation);
  const { outcome } = transcript;
  const details = evidence(transcript);
  const status = "baseline-failed";
  const cause = `the original does not fail as asked: ${reason}`;
  if (
    endsAs(transcript, expect) || outcome.kind === "launch-failed" ||
    outcome.kind === "out-of-memory"
  ) {
    const hint = reason.includes("--output-limit")
      ? "the middle of the output was dropped; to read it all, add such as --output-limit 64MiB"
      : rules.slowerThan && reason.includes(" ms")
      ? "give a lower --ratio, or an input on which the slow part takes longer"
      : "compare the rules with what the command prints; `mbr check` tries them quickly";
    return new Refusal(cause, { details, hint, status });
  }
  const wantsSignal = expect.kind === "crash" || expect.kind === "signal";
  const reportsCrash = findErrors(transcript).some(({ rank }) => rank === "crash");
  if (wantsSignal && outcome.kind === "exit" && reportsCrash) {
    return new Refusal(
      `the command reports its own crash and exits normally (${describeEnding(outcome)}), ` +
        `but --expect ${formatExpectation(expect)} means death by a signal`,
      { details, hint: "leave out --expect: the crash that it reports is then kept", status },
    );
  }
  const hint = expect.kind === "exit" && expect.code === 0
    ? "with --expect 0 the command must exit 0 on the original, in a folder that holds only " +
      "the PATHs and what --with or --workspace adds"
    : `to keep what it does now, give --expect ${formatExpectation(outcome)}`;
  return new Refusal(cause, { details, hint, status });
}

export function disagree(shown: Trial, reason: string): Refusal {
  const transcript = transcribe(shown.observation);
  return new Refusal("two runs of the original disagree", {
    details: [
      `one ended with ${describeEnding(transcript.outcome)}`,
      ...evidence(transcript),
      `in another, ${reason}`,
    ],
    hint: "for a flaky failure add --repeat N; if only the wording varies, add --contains TEXT",
    status: "baseline-unstable",
  });
}

/** `doubts` say why the command may never have reached its input. */
export function anyBrokenInput(transcript: Transcript, doubts: readonly string[]): Refusal {
  return new Refusal("the command lacks something: any broken input fails the same way", {
    details: [...evidence(transcript), ...doubts],
    hint: "if this is the failure to keep, say so with --contains",
    status: "input-ignored",
  });
}

export function unsteadyStdout(): Refusal {
  return new Refusal(
    "two runs of the original disagree: both commands print something new each time, " +
      "so --differs-from would hold for any input",
    { hint: "keep times, addresses and random values off stdout", status: "baseline-unstable" },
  );
}

function evidence(transcript: Transcript): string[] {
  const finding = mainFinding(findErrors(transcript));
  const lines = finding ? [shorten(finding.clues[0].text.split("\n")[0])] : excerpt(transcript);
  return lines.map((line) => `it printed: ${line}`);
}
