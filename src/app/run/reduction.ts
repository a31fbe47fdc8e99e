import type { Hints } from "../../model/hints.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import type { Failure } from "../../predicate/failure.ts";
import { digest } from "../../search/digest.ts";
import type { Environment } from "../../report/run_summary.ts";
import { realFiles } from "../../source/argument_list.ts";
import { candidateFiles, unedited } from "../../source/candidate.ts";
import { type FileSet, sameFiles, totalBytes } from "../../source/file_set.ts";
import { Editors } from "../editors/editors.ts";
import { compilePermits } from "../cause/permits.ts";
import { askEnvironment } from "../filing/environment.ts";
import { withKnownWarnings } from "../filing/known_warnings.ts";
import { ShownRuns } from "../filing/shown_runs.ts";
import { Audit, BEHIND_NOTICE, STALE_NOTICE, StaleResult } from "./audit.ts";
import { catchUp, newSearch, restartAt, type Search } from "./catch_up.ts";
import { circumstancesOf } from "./circumstances.ts";
import { confirm } from "../judge/confirm.ts";
import { drive } from "./drive.ts";
import { type Ending, endRun } from "./ending.ts";
import { History } from "./history.ts";
import { type Setup, surroundingsOf } from "./setup.ts";
import { shareResult } from "./share_result.ts";
import { searchTester } from "./search_tester.ts";
import { InPlace } from "../store/in_place.ts";
import { Judge } from "../judge/judge.ts";
import { Stop } from "./meter.ts";
import { OtherFailures } from "../store/other_failures.ts";
import { exists } from "../store/output_path.ts";
import { failureText, type Hooks, TestBench } from "../judge/test_bench.ts";

/** A larger result has so many words that testing them would go far past a budget that is used up. */
const MOST_SHARED_EARLY = 16 * 1024;

/** One part of a session with a command: start-up checks, search, confirmation and reports. */
export class CommandRun {
  readonly #bench: TestBench;
  readonly #history: History;
  #failure: Failure | undefined;
  #search: Search | undefined;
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
    this.#failure = folder?.run.failure;
    this.#bench = new TestBench(plan, snapshot, fresh ? snapshot.files : folder!.restoreBest(), {
      ...hooks,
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
      const { judge, hints } = await this.#begin();
      await this.#reduce(judge, hints).catch(async (error) => {
        if (error instanceof Stop && error.status === "budget-exhausted") {
          await this.#show(judge);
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
      failure: this.#failure,
      search: this.#search,
      shown: this.#shown,
      environment: this.#environment,
      history: this.#history.points,
      otherFailures: this.#others?.list ?? [],
    };
    return endRun({ status, refusal }, findings, this.setup, bench);
  }

  async #begin(): Promise<{ judge: Judge; hints: Hints }> {
    const { plan, snapshot, folder, fresh } = this.setup;
    const bench = this.#bench;
    const { meter } = bench;
    (fresh?.loaded ?? folder!).notices.forEach(meter.notice);
    const baseline = this.#failure ? undefined : await bench.startUp(surroundingsOf(this.setup));
    const failure = this.#failure ??= withKnownWarnings(baseline!, plan.options);
    if (baseline) folder?.store({ ...folder.run, failure });
    if (!this.hooks.hidesFailure) meter.notice(failureText(failure));
    baseline?.notices.forEach(meter.notice);

    const judge = new Judge(failure, bench.trials, (observation, candidate, matches) => {
      if (!matches) this.#others?.consider(observation, candidate, bench.trials.reducible);
      this.hooks.onObservation?.(observation, () => candidateFiles(candidate));
    });
    const { observation, hints = {} } = baseline ??
      await bench.recheck(judge, "resume with the tools and environment that the run began with");
    this.#shown.set(meter.best, { verdict: "interesting", observation });
    if (folder) {
      this.#others = new OtherFailures(folder, observation, meter.notice);
      this.#environment = await askEnvironment(plan, snapshot, bench.pool, meter.signal);
    }
    bench.admitWorkers(judge);
    return { judge, hints };
  }

  async #reduce(judge: Judge, hints: Hints): Promise<void> {
    const { plan, snapshot, folder, fresh } = this.setup;
    const { meter, pool } = this.#bench;
    this.#goInPlace();
    const givens = {
      ...circumstancesOf(plan.options, snapshot, surroundingsOf(this.setup)),
      argumentList: this.#bench.trials.reducible?.list,
      permits: this.#failure?.limits && compilePermits(this.#failure.limits),
    };
    this.#search = fresh
      ? newSearch(snapshot.files, plan.options, {
        ...givens,
        hints: folder?.journal.startHints(hints) ?? hints,
      })
      : await catchUp(folder!, meter, { ...givens, hints });
    if (!fresh) this.#keep(this.#search.session.best);
    meter.emit({
      type: "started",
      originalBytes: totalBytes(snapshot.files),
      originalFiles: snapshot.files.length,
      jobs: Math.max(plan.jobs, pool.capacity),
    });
    try {
      await this.#searchAndConfirm(this.#search, judge);
    } catch (error) {
      const mayBeStale = error instanceof StaleResult ||
        error instanceof Refusal && error.status === "final-failed";
      if (!mayBeStale || !this.#audit.distrust()) throw error;
      meter.notice(STALE_NOTICE);
      const sound = meter.best = this.#audit.saved;
      const { hints = {} } = await judge.judge(unedited(sound), { fresh: true });
      this.#search = restartAt(sound, { snapshot, folder }, plan.options, { ...givens, hints });
      await this.#searchAndConfirm(this.#search, judge);
    }
  }

  async #searchAndConfirm({ session, bests }: Search, judge: Judge): Promise<void> {
    const journal = this.setup.folder?.journal;
    const audited = this.#audit.watching(judge);
    const editors = new Editors({
      ...this.setup,
      trials: this.#bench.trials,
      surroundings: surroundingsOf(this.setup),
      failure: this.#failure!,
      judge,
      notice: this.#bench.meter.notice,
    });
    const tester = searchTester(this.#bench, {
      judge: audited,
      journal,
      shown: this.#shown,
      editors,
    });
    await drive(session, tester, this.#bench.meter, {
      best: (files) => {
        bests.add(files);
        this.#shown.promote(digest(unedited(files)), files);
        this.#keep(files);
      },
      checkpoint: journal && ((checkpoint) => journal.saveCheckpoint(checkpoint)),
    }).finally(() => editors.close());
    this.#bench.meter.emit({ type: "confirming" });
    const { files, run, refusal } = await confirm(bests.newestFirst(), judge);
    this.#shown.set(files, run);
    this.#audit.accept(files);
    if (!refusal) return;
    // The old journal would lead `resume` to the same bad result.
    this.setup.folder?.restartJournal(files);
    throw refusal;
  }

  /** The verdict on the best may have come from the journal, which has no output for the report. */
  async #show(judge: Judge): Promise<void> {
    const signal = this.hooks.signal ?? new AbortController().signal;
    await this.#audit.check(judge, { signal }).catch(() => {});
    const best = this.#audit.saved;
    if (!this.setup.folder || this.#shown.of(best)) return;
    const run = judge.judge(unedited(best), { signal, fresh: true });
    this.#shown.set(best, await run.catch(() => undefined));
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
    this.#inPlace = new InPlace(originals, left, folder?.path, notice);
  }

  #keep(files: FileSet): void {
    // Saved first, so that on a full disk the summary tells of what is really there.
    this.#audit.offer(files);
    this.#bench.meter.best = files;
  }

  async #share(): Promise<void> {
    if (!this.#failure) return;
    const kept = {
      files: this.#audit.saved,
      failure: this.#failure,
      environment: this.#environment,
    };
    await shareResult(kept, this.setup, this.#bench, this.hooks.signal);
    this.#hasShared = true;
  }
}
