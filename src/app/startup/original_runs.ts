import { describeRate, type Rate } from "../../model/failure_rate.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Decision, matchTrial } from "../../predicate/decide_failure.ts";
import type { Failure, Trial } from "../../predicate/failure.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { infersSignature } from "../../predicate/rules/rules.ts";
import { unedited } from "../../source/candidate.ts";
import { explainScript } from "../explain/explain_script.ts";
import { flakyNotice } from "../flaky/self_check.ts";
import { isReproducible, leastRate, runsToRuleOut } from "../flaky/sequential_tests.ts";
import { succeeded } from "../judge/judgement.ts";
import { after } from "../run/waiting.ts";
import { MAIN_COMMAND, referenceCommand } from "./plan.ts";
import type { StartUpContext } from "./context.ts";

/** An original that has not failed yet is tried for this long at most, and says so sooner. */
const RETRIES = { milliseconds: 120_000, noticeMilliseconds: 3000 };
/** Runs may disturb each other if the failure is steady in so many that go one at a time. */
const RUNS_ALONE = 12;
/** They do if, of so many pairs of runs, at least `misses` runs miss it. */
const PAIRS = { count: 6, misses: 4 };
/** A shell's exit codes for a program that it cannot start. */
const CANNOT_RUN = [126, 127];

type Decide = (runs: readonly Trial[]) => Decision;
type Found = Exclude<Decision, { kind: "refused" }>;

/** The runs of the original at start-up: as many as it takes to tell how often it fails. */
export class OriginalRuns {
  readonly all: Trial[] = [];
  /** How many runs began together. Later ones go one at a time. */
  readonly #first: number;

  constructor(private readonly context: StartUpContext) {
    this.#first = 2 * (context.plan.rules.quorum ?? 1);
  }

  /** Queues the first runs before it returns. */
  async begin(): Promise<void> {
    this.all.push(...await this.#run(this.#first));
  }

  /**
   * What `decide` makes of the original. Unless the first runs agree on a failure, it adds runs
   * until one failure is known to show often enough, or too seldom. `clearJobs` is called before it
   * does.
   */
  async sample(decide: Decide, clearJobs: () => void = () => {}): Promise<Decision> {
    let decision = decide(this.all);
    if (decision.kind === "keep" && !this.#isRepeated) return decision;
    if (decision.kind === "refused" && !this.#mayBeChance(decision.refusal)) return decision;
    clearJobs();
    if (decision.kind === "refused") decision = await this.#retry(decision, decide);
    if (decision.kind === "refused") {
      return { ...decision, refusal: await this.#explained(decision.refusal, decide) };
    }

    const { failure } = await this.#measure(decision, decide);
    const rate = this.#rateOf(failure);
    const refusal = isReproducible(rate, this.#leastRate)
      ? await this.#interference(failure)
      : this.#tooRare(rate, decide(this.all));
    if (refusal) return { kind: "unstable", failure, refusal };
    const kept = decide(this.showing(failure));
    if (kept.kind !== "keep") return kept;
    return { ...kept, notices: [...kept.notices, ...this.#notices(kept.failure)] };
  }

  showing(failure: Failure): Trial[] {
    const matcher = createMatcher(failure);
    return this.all.filter((run) => matchTrial(matcher, run).matches);
  }

  /** The failure of a decision, with its rate if it is flaky. It throws if that is too low. */
  reproducible(decision: Found): Failure {
    if (decision.kind === "unstable") throw decision.refusal;
    const { failure } = decision;
    const rate = this.#rateOf(failure);
    return rate.hits < rate.runs || this.#isRepeated ? { ...failure, rate } : failure;
  }

  get #isRepeated(): boolean {
    return (this.context.plan.rules.repeat ?? 1) > 1;
  }

  get #leastRate(): number {
    return leastRate(this.context.plan.rules.repeat);
  }

  #rateOf(failure: Failure, runs = this.all): Rate {
    const matcher = createMatcher(failure);
    const hits = runs.filter((run) => matchTrial(matcher, run).matches).length;
    return { hits, runs: runs.length };
  }

  /** A limit that every run has passed will be passed again, and a missing program stays missing. */
  #mayBeChance({ status }: Refusal): boolean {
    const ended = ({ observation, reference = observation }: Trial) =>
      [observation, reference].every(({ outcome }) =>
        outcome.kind === "signal" || outcome.kind === "exit" && !CANNOT_RUN.includes(outcome.code)
      );
    return status === "baseline-failed" && (this.#isRepeated || this.all.some(ended));
  }

  /** Runs an original that has not failed, until it does or a flaky failure would have shown. */
  async #retry(refused: Decision & { kind: "refused" }, decide: Decide): Promise<Decision> {
    const deadline = this.#isRepeated ? Infinity : performance.now() + RETRIES.milliseconds;
    const clearNotice = after(RETRIES.noticeMilliseconds, () =>
      this.context.meter.notice(
        `${refused.refusal.message}; it is run some more times, in case the failure comes and goes`,
      ));
    try {
      while (isReproducible({ hits: 0, runs: this.all.length }, this.#leastRate) === undefined) {
        if (performance.now() > deadline) break;
        const runs = await this.#run(1);
        this.all.push(...runs);
        if (decide(runs).kind !== "refused") return decide(this.all);
      }
      return refused;
    } finally {
      clearNotice();
    }
  }

  #explained(refusal: Refusal, decide: Decide): Promise<Refusal> | Refusal {
    const [{ observation, reference }] = this.all;
    if (reference) return refusal;
    const { expect } = this.context.plan.rules;
    const mustSucceed = expect?.kind === "exit" && expect.code === 0 && !succeeded(observation);
    const passes = (observation: Observation) => decide([{ observation }]).kind === "keep";
    return explainScript(
      refusal,
      { command: MAIN_COMMAND, observation, mustSucceed, passes },
      this.context,
    );
  }

  /** Adds runs until the rate of the commonest failure is settled. */
  async #measure(found: Found, decide: Decide): Promise<Found> {
    while (true) {
      let { hits, runs } = this.#rateOf(found.failure);
      const before = runs;
      const isSettled = () => {
        const holds = isReproducible({ hits, runs }, this.#leastRate);
        return holds === false || holds && runs >= this.#first + RUNS_ALONE;
      };
      while (!isSettled()) {
        const added = await this.#run(1);
        this.all.push(...added);
        hits += this.#rateOf(found.failure, added).hits;
        runs++;
      }
      if (runs === before) return found;
      const again = decide(this.all);
      if (again.kind !== "refused") found = again;
    }
  }

  #tooRare(rate: Rate, decision: Decision): Refusal {
    const { rules } = this.context.plan;
    const repeat = Math.max(runsToRuleOut(rate, 0.001), 2 * (rules.repeat ?? 1));
    return new Refusal("the original shows the failure too seldom", {
      details: [
        ...decision.kind === "unstable" ? decision.refusal.details : [],
        `it showed in ${describeRate(rate)}`,
      ],
      hint: (this.#isRepeated ? `raise --repeat to ${repeat}` : `add --repeat ${repeat}`) +
        (infersSignature(rules)
          ? "; if only the wording varies, say what to keep with --contains"
          : ""),
      status: "baseline-unstable",
    });
  }

  /** Tests that disturb each other may also fail for each other, which no repeating would mend. */
  async #interference(failure: Failure): Promise<Refusal | undefined> {
    const alone = this.#rateOf(failure, this.all.slice(this.#first));
    const first = this.#rateOf(failure, this.all.slice(0, this.#first));
    if (this.context.plan.jobs < 2 || alone.hits < alone.runs || first.hits === first.runs) return;
    const pairs: Trial[] = [];
    while (pairs.length < 2 * PAIRS.count) pairs.push(...await this.#run(2));
    const together = this.#rateOf(failure, pairs);
    if (together.runs - together.hits < PAIRS.misses) return;
    return new Refusal("runs of the original disturb each other", {
      details: [
        `one at a time, the failure showed in ${describeRate(alone)}`,
        `two at a time, in ${describeRate(together)}`,
      ],
      hint: "they may share a file or a port; run one at a time, with --jobs 1",
      status: "baseline-unstable",
    });
  }

  #notices(failure: Failure): string[] {
    const showing = new Set(this.showing(failure));
    const others = this.all.filter((run) => !showing.has(run));
    if (others.length === 0) return [];
    const endings = new Set(others.map(({ observation }) => describeEnding(observation.outcome)));
    return [
      `${flakyNotice(this.#rateOf(failure))}; the other runs end with ${[...endings].join(" or ")}`,
    ];
  }

  #run(count: number): Promise<Trial[]> {
    const { plan, trials } = this.context;
    const original = unedited(trials.original);
    const other = referenceCommand(plan.rules);
    return Promise.all(Array.from({ length: count }, async () => {
      const [observation, reference] = await Promise.all([
        trials.once(original, MAIN_COMMAND),
        other === undefined ? undefined : trials.once(original, other),
      ]);
      return { observation, reference };
    }));
  }
}
