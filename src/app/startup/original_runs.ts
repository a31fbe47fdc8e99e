import { Refusal } from "../../model/refusal.ts";
import { type Decision, matchTrial } from "../../predicate/decide_failure.ts";
import type { Failure, Trial } from "../../predicate/failure.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { suggestRepeat } from "../../predicate/rules/suggest_repeat.ts";
import { unedited } from "../../source/candidate.ts";
import type { Trials } from "../judge/trials.ts";
import { MAIN_COMMAND, type Plan, referenceCommand } from "./plan.ts";

/** The rate of a flaky failure is measured in this many runs, or fewer if they are slow. */
const SAMPLE = { runs: 20, fewestRuns: 5, milliseconds: 20_000 };

/** The runs of the original at start-up: as many as it takes to tell how often it fails. */
export class OriginalRuns {
  readonly all: Trial[] = [];
  /** How many runs must show the failure: as many as make two verdicts. */
  readonly #needed: number;

  constructor(private readonly plan: Plan, private readonly trials: Trials) {
    this.#needed = 2 * (plan.rules.quorum ?? 1);
  }

  /** Queues the first runs before it returns. */
  begin(): Promise<void> {
    return this.#run(this.#needed);
  }

  /** Adds runs for as long as they may change what `decide` makes of them. */
  async sample(decide: (runs: readonly Trial[]) => Decision): Promise<Decision> {
    const allowed = 2 * (this.plan.rules.repeat ?? 1);
    while (true) {
      const decision = decide(this.all);
      const refused = decision.kind === "refused";
      const missing = this.#needed - (refused ? 0 : this.showing(decision.failure).length);
      const hopeless = refused && decision.refusal.status !== "baseline-failed";
      if (missing <= 0 || this.all.length + missing > allowed || hopeless) return decision;
      await this.#run(missing);
    }
  }

  showing(failure: Failure): Trial[] {
    const matcher = createMatcher(failure);
    return this.all.filter((run) => matchTrial(matcher, run).matches);
  }

  /** The failure of a decision. It is refused if it shows too seldom to be kept. */
  async reproducible(decision: Exclude<Decision, { kind: "refused" }>): Promise<Failure> {
    const { failure } = decision;
    if (decision.kind === "unstable") throw await this.#flaky(failure, decision.refusal.details);
    if (this.showing(failure).length < this.#needed) throw await this.#flaky(failure, []);
    return failure;
  }

  async #run(count: number): Promise<void> {
    const { plan, trials } = this;
    const original = unedited(trials.original);
    const other = referenceCommand(plan.rules);
    const runs = await Promise.all(Array.from({ length: count }, async () => {
      const [observation, reference] = await Promise.all([
        trials.once(original, MAIN_COMMAND),
        other === undefined ? undefined : trials.once(original, other),
      ]);
      return { observation, reference };
    }));
    this.all.push(...runs);
  }

  /** The runs go one at a time, which tells a flaky failure from tests that disturb each other. */
  async #flaky(failure: Failure, details: readonly string[]): Promise<Refusal> {
    const [runsBefore, hitsBefore] = [this.all.length, this.showing(failure).length];
    const deadline = performance.now() + SAMPLE.milliseconds;
    for (let run = 0; run < SAMPLE.runs; run++) {
      if (run >= SAMPLE.fewestRuns && performance.now() > deadline) break;
      await this.#run(1);
    }
    const [runs, hits] = [this.all.length, this.showing(failure).length];
    const { repeat, quorum } = suggestRepeat(hits, runs);
    const steadyAlone = hits - hitsBefore === runs - runsBefore && this.plan.jobs > 1;
    return new Refusal("runs of the original disagree", {
      details: [...details, `the failure showed in ${hits} of ${runs} runs`],
      hint: `add --repeat ${repeat} --quorum ${quorum}` +
        (steadyAlone
          ? "; it was steady when run alone, so if runs share a file or port, add --jobs 1"
          : "; if only the wording varies, say what to keep with --contains"),
      status: "baseline-unstable",
    });
  }
}
