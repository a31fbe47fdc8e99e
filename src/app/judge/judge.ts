import { delay } from "@std/async/delay";
import type { Rate } from "../../model/failure_rate.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { differsByChance } from "../../predicate/decide_failure.ts";
import type { Failure, Trial } from "../../predicate/failure.ts";
import {
  againstReference,
  failureHints,
  invalidityHints,
  probeReports,
  rejectionHints,
} from "../../predicate/hints/read_hints.ts";
import { createMatcher, type Matcher, sameStdout } from "../../predicate/matcher.ts";
import { stillPass } from "../../predicate/output/passing_tests.ts";
import { isAboutTime } from "../../predicate/rules/rules.ts";
import { shellCommand } from "../../model/shell.ts";
import { realFiles } from "../../source/argument_list.ts";
import { type Candidate, candidateFiles } from "../../source/candidate.ts";
import { compileCauseChecks } from "../cause/cause_checks.ts";
import { compileLimits } from "../cause/limits.ts";
import { withCellLines } from "../cause/packed_code.ts";
import { isReproducible, leastRate, repeatsFor } from "../flaky/sequential_tests.ts";
import { compileCrashingCall } from "../standalone/crashing_call.ts";
import { MAIN_COMMAND, referenceCommand, requiredCommands } from "../startup/plan.ts";
import { pointingAtTests } from "../test_order/keep_tests.ts";
import { isHit, type Judgement, rejection, succeeded } from "./judgement.ts";
import type { RunOptions, Trials } from "./trials.ts";
import { Pace } from "./pace.ts";
import { compileWitnesses } from "../witness/ask_witness.ts";

const RELAUNCH_MILLISECONDS = 200;

export type Observer = (observation: Observation, candidate: Candidate, matches: boolean) => void;

type Check = (candidate: Candidate, options: RunOptions) => Promise<Judgement>;

/** Decides whether a candidate shows the failure, by all the commands and runs that it takes. */
export class Judge {
  /** How often the original fails, if not always. */
  rate: Rate | undefined;
  readonly #matcher: Matcher;
  readonly #checks: Check[];
  readonly #pace: Pace | undefined;
  readonly #brokenLimit: ReturnType<typeof compileLimits> | undefined;
  readonly #checkCause: ReturnType<typeof compileCauseChecks>;

  /** `observe` sees every run of the main command. */
  constructor(
    private readonly failure: Failure,
    private readonly trials: Trials,
    private readonly observe: Observer = () => {},
  ) {
    this.rate = failure.rate;
    this.#matcher = createMatcher(failure);
    this.#brokenLimit = failure.limits && compileLimits(failure.limits, trials.original);
    this.#checkCause = compileCauseChecks(failure, trials);
    const main: Check = (candidate, options) => this.#compare(candidate, options);
    const required = requiredCommands(failure.rules).map((command): Check => (candidate, options) =>
      this.#require(command, candidate, options)
    );
    // The hints are those of the first check that rejects, so no clock may decide the order.
    this.#checks = isAboutTime(failure.rules) ? [...required, main] : [main, ...required];
    const { crashingCall } = failure;
    if (crashingCall) this.#checks.unshift(compileCrashingCall(crashingCall, trials));
    this.#checks.push(compileWitnesses(failure.witnesses ?? [], trials));
    this.#pace = failure.pace && new Pace(failure.pace, trials);
  }

  /** Whether a candidate can show the failure: a flaky one is run until it does, or would have. */
  async judge(candidate: Candidate, options: RunOptions = {}): Promise<Judgement> {
    const { rules } = this.failure;
    const { quorum = 1 } = rules;
    const repeat = repeatsFor({ rules, rate: this.rate });
    let [hits, misses] = [0, 0];
    while (true) {
      const judgement = await this.once(candidate, options);
      if (isHit(judgement) ? ++hits === quorum : ++misses > repeat - quorum) return judgement;
      // Timeouts cost too much to wait for as often as a rare failure would take.
      if (judgement.verdict === "timeout" && misses > (rules.repeat ?? 1)) return judgement;
    }
  }

  /**
   * The same, where a wrong "no" would cost much: the test may be flaky without being known to be.
   */
  async insist(candidate: Candidate, options: RunOptions = {}): Promise<Judgement> {
    const least = leastRate(this.failure.rules.repeat);
    for (let runs = 1;; runs++) {
      const judgement = await this.once(candidate, options);
      const isRuledOut = isReproducible({ hits: 0, runs }, least) === false;
      if (judgement.verdict !== "uninteresting" || isRuledOut) return judgement;
    }
  }

  /** One test. It ends at the first check that rejects. */
  async once(candidate: Candidate, options: RunOptions = {}): Promise<Judgement> {
    const reason = this.#brokenLimit?.(realFiles(candidateFiles(candidate)));
    if (reason) return { verdict: "uninteresting", reason };
    let shown: Judgement = { verdict: "interesting" };
    for (const check of this.#checks) {
      const judgement = await check(candidate, options);
      if (judgement.verdict !== "interesting") {
        const hints = judgement.hints ?? rejectionHints(judgement.observation!);
        // What a probe has reported holds, even if a later check refuses its text.
        const reports = shown.observation && probeReports(shown.observation, shown.reference);
        return { ...judgement, hints: reports ? { ...hints, ...reports } : hints };
      }
      if (judgement.observation) shown = judgement;
    }
    const judgement = await this.#checkCause(candidate, shown, options);
    if (judgement.verdict !== "interesting") return judgement;
    const files = realFiles(candidate.decoded ?? candidateFiles(candidate));
    const { testOrder } = this.failure;
    const named = failureHints(shown.observation!, this.failure, files, judgement.stack);
    const read = withCellLines(named, shown.observation!, files);
    const hints = testOrder ? pointingAtTests(read, testOrder, files) : read;
    return { ...judgement, hints: againstReference(hints, shown.observation!, shown.reference) };
  }

  async #compare(candidate: Candidate, options: RunOptions): Promise<Judgement> {
    const { rules, passing, margin: searchMargin = 1 } = this.failure;
    const margin = options.budgeted ? searchMargin : 1;
    const stretch = rules.expect?.kind === "timeout" ? margin : options.stretch;
    const observation = await this.#run(MAIN_COMMAND, candidate, { ...options, stretch });
    const match = this.#matcher.match(observation, () => this.trials.filesOf(candidate));
    this.observe(observation, candidate, match.matches);
    if (options.budgeted && !match.matches) this.#pace?.note(observation);
    if (!match.matches) return rejection(observation, match.reason);
    if (await this.#pace?.isSlow(candidate, observation, options)) {
      return {
        verdict: "timeout",
        reason: "it takes far longer than the original",
        observation,
        hints: {},
      };
    }
    if (passing && !stillPass(passing, observation)) {
      return rejection(observation, "it breaks a test that passes before and after the change");
    }
    this.trials.learn(MAIN_COMMAND, observation);
    const other = referenceCommand(rules);
    if (other === undefined) return { verdict: "interesting", observation };
    const reference = await this.#run(other, candidate, options);
    const difference = this.#matcher.differs(observation, reference, margin);
    if (!difference.matches) return rejection(reference, difference.reason);
    this.trials.learn(other, reference);
    if (await this.#isChance(candidate, { observation, reference }, other, options)) {
      return rejection(observation, "each command prints something else on every run");
    }
    return { verdict: "interesting", observation, reference };
  }

  /** The shortest way to make two commands differ is to print an address, as `print({})` does. */
  async #isChance(
    candidate: Candidate,
    first: Trial,
    other: number,
    options: RunOptions,
  ): Promise<boolean> {
    const { differsFrom, repeat = 1 } = this.failure.rules;
    if (!differsFrom || repeat > 1) return false;
    const observation = await this.#run(MAIN_COMMAND, candidate, options);
    if (sameStdout(first.observation, observation)) return false;
    const reference = await this.#run(other, candidate, options);
    return differsByChance([first, { observation, reference }]);
  }

  async #require(command: number, candidate: Candidate, options: RunOptions): Promise<Judgement> {
    const observation = await this.#run(command, candidate, options);
    if (succeeded(observation)) {
      this.trials.learn(command, observation);
      return { verdict: "interesting" };
    }
    const line = shellCommand(this.failure.rules.require![command - 1]);
    const reason = `${line} ended with ${describeEnding(observation.outcome)}`;
    return { ...rejection(observation, reason), hints: invalidityHints(observation) };
  }

  /** A launch that fails says nothing of the candidate, so it must not become a rejection. */
  async #run(command: number, candidate: Candidate, options: RunOptions): Promise<Observation> {
    for (let again = false;; again = true) {
      const observation = await this.trials.run(candidate, command, options);
      // On a worker that is being checked, it is just what that worker saw.
      if (observation.outcome.kind !== "launch-failed" || options.runner) return observation;
      if (again) {
        throw new Refusal(`the command cannot start any more: ${observation.outcome.reason}`, {
          hint: "put the program back where it was",
          status: "execution-failed",
        });
      }
      await delay(RELAUNCH_MILLISECONDS);
    }
  }
}
