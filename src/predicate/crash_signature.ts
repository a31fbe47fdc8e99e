import type { Observation } from "../model/observation.ts";
import { crashSignalOf } from "./expectation.ts";
import { findErrors } from "./find_errors.ts";
import { maskClue } from "./mask.ts";
import { shorten, transcribe } from "./transcript.ts";
import { Vocabulary } from "./vocabulary.ts";

const NO_FILES = new Vocabulary({ inputs: [] });

/**
 * One line that names the crash in a run, or `undefined` if there is none. It leaves out all that
 * may come from the input, so that one crash has one name through a whole reduction.
 */
export function crashSignature(observation: Observation): string | undefined {
  const { outcome } = observation;
  if (outcome.kind === "timeout" || outcome.kind === "launch-failed") return undefined;
  const crash = findErrors(transcribe(observation)).find(({ rank }) => rank === "crash");
  if (!crash) return crashSignalOf(outcome);
  const { shown } = maskClue(crash.clues[0], crash, NO_FILES);
  return shorten(
    crash.clues[0].keep !== "masked"
      ? shown
      : shown.replace(/‘[^’]*’|"[^"]*"|'[^']*'|`[^`]*`/g, "…"),
  );
}
