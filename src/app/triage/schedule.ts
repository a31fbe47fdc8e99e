import { join } from "@std/path";
import type { TriageStage } from "../../report/triage/report.ts";
import { bytesIfReadable } from "../../workspace/looking.ts";
import { Stop } from "../run/meter.ts";
import type { Context } from "./context.ts";
import { Examiner } from "./examiner.ts";
import type { Input } from "./inputs.ts";
import { MOST_TRIED, Reducer, type Turn } from "./reducer.ts";
import { bySize, mergeAlike, splitVague } from "./regroup.ts";
import { resultOf } from "./results.ts";
import { Survey } from "./survey.ts";
import { digestOf, type Group, type Member } from "./triage_folder.ts";

/** The tests that a bug gets before every other has had as many. */
const ROUGH_TESTS = 60;
/** A shorter turn would go on the checks at its start. */
const LEAST_TURN = { tests: 15, milliseconds: 200 };
/** A new crash may lead to another, so only so many are followed. */
const MOST_FOUND = 100;

/** The order of a triage's work: run the inputs, a rough result for each bug, then the rest. */
export class Schedule {
  stage: TriageStage = "running";
  readonly survey: Survey;
  readonly #examiner: Examiner;
  readonly #reducer: Reducer;
  readonly #deadline: number;
  readonly #lastTest: number;
  #found = 0;

  /** The time budget began at `began`, on the clock of `performance`. */
  constructor(
    private readonly context: Context,
    inputs: Iterable<Input>,
    began: number,
    private readonly onProgress: (bug?: Group) => void,
  ) {
    const { maxMilliseconds = Infinity, maxTests = Infinity } = context.plan.options;
    this.#deadline = began + maxMilliseconds;
    this.#lastTest = context.meter.tests + maxTests;
    this.#examiner = new Examiner(context);
    this.survey = new Survey(context, this.#examiner, inputs, onProgress);
    this.#reducer = new Reducer(context, this.#examiner, this.survey);
  }

  /** Throws a `Stop` if work is left. `name` is that of some input in the copy. */
  async run(name: string): Promise<void> {
    const { folder } = this.context;
    // What stood in the way may be mended, and new inputs may be steadier.
    for (const group of folder.groups) group.problem = group.isFlaky = undefined;
    try {
      await this.#examiner.begin(name);
      const sample = folder.bugs.map((group) => resultOf(folder, group)).find(Boolean);
      if (sample) await this.survey.admitWorkers(sample.file);
      await this.#surveyForAWhile();
      while (await this.#step()) mergeAlike(this.context);
    } catch (error) {
      if (error instanceof Stop) await this.#begin(this.#unstarted());
      throw error;
    }
  }

  /** Does the most urgent work, if any is left. */
  async #step(): Promise<boolean> {
    const { folder, meter } = this.context;
    await splitVague(this.context, this.#reducer, this.#examiner);
    const unstarted = this.#unstarted();
    const unfinished = folder.bugs.filter((group) =>
      !group.problem && !this.#reducer.isFinished(group)
    );
    const unseen = this.#unseenFinds();
    if (this.survey.isOver && unfinished.length + unseen.length === 0) return false;
    meter.signal.throwIfAborted();
    if (this.#isSpent) throw new Stop("budget-exhausted");
    if (unstarted.length > 0) await this.#begin(unstarted);
    else if (!this.survey.isOver) await this.#surveyForAWhile();
    else if (unseen.length > 0) {
      this.#found += unseen.length;
      await this.context.shared.each(unseen.values(), (input) => this.survey.take(input));
    } else {
      this.stage = "polishing";
      await this.#inTurns(unfinished, Infinity, (one, turn) => this.#reducer.continue(one, turn));
    }
    return true;
  }

  get #left(): { tests: number; milliseconds: number } {
    const tests = this.#lastTest - this.context.meter.tests;
    return { tests, milliseconds: this.#deadline - performance.now() };
  }

  get #isSpent(): boolean {
    return this.#left.tests <= 0 || this.#left.milliseconds <= 0;
  }

  /** Half of what is left of the budget stays for the bugs that this finds. */
  #surveyForAWhile(): Promise<void> {
    const { tests, milliseconds } = this.#left;
    this.stage = "running";
    return this.survey.run(() =>
      !this.context.meter.signal.aborted && this.#left.tests >= tests / 2 &&
      this.#left.milliseconds >= milliseconds / 2
    );
  }

  #unstarted(): Group[] {
    return this.context.folder.bugs.filter((one) => !one.problem && !this.#reducer.isBegun(one));
  }

  /** The smallest members are the most promising: they are quick to run, and have least to lose. */
  async #begin(groups: readonly Group[]): Promise<void> {
    const smallest = new Map<unknown, Member[]>(groups.map(({ id }) => [id, []]));
    for (const [member, verdict] of this.context.folder.members()) {
      const members = smallest.get(verdict);
      if (!members || members.some(({ digest }) => digest === member.digest)) continue;
      smallest.set(verdict, [...members, member].sort(bySize).slice(0, MOST_TRIED));
    }
    this.stage = "rough";
    await this.#inTurns(
      groups,
      ROUGH_TESTS,
      (group, turn) =>
        this.#reducer.begin(
          group,
          group.parent === undefined ? smallest.get(group.id)! : [group.seed!],
          turn,
        ),
    );
  }

  /** Each group gets an even part of the budget. What one leaves goes to those after it. */
  #inTurns(
    groups: readonly Group[],
    mostTests: number,
    work: (group: Group, turn: Turn) => Promise<void>,
  ): Promise<void> {
    const { shared, meter } = this.context;
    let waiting = groups.length;
    let promised = 0;
    return shared.each(groups.values(), async (group) => {
      const { tests, milliseconds } = this.#left;
      const isOver = this.#isSpent || meter.signal.aborted;
      if (isOver && this.#reducer.isBegun(group)) return;
      const least = LEAST_TURN.milliseconds + LEAST_TURN.tests * this.#examiner.meanMilliseconds;
      const share = Math.max(least, milliseconds / Math.ceil(waiting / shared.width));
      const ofTests = Math.max(LEAST_TURN.tests, Math.floor((tests - promised) / waiting--));
      const maxTests = Math.min(mostTests, tests, ofTests);
      const held = Number.isFinite(tests) ? maxTests : 0;
      promised += held;
      const maxMilliseconds = isOver ? 0 : Math.min(milliseconds, share);
      await work(group, { budget: { maxTests, maxMilliseconds }, began: performance.now() });
      promised -= held;
      this.onProgress(group);
    });
  }

  /** The inputs of the other crashes that the reductions have met, if they have not been run. */
  #unseenFinds(): Input[] {
    const { folder } = this.context;
    return folder.bugs.flatMap((group) => {
      const { file, report } = resultOf(folder, group) ?? {};
      return (report?.otherFailures ?? []).flatMap(({ path }) => {
        const bytes = bytesIfReadable(join(folder.path, group.name!, path, file!.path));
        return bytes ? [{ path: file!.path, bytes }] : [];
      });
    }).filter((file) => folder.verdictOn(digestOf(file)) === undefined)
      .slice(0, MOST_FOUND - this.#found).map((file) => folder.keep(file));
  }
}
