import type { Observation } from "../../model/observation.ts";
import { crashOf } from "../output/reported_signal.ts";
import { findErrors } from "../output/find_errors.ts";
import { maskClue } from "../masking/mask.ts";
import { functionOf } from "./signature.ts";
import { shorten, transcribe } from "../output/transcript.ts";
import { type File, Vocabulary } from "../masking/vocabulary.ts";

/** Double quotes are left: in a crash they mostly hold the tool's own words. */
const QUOTED = /‘[^’]*’|'[^']*'|`[^`]*`/g;
const NO_FILES = new Vocabulary({ inputs: [] });

/**
 * One line that names the crash in a run, or `undefined` if there is none. It leaves out all that
 * may come from the input, so that one crash has one name through a whole reduction.
 */
export function crashSignature(observation: Observation): string | undefined {
  const { outcome } = observation;
  if (outcome.kind !== "exit" && outcome.kind !== "signal") return undefined;
  const crash = findErrors(transcribe(observation)).find(({ rank }) => rank === "crash");
  if (!crash) return crashOf(transcribe(observation));
  const [message] = crash.clues;
  const { shown } = maskClue(message, crash, NO_FILES);
  const words = message.keep === "masked" ? shown.replace(QUOTED, "…") : shown;
  const top = crash.stacks[0]?.frames[0];
  const site = top?.name && !NO_FILES.isInput(top.file) ? ` in ${functionOf(top)}` : "";
  return shorten(words) + site;
}

/** Whether the stack of a run's crash goes through one of these files. */
export function crashesIn(observation: Observation, inputs: readonly File[]): boolean {
  const crash = findErrors(transcribe(observation)).find(({ rank }) => rank === "crash");
  const vocabulary = new Vocabulary({ inputs });
  return !!crash?.stacks.some(({ frames }) => frames.some(({ file }) => vocabulary.isInput(file)));
}

/** Whether a crash does not say where it happened: a bare signal, or a stack that has overflowed. */
export function isUnplaced(observation: Observation): boolean {
  const crash = findErrors(transcribe(observation)).find(({ rank }) => rank === "crash");
  return !crash || /overflow/i.test(crash.clues[0].text) && !crash.stacks[0]?.frames.length;
}
