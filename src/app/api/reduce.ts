import type { Budget } from "../../model/budget.ts";
import type { ReductionEvent } from "../../model/event.ts";
import type { FailureRates } from "../../model/failure_rate.ts";
import { Refusal } from "../../model/refusal.ts";
import type { SearchOptions } from "../../model/search_options.ts";
import { type FileSet, totalBytes } from "../../source/file_set.ts";
import { checkOptions } from "./check_options.ts";
import { FunctionSearch } from "./function_search.ts";
import { checkedSearch } from "../run/checked_search.ts";
import { type Input, openInput, type Reduced } from "./input.ts";
import { warnOfFaults } from "./warn_of_faults.ts";
import { Meter, Stop } from "../run/meter.ts";

/** How to watch a reduction, and to stop it. */
export interface Control {
  /** Stops the run. It then resolves with the status `cancelled` and the best result so far. */
  readonly signal?: AbortSignal;
  /** Called for each event of the run. */
  readonly onEvent?: (event: ReductionEvent) => void;
}

/** The options of {@linkcode reduce}. */
export interface ReduceOptions extends SearchOptions, Budget, Control {
  /** How many calls of the test may be pending at once. The default is 1. */
  readonly jobs?: number;
  /** Says that the test is flaky: a candidate is rejected only after at least this many calls. */
  readonly repeat?: number;
}

/** How {@linkcode reduce} ended. */
export interface Reduction<T> {
  /** Why it ended. */
  readonly status: "completed" | "budget-exhausted" | "cancelled";
  /** The smallest input that passed the test. */
  readonly result: T;
  /** How often the test was called. */
  readonly tests: number;
  /** How often the test passed the original, and the result after it was accepted. */
  readonly failureRate?: FailureRates;
}

/**
 * Shrinks text, bytes or files for as long as `test` says that they are interesting. It needs no
 * permission, and with a deterministic test the result is the same for any number of jobs.
 *
 * The test's signal aborts when its answer is no longer wanted. If the test throws, so does this.
 * If it rejects the input itself, this throws a {@linkcode Refusal}.
 *
 * @example Text
 * ```ts
 * import { reduce } from "@mbr/reduce";
 * import { assertEquals } from "@std/assert";
 *
 * const { result } = await reduce(
 *   '{"name": "demo", "items": [1, 2, {"price": null}], "open": true}',
 *   (text) => text.includes('{"price": null}'),
 *   { language: "json", minify: true },
 * );
 * assertEquals(result, '{"price": null}');
 * ```
 *
 * @example Files, four tests at a time
 * ```ts
 * import { reduce } from "@mbr/reduce";
 * import { assertEquals } from "@std/assert";
 *
 * const { result } = await reduce(
 *   { "a.js": "start(); crash(); stop();", "b.js": "other();" },
 *   (files) => Promise.resolve(files["a.js"]?.includes("crash") ?? false),
 *   { jobs: 4, minify: true, signal: AbortSignal.timeout(60_000) },
 * );
 * assertEquals(result, { "a.js": "crash" });
 * ```
 */
export async function reduce<T extends Input>(
  input: T,
  test: (candidate: Reduced<T>, signal: AbortSignal) => boolean | Promise<boolean>,
  options: ReduceOptions = {},
): Promise<Reduction<Reduced<T>>> {
  checkOptions(options);
  const { jobs = 1, onEvent } = options;
  if (!Number.isSafeInteger(jobs) || jobs < 1) {
    throw new Refusal(`jobs must be a whole number of at least 1, not ${jobs}`);
  }
  const { files, restore } = openInput(input);
  const meter = new Meter(files, { ...options, onEvent: onEvent && ((event) => onEvent(event)) });
  const holds = (candidate: FileSet, signal: AbortSignal) => test(restore(candidate), signal);
  let status: Reduction<T>["status"] = "completed";
  let search: FunctionSearch | undefined;
  try {
    search = new FunctionSearch(files, holds, { ...options, jobs }, meter);
    const check = await search.begin();
    meter.emit({
      type: "started",
      originalBytes: totalBytes(files),
      originalFiles: files.length,
      jobs,
    });
    await checkedSearch(search, check, meter);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    status = error.status;
  } finally {
    meter.close();
    warnOfFaults(search?.faults ?? []);
  }
  meter.emit({ type: "finished", status });
  const { best, tests } = meter;
  return { status, result: restore(best), tests, failureRate: search?.check?.ratesOf(best) };
}
