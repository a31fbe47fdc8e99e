import type { MemoryAllowance } from "../../evaluator/memory_watch.ts";
import type { Observation } from "../../model/observation.ts";
import { formatBytes } from "../../report/quantities.ts";

/** Only the first runs teach, or each candidate near the limit would raise it. */
const TEACHING_RUNS = 2;

/** What each command may hold: the user's limit, or one that follows the original's peak. */
export class MemoryLimits {
  readonly #peaks = new Map<number, number[]>();
  #told = false;

  constructor(
    private readonly limit: number | undefined,
    private readonly notice: (message: string) => void,
  ) {}

  allowance(command: number): MemoryAllowance {
    const peaks = this.#peaks.get(command);
    return { limit: this.limit, usual: peaks && Math.max(...peaks) };
  }

  learn(command: number, peakBytes: number | undefined): void {
    const peaks = this.#peaks.get(command) ?? [];
    if (peakBytes === undefined || peaks.length === TEACHING_RUNS) return;
    this.#peaks.set(command, [...peaks, peakBytes]);
  }

  /** Tells of the first candidate that passes the limit. An original that does is refused. */
  noticed(command: number, observation: Observation): Observation {
    const { outcome } = observation;
    if (outcome.kind === "out-of-memory" && this.#peaks.has(command) && !this.#told) {
      this.#told = true;
      this.notice(
        `a test held more than ${formatBytes(outcome.limit)} and was ended; ` +
          "such candidates are rejected (--memory-limit sets the limit)",
      );
    }
    return observation;
  }
}
