import type { Watch } from "../../evaluator/sandbox/sandbox.ts";
import type { Effects, View } from "../../model/confinement.ts";
import type { Observation } from "../../model/observation.ts";
import { decideFailure, matchTrial } from "../../predicate/decide_failure.ts";
import type { Trial } from "../../predicate/failure.ts";
import type { Subject } from "../../predicate/masking/vocabulary.ts";
import { createMatcher } from "../../predicate/matcher.ts";
import { unedited } from "../../source/candidate.ts";
import { succeeded } from "../judge/judgement.ts";
import { MAIN_COMMAND, referenceCommand, requiredCommands } from "../startup/plan.ts";
import { subjectOf } from "../startup/start_up.ts";
import type { StartUpContext } from "../startup/context.ts";

/** A run that waits for a network that it lacks may never end, so it has this long. */
const PATIENCE = { milliseconds: 5000, times: 4 };
/** Two views differ if both are steady in so many runs; if one is flaky, in up to `most`. */
const RUNS = { least: 2, most: 5, sure: 7 };

/** Each command's run on the original. */
export type Runs = readonly Observation[];

interface Conditions {
  /** Without the earlier products that the view allows. */
  readonly fresh?: boolean;
  readonly watch?: Watch;
  /** The runs whose times limit these. Without it they have no limit. */
  readonly timedBy?: readonly Sample[];
}

/** The runs of the original in one view. */
export class Sample {
  readonly runs: Runs[] = [];
  readonly #subject: Subject;

  private constructor(
    private readonly context: StartUpContext,
    readonly view: View,
    private readonly conditions: Conditions,
  ) {
    this.#subject = subjectOf(context.snapshot, context.decoded);
  }

  static async of(
    context: StartUpContext,
    view: View,
    conditions: Conditions = {},
  ): Promise<Sample> {
    const sample = new Sample(context, view, conditions);
    await sample.add();
    return sample;
  }

  /** One command after another, since with the network they might want the same port. */
  async add(): Promise<void> {
    const { plan, trials } = this.context;
    const { fresh, watch = "record", timedBy } = this.conditions;
    const slowest = timedBy &&
      Math.max(...timedBy.flatMap(({ runs }) => runs.flat().map((run) => run.milliseconds)));
    const limit = plan.options.timeoutMilliseconds ??
      PATIENCE.milliseconds + PATIENCE.times * (slowest ?? Infinity);
    const runs: Observation[] = [];
    for (const command of plan.commands.keys()) {
      const options = { view: this.view, fresh, watch };
      runs.push(await trials.once(unedited(trials.original), command, options, limit));
    }
    this.runs.push(runs);
  }

  effects<Key extends "dropped" | "denied" | "originalsRead" | "builds">(
    key: Key,
  ): NonNullable<Effects[Key]>[number][] {
    return [...new Set(this.runs.flat().flatMap(({ effects }) => [...effects?.[key] ?? []]))];
  }

  /** Whether the original fails in the same way in both. A difference costs more runs to confirm. */
  async agreesWith(other: Sample): Promise<boolean> {
    while (true) {
      if (
        this.runs.some((runs) => other.#hasAlike(runs)) ||
        other.runs.some((runs) => this.#hasAlike(runs))
      ) return true;
      const fewer = this.runs.length <= other.runs.length ? this : other;
      const enough = this.#isSteady && other.#isSteady ? RUNS.least : RUNS.most;
      if (fewer.runs.length >= enough) return false;
      await fewer.add();
    }
  }

  /** For where a chance difference would mislead the user. The quicker view gets more runs. */
  async surelyDiffers(other: Sample): Promise<boolean> {
    const [quicker] = [this, other].sort((a, b) => a.#milliseconds - b.#milliseconds);
    while (!await this.agreesWith(other)) {
      if (quicker.runs.length >= RUNS.sure) return true;
      await quicker.add();
    }
    return false;
  }

  get #milliseconds(): number {
    return this.runs[0].reduce((sum, run) => sum + run.milliseconds, 0);
  }

  get #isSteady(): boolean {
    return this.runs.slice(1).every((runs) => this.#alike(runs, this.runs));
  }

  /** Its runs together show which words vary. One by one, they show each failure of a flaky test. */
  #hasAlike(runs: Runs): boolean {
    const groups = [this.runs, ...this.runs.length > 1 ? this.runs.map((one) => [one]) : []];
    return groups.some((group) => this.#alike(runs, group));
  }

  /** Whether `runs` show the commonest failure of a group, or if it has none, end as its first does. */
  #alike(runs: Runs, group: readonly Runs[]): boolean {
    const { rules } = this.context.plan;
    if (requiredCommands(rules).some((at) => succeeded(runs[at]) !== succeeded(group[0][at]))) {
      return false;
    }
    const trialOf = (runs: Runs): Trial => ({
      observation: runs[MAIN_COMMAND],
      reference: runs[referenceCommand(rules) ?? -1],
    });
    const decide = (all: readonly Runs[]) => decideFailure(rules, all.map(trialOf), this.#subject);
    const decision = decide(group);
    if (decision.kind !== "refused") {
      return matchTrial(createMatcher(decision.failure), trialOf(runs)).matches;
    }
    const ending = (runs: Runs) => JSON.stringify(runs[MAIN_COMMAND].outcome);
    return decide([runs]).kind === "refused" && ending(runs) === ending(group[0]);
  }
}
