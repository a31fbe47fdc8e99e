import type { Hints } from "../../model/hints.ts";
import { type Observation, wasCutShort } from "../../model/observation.ts";
import type { Failure } from "../failure.ts";
import { STREAMS, transcribe, type Transcript } from "../output/transcript.ts";
import { countNewWarnings } from "../output/warnings.ts";
import type { File } from "../masking/vocabulary.ts";
import { keptPassages } from "./kept_passages.ts";
import { missingNames } from "./missing_names.ts";
import { namesIn } from "./names.ts";
import { positionsIn } from "./positions.ts";
import { keysRun, probeLines } from "./probe_lines.ts";
import { hasSyntaxError, readErrors } from "./rejection_class.ts";
import { valuesIn } from "./values.ts";

/** Hints are journalled with every verdict, so they stay small. */
const MOST_ENTRIES = 24;

/** What a run that shows `failure` says about where in `files` it is. A debugger's report on it, `stack`, says more. */
export function failureHints(
  observation: Observation,
  failure: Failure,
  files: readonly File[],
  stack?: Observation,
): Hints | undefined {
  if (wasCutShort(observation.outcome)) return undefined;
  const transcript = transcribe(observation);
  const passages = stack
    ? keptPassages(transcribe(stack), { ...failure, signature: failure.stack?.signature })
    : keptPassages(transcript, failure);
  const { positions, functions } = positionsIn(passages, files.map(({ path }) => path));
  const { knownWarnings } = failure;
  return withoutEmpty({
    newWarnings: knownWarnings && countNewWarnings(transcript, knownWarnings),
    isMalformed: hasSyntaxError(observation),
    positions: positions.slice(0, MOST_ENTRIES),
    names: namesIn(passages, functions).slice(0, MOST_ENTRIES),
    values: valuesIn(passages, failure, files).slice(0, MOST_ENTRIES),
    ...reportsIn(transcript),
  });
}

/** What a run that does not show the failure says of why. */
export function rejectionHints(observation: Observation): Hints | undefined {
  // How much a run had printed when it was cut is chance.
  if (wasCutShort(observation.outcome)) return undefined;
  const transcript = transcribe(observation);
  return withoutEmpty({
    ...readErrors(observation),
    missing: missingNames(observation).slice(0, MOST_ENTRIES),
    ...reportsIn(transcript),
  });
}

/** The same for a check that every candidate must pass. What fails that is never valid. */
export function invalidityHints(observation: Observation): Hints | undefined {
  const hints = rejectionHints(observation);
  return hints?.rejection === "valid" ? { ...hints, rejection: "type" } : hints;
}

/** What a probe reported in a run, compared with what it reported to the other command. */
export function probeReports(observation: Observation, reference?: Observation): Hints | undefined {
  const runs = reference ? [observation, reference] : [observation];
  return withoutEmpty(reportsIn(...runs.map((run) => transcribe(run))));
}

/** The same hints, with a probe's reports compared with those that the other command got. */
export function againstReference(
  hints: Hints | undefined,
  observation: Observation,
  reference: Observation | undefined,
): Hints | undefined {
  if (!reference || !hints?.probed && !hints?.ran) return hints;
  return { ...hints, ...probeReports(observation, reference) };
}

function reportsIn(...transcripts: Transcript[]): Hints {
  const output = transcripts.flatMap((each) => STREAMS.map((stream) => each[stream])).join("\n");
  return { probed: probeLines(output), ran: keysRun(output) };
}

function withoutEmpty(hints: Hints): Hints | undefined {
  const entries = Object.entries(hints).filter(([, value]) => value?.length ?? value);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
