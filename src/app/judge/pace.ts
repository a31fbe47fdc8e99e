import { type Observation, wasCutShort } from "../../model/observation.ts";
import type { Failure, RunTime } from "../../predicate/failure.ts";
import { isAboutTime } from "../../predicate/rules/rules.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { Baseline, StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import type { RunOptions, Trials } from "./trials.ts";
import { realFiles } from "../../source/argument_list.ts";
import type { FileSet } from "../../source/file_set.ts";

/** A candidate may take this many times as long as the original, and some slack on each clock. */
const FACTOR = 2;
const SLACK = { processorMilliseconds: 15, milliseconds: 250 };
/**
 * A slow candidate and the original are run by turns. That ends early once the candidate's time is
 * `clear` times the limit, or as far below it.
 */
const TURNS = { least: 2, most: 5, clear: 1.4 };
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
  return !isAboutTime(rules) && rules.newErrors !== "allow";
}

/**
 * Tells the candidates that take far longer than the original. Processor time is used where the
 * system shows it, since other jobs change it least. They still do, so a run that looks slow only
 * starts a comparison in which both sides meet the same load.
 */
export class Pace {
  readonly #recent: RunTime[] = [];
  /** Its quickest run so far. */
  #original: RunTime;

  constructor(original: RunTime, private readonly trials: Trials) {
    this.#original = original;
  }

  /** Call it for each run of a candidate that lacks the failure. */
  note({ outcome, milliseconds, processorMilliseconds }: Observation): void {
    if (wasCutShort(outcome)) return;
    const count = this.#recent.push({ milliseconds, processorMilliseconds });
    if (count > RECENT.most) this.#recent.shift();
  }

  async isSlow(candidate: Candidate, run: Observation, options: RunOptions): Promise<boolean> {
    const isSuspect = (time: RunTime) => this.#shareOfLimit(time, this.#original) > 1;
    if (!options.budgeted || options.isProbe || !isSuspect(this.#estimated(run))) return false;
    const { trials } = this;
    // A build cache would spare the original the work that each candidate has.
    const control = { ...options, fresh: trials.keepsBuilds };
    const [own, originals]: RunTime[][] = [[run], []];
    while (true) {
      const again = await trials.once(candidate, MAIN_COMMAND, options);
      if (!isSuspect(this.#estimated(again))) return false;
      own.push(again);
      const isTimed = quickest(own).processorMilliseconds !== undefined ||
        this.#original.processorMilliseconds === undefined || run.worker;
      if (!isTimed && own.length <= TURNS.most) continue;
      if (!isSuspect(quickest(own))) return false;
      originals.push(await trials.once(touched(trials.original), MAIN_COMMAND, control));
      const share = this.#shareOfLimit(quickest(own), quickest(originals));
      const isClear = share > TURNS.clear || share < 1 / TURNS.clear;
      if (originals.length < (isClear ? TURNS.least : TURNS.most)) continue;
      this.#original = quickest([this.#original, ...originals]);
      return share > 1;
    }
  }

  /**
   * Jobs that end together hide each other's processor time. It is then taken to be the elapsed
   * time, less what a usual run spends waiting, whether for its input or for a core.
   */
  #estimated(run: Observation): RunTime {
    if (run.worker || run.processorMilliseconds !== undefined) return run;
    if (this.#original.processorMilliseconds === undefined) return run;
    const waiting = this.#usual("milliseconds") - this.#usual("processorMilliseconds");
    return { ...run, processorMilliseconds: run.milliseconds - Math.max(0, waiting) };
  }

  /** A time as a multiple of the limit that follows from this time of the original. */
  #shareOfLimit(run: RunTime, original: RunTime): number {
    const clock = [run, original].every((one) => one.processorMilliseconds !== undefined)
      ? "processorMilliseconds"
      : "milliseconds";
    return run[clock]! / (SLACK[clock] + FACTOR * this.#usual(clock, original));
  }

  #usual(clock: keyof RunTime, original = this.#original): number {
    const recent = this.#recent.flatMap((one) => one[clock] ?? []).sort((a, b) => a - b);
    const median = recent.length < RECENT.least ? 0 : recent[(recent.length - 1) >> 1];
    return Math.max(median, original[clock]!);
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
