import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import type { Failure } from "../../predicate/failure.ts";
import type { Contents, Environment } from "../../report/run_summary.ts";
import { realFiles } from "../../source/argument_list.ts";
import { candidateFiles } from "../../source/candidate.ts";
import { sameFiles, totalBytes } from "../../source/file_set.ts";
import { askEnvironment } from "../filing/environment.ts";
import { withKnownWarnings } from "../filing/known_warnings.ts";
import { ShownRuns } from "../filing/shown_runs.ts";
import { listed } from "../startup/left_out.ts";
import { contentsOf } from "../views/contents.ts";
import { Audit, BEHIND_NOTICE } from "./audit.ts";
import { CommandSearch, type Start } from "./command_search.ts";
import { type Ending, endRun } from "./ending.ts";
import { History } from "./history.ts";
import { resumedStart } from "./resumed_start.ts";
import { type Setup, surroundingsOf } from "./setup.ts";
import { shareResult } from "./share_result.ts";
import { InPlace } from "../store/in_place.ts";
import { Judge } from "../judge/judge.ts";
import { Stop } from "./meter.ts";
import { OtherFailures } from "../store/other_failures.ts";
import { exists } from "../store/output_path.ts";
import { failureText, type Hooks, TestBench } from "../judge/test_bench.ts";

/**
 * A larger result has so many words that testing them would go far past a budget that is used up.
 */
const MOST_SHARED_EARLY = 16 * 1024;

/** One part of a session with a command: start-up checks, search, confirmation and reports. */
export class CommandRun {
  readonly #bench: TestBench;
  readonly #history: History;
  #failure: Failure | undefined;
  #search: CommandSearch | undefined;
  #inPlace: InPlace | undefined;
  #others: OtherFailures | undefined;
  #environment: Environment | undefined;
  #hasShared = false;
  readonly #shown = new ShownRuns();
  readonly #audit: Audit;

  constructor(private readonly setup: Setup, private readonly hooks: Hooks) {
    const { plan, snapshot, folder, fresh } = setup;
    const earlier = folder?.earlierEvents ?? [];
    this.#history = new History(totalBytes(snapshot.files));
    for (const event of earlier) this.#history.note(event);
    this.#failure = folder?.run.failure ?? fresh?.failure;
    this.#bench = new TestBench(plan, snapshot, fresh ? snapshot.files : folder!.restoreBest(), {
      ...hooks,
      view: this.#failure?.view,
      spent: fresh?.spent ?? earlier.at(-1),
      onEvent: (event, best) => {
        this.#history.note(event);
        hooks.onEvent?.(event, best);
        try {
          folder?.log(event);
        } catch {
          // On a full disk the journal stops the run. A notice comes from where nothing may throw.
        }
      },
    });
    this.#audit = new Audit(snapshot, this.#bench.meter.best, (files) => {
      this.setup.folder?.saveBest(files);
      this.#inPlace?.show(realFiles(files));
    });
  }

  async run(): Promise<Ending> {
    const bench = this.#bench;
    let status: Status = "completed";
    let refusal: Refusal | undefined;
    try {
      const start = await this.#begin();
      this.#goInPlace();
      const keeping = { audit: this.#audit, shown: this.#shown, signal: this.hooks.signal };
      this.#search = new CommandSearch(this.setup, bench, start, keeping);
      await this.#search.run().catch(async (error) => {
        if (error instanceof Stop && error.status === "budget-exhausted") {
          if (totalBytes(this.#audit.saved) <= MOST_SHARED_EARLY) await this.#share();
        }
        throw error;
      });
      await this.#share();
    } catch (error) {
      if (error instanceof Refusal) refusal = error;
      else if (!(error instanceof Stop)) throw error;
      status = error.status ?? "execution-failed";
      if (this.#audit.isBehind && error instanceof Stop) bench.meter.notice(BEHIND_NOTICE);
      if (this.setup.plan.options.anonymize && error instanceof Stop && !this.#hasShared) {
        bench.meter.notice("share/ is not written for this result; mbr resume goes on to do that");
      }
    } finally {
      bench.meter.best = this.#audit.saved;
      await bench.close();
    }
    const findings = {
      contents: await this.#contents(status),
      failure: this.#failure,
      search: this.#search?.current,
      check: this.#search?.check,
      shown: this.#shown,
      environment: this.#environment,
      history: this.#history.points,
      otherFailures: this.#others?.list ?? [],
    };
    return endRun({ status, refusal }, findings, this.setup, bench);
  }

  async #begin(): Promise<Start> {
    const { plan, snapshot, folder, fresh } = this.setup;
    const bench = this.#bench;
    const { meter } = bench;
    (fresh?.loaded ?? folder!).notices.forEach(meter.notice);
    const baseline = this.#failure ? undefined : await bench.startUp(surroundingsOf(this.setup));
    const failure = this.#failure ??= withKnownWarnings(baseline!, plan.options);
    if (baseline) folder?.store({ ...folder.run, failure });
    if (bench.trials.keepsBuilds) this.#audit.guardBuilds();
    if (!this.hooks.hidesFailure) meter.notice(failureText(failure));
    baseline?.notices.forEach(meter.notice);

    const judge = new Judge(failure, bench.trials, (observation, candidate, matches) => {
      if (!matches) this.#others?.consider(observation, candidate, bench.trials.reducible);
      this.hooks.onObservation?.(observation, () => candidateFiles(candidate));
    });
    const { observation, hints = {}, isLost } = baseline
      ? { ...baseline, isLost: false }
      : await resumedStart(bench, judge, folder?.run.firstLimit);
    if (!isLost) this.#shown.set(meter.best, { verdict: "interesting", observation });
    if (folder) {
      this.#others = new OtherFailures(folder, observation, meter.notice);
      this.#environment = await askEnvironment(plan, snapshot, bench.pool, meter.signal);
    }
    bench.admitWorkers({ judge: (best, options) => judge.insist(best, options) });
    return { failure, judge, hints, milliseconds: observation.milliseconds, isLost };
  }

  async #contents(status: Status): Promise<Contents | undefined> {
    const { meter } = this.#bench;
    if (!this.setup.folder) return undefined;
    const contents = await contentsOf(meter.best, this.setup, status === "cancelled");
    for (const [path, files] of contents.withheld) {
      const names = listed(files.map((file) => file.path.slice(path.length + 1)));
      meter.notice(`${path} still holds a secret file, which no report shows: ${names}`);
    }
    return contents;
  }

  #goInPlace(): void {
    const { originals, snapshot, folder, fresh } = this.setup;
    const { notice } = this.#bench.meter;
    const best = realFiles(this.#bench.meter.best);
    if (!originals) return;
    if (!originals.roots.some(exists)) {
      return notice("the files of --in-place are gone, so only the result folder is kept current");
    }
    const left = fresh || sameFiles(best, snapshot.files) ? undefined : best;
    this.#inPlace = new InPlace(originals, left, folder?.path, notice, snapshot);
  }

  async #share(): Promise<void> {
    if (!this.#search) return;
    const kept = {
      files: this.#audit.saved,
      // The tests that pass get other names too.
      failure: { ...this.#search.failure, passing: undefined },
      environment: this.#environment,
    };
    await shareResult(kept, this.setup, this.#bench, this.hooks.signal);
    this.#hasShared = true;
  }
}
