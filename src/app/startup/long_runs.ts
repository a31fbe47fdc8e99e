import type { Meter } from "../run/meter.ts";
import { after } from "../run/waiting.ts";
import type { Plan } from "./plan.ts";

const LONG_RUN_MILLISECONDS = 15_000;

/** Says after a while that runs without a time limit are still going. It gives a way to cancel that. */
export function remindOfLongRuns({ options, rules }: Plan, meter: Meter): () => void {
  const advice = "; if the hang is the bug, add --expect timeout and a --timeout, " +
    "or if it is only slow, --slower-than 'CMD'";
  return after(
    options.timeoutMilliseconds === undefined ? LONG_RUN_MILLISECONDS : Infinity,
    () =>
      meter.notice(
        `the first runs have no time limit and are still going${rules.expect ? "" : advice}`,
      ),
  );
}
