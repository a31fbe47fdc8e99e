import type { Observation } from "../../model/observation.ts";
import { excerpt, transcribe } from "../../predicate/output/transcript.ts";

/** A few lines of a run's output, as evidence in a refusal. */
export function printed(observation: Observation | undefined): string[] {
  return observation ? excerpt(transcribe(observation)).map((line) => `it printed: ${line}`) : [];
}
