import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Failure } from "../../predicate/failure.ts";
import { passingInBoth, stillPass } from "../../predicate/output/passing_tests.ts";
import { describeCulprit } from "../../report/culprit.ts";
import { counted, formatChange } from "../../report/quantities.ts";
import { unedited } from "../../source/candidate.ts";
import { countHunks } from "../../source/change_list.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { withKnownWarnings } from "../filing/known_warnings.ts";
import { inCopy, patientLimit } from "../judge/in_copy.ts";
import { Judge } from "../judge/judge.ts";
import { isHit, type Judgement, succeeded } from "../judge/judgement.ts";
import { type Hooks, TestBench } from "../judge/test_bench.ts";
import { type Meter, Stop } from "../run/meter.ts";
import type { Baseline } from "../startup/context.ts";
import type { Plan } from "../startup/plan.ts";
import type { Settled } from "../startup/settle_ignored.ts";
import { bisect, type Bounds, type Standing } from "./bisect.ts";
import { type Checkout, type Version, WORKING_TREE } from "./checkout.ts";
import type { Commit } from "./repository.ts";

/** Stands for the working tree among the hashes of commits. */
const UNCOMMITTED = "uncommitted";
/** By this exit code a script says that it cannot tell, as under `git bisect run`. */
const CANNOT_TEST = 125;

/**
 * Bisects the commits since the revision, and narrows the change to the one at fault. It gives the
 * failure of the working tree too, if it has come to know it: that is the one to keep.
 */
export async function findCulprit(
  settled: Settled,
  checkout: Checkout,
  hooks: Hooks,
): Promise<Settled & { failure?: Failure }> {
  const { plan, loaded } = settled;
  const commits = await checkout.repository.commitsSince(loaded.commit!);
  if (commits.length === 0) return settled;
  const bench = new TestBench(plan, loaded.snapshot, loaded.snapshot.files, {
    ...hooks,
    spent: settled.spent,
    keepCopies: false,
  });
  let found: { loaded: LoadedSnapshot; failure?: Failure } = { loaded };
  try {
    const baseline = await bench.startUp(loaded);
    await bench.pool.close();
    const failure = withKnownWarnings(baseline, plan.options);
    found = { loaded: { ...loaded, notices: [...loaded.notices, ...baseline.notices] }, failure };
    bench.meter.notice(`bisecting ${counted(commits.length, "commit")}`);
    const history = new History(
      commits,
      checkout,
      found.loaded,
      { ...baseline, failure },
      plan,
      bench.meter,
    );
    found = await history.narrowed();
  } catch (error) {
    // The run that follows is refused or stops too, and says so.
    if (!(error instanceof Stop || error instanceof Refusal && error.status)) throw error;
  } finally {
    await bench.close();
  }
  const { tests, seconds } = bench.meter;
  const maxTests = (plan.options.maxTests ?? Infinity) - (tests - (settled.spent?.tests ?? 0));
  const left = { ...plan, options: { ...plan.options, maxTests } };
  return { ...found, plan: left, spent: { tests, seconds } };
}

/** Tests commits for the failure of the working tree. */
class History {
  readonly #versions = new Map([[UNCOMMITTED, WORKING_TREE]]);
  readonly #judgements = new Map<string, Judgement | undefined>();
  /** As under `git bisect`, these stay: the script that shows the failure is often among them. */
  #untracked = new Set<string>();

  constructor(
    private readonly commits: readonly Commit[],
    private readonly checkout: Checkout,
    private readonly loaded: LoadedSnapshot,
    private readonly baseline: Baseline,
    private readonly plan: Plan,
    private readonly meter: Meter,
  ) {}

  async narrowed(): Promise<{ loaded: LoadedSnapshot; failure: Failure }> {
    const { loaded, checkout, baseline: { failure } } = this;
    const notices = [...loaded.notices];
    const bounds = await this.#bounds();
    const snapshot = bounds && checkout.withChange(
      loaded.snapshot,
      // Untracked files are a part of the uncommitted work.
      bounds.bad === UNCOMMITTED
        ? await checkout.versionOf(await checkout.repository.tree(bounds.good))
        : await this.#version(bounds.good),
      await this.#version(bounds.bad),
    );
    if (!bounds || !snapshot?.files.length) {
      notices.push("bisection found no commit that passes, so the whole change is reduced");
      return { loaded: { ...loaded, notices }, failure };
    }
    const { hash: commit, subject } = this.commits.find(({ hash }) => hash === bounds.bad) ?? {};
    const culprit = { commit, subject, suspects: bounds.suspects };
    const size = formatChange(countHunks(snapshot.files), snapshot.files.length);
    notices.push(`the fault is in ${describeCulprit(culprit)}, with ${size}`);
    const passing = passingInBoth(this.#runOf(bounds.good), this.#runOf(bounds.bad));
    return {
      loaded: { ...loaded, snapshot, notices, commit: bounds.good, culprit },
      failure: { ...failure, passing },
    };
  }

  async #bounds(): Promise<Bounds | undefined> {
    const { checkout, commits } = this;
    const head = commits[0].hash;
    const trees = await Promise.all(
      [head, this.loaded.commit!].map((hash) => checkout.repository.tree(hash)),
    );
    this.#untracked = checkout.untracked(trees);
    // Uncommitted work is the likeliest place, and one test tells.
    const standing = await this.#test(head);
    if (standing === "good") return { good: head, bad: UNCOMMITTED, suspects: 1 };
    const working = standing === "bad" ? [] : [{ hash: UNCOMMITTED, parents: [head], subject: "" }];
    return await bisect([...working, ...commits], (hash) => this.#test(hash));
  }

  async #test(hash: string): Promise<Standing> {
    if (!this.#judgements.has(hash)) this.#judgements.set(hash, await this.#judge(hash));
    const judgement = this.#judgements.get(hash);
    if (judgement && isHit(judgement)) return "bad";
    const run = judgement?.observation;
    if (run?.outcome.kind !== "exit" || run.outcome.code === CANNOT_TEST) return "unclear";
    // Where the failure is an exit code of 0, as with a script, any other code is a pass.
    const passes = succeeded(run) || succeeded(this.baseline.observation);
    return passes || this.#endsLikeRevision(run) ? "good" : "unclear";
  }

  /** A suite may have failing tests at the revision too. A commit is as good if no more fail. */
  #endsLikeRevision(run: Observation): boolean {
    const { ofRevision } = this.baseline;
    const passing = ofRevision && passingInBoth(ofRevision, ofRevision);
    return passing !== undefined && stillPass(passing, run);
  }

  async #judge(hash: string): Promise<Judgement | undefined> {
    const { plan, meter, baseline: { failure, observation } } = this;
    const version = await this.#version(hash);
    if (version.files.size === 0) return { verdict: "interesting", observation };
    if (meter.outOfTests) throw new Stop("budget-exhausted");
    const snapshot = this.checkout.withChange(this.loaded.snapshot, version, version);
    const limit = patientLimit(plan, observation.milliseconds);
    return await inCopy(snapshot, { plan, meter, limit, view: failure.view }, (trials) =>
      // Other commits have other tests, and what was built from one would mislead on another.
      new Judge({ ...failure, passing: undefined }, trials)
        .judge(unedited(snapshot.files), { fresh: trials.keepsBuilds }));
  }

  async #version(hash: string): Promise<Version> {
    const { checkout } = this;
    const version = this.#versions.get(hash) ??
      await checkout.versionOf(await checkout.repository.tree(hash), this.#untracked);
    this.#versions.set(hash, version);
    return version;
  }

  #runOf(hash: string): Observation {
    return this.#judgements.get(hash)?.observation ?? this.baseline.observation;
  }
}
