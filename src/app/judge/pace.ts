import { type Observation, wasCutShort } from "../../model/observation.ts";
import type { Failure, RunTime } from "../../predicate/failure.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import type { RunOptions, Trials } from "./trials.ts";
import { realFiles } from "../../source/argument_list.ts";
import type { FileSet } from "../../source/file_set.ts";

/** A candidate may take this many times as long as the original, and some slack on each clock. */
const FACTOR = 2;
const SLACK = { processorMilliseconds: 15, milliseconds: 250 };
/** The median of so many recent runs shows what any changed file costs, as on a cache miss. */
const RECENT = { least: 8, most: 16 };

/** Stores the original's time with a failure, unless the time is a part of that failure. */
export function withPace(
  baseline: Baseline,
  runs: readonly RunTime[],
  { plan, snapshot }: StartUpContext,
): Baseline {
  const { failure, observation } = baseline;
  // How long a flaky failure takes to show is often chance too.
  const isFree = plan.options.minify || snapshot.before || failure.rate;
  if (isFree || !keepsPace(failure)) return baseline;
  return { ...baseline, failure: { ...failure, pace: quickest([observation, ...runs]) } };
}

/** Whether a result is to end, and as quickly as the original. */
export function keepsPace({ rules }: Failure): boolean {
  return !rules.slowerThan && rules.expect?.kind !== "timeout" && rules.newErrors !== "allow";
}

/**
 * Tells the candidates that take far longer than the original. Processor time is used where the
 * system shows it, since other jobs hardly change it, and a slow run is believed only if a second
 * one is slow too while the original still is not.
 */
export class Pace {
  /** The time of the original at start-up, and its latest. */
  readonly #originals: RunTime[];
  readonly #recent: RunTime[] = [];

  constructor(original: RunTime, private readonly trials: Trials) {
    this.#originals = [original];
  }

  /** Call it for each run of a candidate that lacks the failure. */
  note({ outcome, milliseconds, processorMilliseconds }: Observation): void {
    if (wasCutShort(outcome)) return;
    const count = this.#recent.push({ milliseconds, processorMilliseconds });
    if (count > RECENT.most) this.#recent.shift();
  }

  async isSlow(candidate: Candidate, run: Observation, options: RunOptions): Promise<boolean> {
    if (!options.budgeted || options.isProbe || !this.#exceeds(run)) return false;
    const { trials } = this;
    const again = quickest([run, await trials.once(candidate, MAIN_COMMAND, options)]);
    if (!this.#exceeds(again)) return false;
    // Only processor time on this machine stays as it was when the original was last timed.
    const isComparable = this.#originals[1]?.processorMilliseconds !== undefined &&
      again.processorMilliseconds !== undefined && !run.worker;
    if (isComparable) return true;
    // A build cache would spare the original the work that each candidate has.
    const control = { ...options, fresh: trials.keepsBuilds };
    const timed = () => trials.once(touched(trials.original), MAIN_COMMAND, control);
    this.#originals[1] = quickest([await timed(), await timed()]);
    return this.#exceeds(again);
  }

  #exceeds(run: RunTime): boolean {
    const isTimed = (one: RunTime) => one.processorMilliseconds !== undefined;
    const clock = isTimed(run) && this.#originals.some(isTimed)
      ? "processorMilliseconds"
      : "milliseconds";
    const timesOf = (runs: RunTime[]) => runs.flatMap((one) => one[clock] ?? []);
    const recent = timesOf(this.#recent).sort((a, b) => a - b);
    const median = recent.length < RECENT.least ? 0 : recent[(recent.length - 1) >> 1];
    return run[clock]! > SLACK[clock] + FACTOR * Math.max(median, ...timesOf(this.#originals));
  }
}

/** Load only ever adds to a time, so the least on each clock is the truest. */
function quickest(runs: readonly RunTime[]): RunTime {
  const processor = runs.flatMap((run) => run.processorMilliseconds ?? []);
  return {
    milliseconds: Math.min(...runs.map((run) => run.milliseconds)),
    processorMilliseconds: processor.length ? Math.min(...processor) : undefined,
  };
}

/** The files with one more line break each, so that a cache of contents misses as for a candidate. */
function touched(base: FileSet): Candidate {
  const edits = realFiles(base).flatMap(({ bytes }, file) => {
    const { length } = bytes;
    return bytes.at(-1) === 10 ? { file, start: length, end: length, text: bytes.slice(-1) } : [];
  });
  return { base, edits };
}
