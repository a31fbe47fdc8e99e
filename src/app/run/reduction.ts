import type { ReductionEvent } from "../../model/event.ts";
import type { Hints } from "../../model/hints.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Status } from "../../model/status.ts";
import type { Failure } from "../../predicate/failure.ts";
import { digest } from "../../search/digest.ts";
import { type HistoryPoint, type Report, REPORT_FORMAT } from "../../report/report.ts";
import type { Environment } from "../../report/run_summary.ts";
import { sampleEvenly } from "../../report/sample.ts";
import { sizeOf } from "../../report/size.ts";
import { argumentListOf, realFiles } from "../../source/argument_list.ts";
import { candidateFiles, unedited } from "../../source/candidate.ts";
import { countHunks } from "../../source/change_list.ts";
import { type FileSet, sameFiles, totalBytes } from "../../source/file_set.ts";
import type { LoadedSnapshot, Surroundings } from "../../workspace/load_snapshot.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { Editors } from "../editors/editors.ts";
import { compilePermits } from "../cause/permits.ts";
import { askEnvironment } from "../filing/environment.ts";
import { evidenceOf } from "../filing/evidence.ts";
import { withKnownWarnings } from "../filing/known_warnings.ts";
import { ShownRuns } from "../filing/shown_runs.ts";
import { Audit, BEHIND_NOTICE, STALE_NOTICE, StaleResult } from "./audit.ts";
import { catchUp, newSearch, restartAt, type Search } from "./catch_up.ts";
import { circumstancesOf } from "./circumstances.ts";
import { confirm } from "../judge/confirm.ts";
import { drive } from "./drive.ts";
import { searchTester } from "./search_tester.ts";
import { anonymize } from "../share/anonymize.ts";
import { writeShare } from "../share/share_folder.ts";
import { resultOfChange } from "../since/as_diff.ts";
import { InPlace, type Originals } from "../store/in_place.ts";
import { Judge } from "../judge/judge.ts";
import { Meter, type MeterOptions, Stop } from "./meter.ts";
import { OtherFailures } from "../store/other_failures.ts";
import { exists } from "../store/output_path.ts";
import type { Plan } from "../startup/plan.ts";
import { lossOf, rescue } from "../store/rescue.ts";
import type { ResultFolder } from "../store/result_folder.ts";
import { failureText, type Hooks, signatureOf, TestBench } from "../judge/test_bench.ts";
import { VERSION } from "../api/version.ts";

const MOST_HISTORY = 4000;
/** A larger result has so many words that testing them would go far past a budget that is used up. */
const MOST_SHARED_EARLY = 16 * 1024;

export interface Setup {
  readonly plan: Plan;
  readonly snapshot: Snapshot;
  readonly folder?: ResultFolder;
  readonly originals?: Originals;
  /** A new run has the user's files. A resumed one has only its folder. */
  readonly fresh?: { readonly loaded: LoadedSnapshot; readonly spent?: MeterOptions["spent"] };
}

export interface Ending {
  readonly report: Report;
  /** The best result. */
  readonly files: FileSet;
  /** Under `--since`, the change that leads to it. */
  readonly diff?: Uint8Array;
  /** The variables that it needs. */
  readonly env?: Readonly<Record<string, string>>;
  /** What went wrong, with every status but `completed`, `budget-exhausted` and `cancelled`. */
  readonly refusal?: Refusal;
  /** Whether the run was refused before it began, and so has no result. */
  readonly abandoned: boolean;
  /** Where the result is, if its folder was lost and another had to be made. */
  readonly rescuedTo?: string;
}

/** One part of a session with a command: start-up checks, search, confirmation and reports. */
export class CommandRun {
  readonly #bench: TestBench;
  #history: readonly HistoryPoint[];
  #failure: Failure | undefined;
  #search: Search | undefined;
  #inPlace: InPlace | undefined;
  #others: OtherFailures | undefined;
  #environment: Environment | undefined;
  #hasShared = false;
  readonly #shown = new ShownRuns();
  readonly #audit: Audit;

  constructor(private setup: Setup, private readonly hooks: Hooks) {
    const { plan, snapshot, folder, fresh } = setup;
    const earlier = folder?.earlierEvents ?? [];
    this.#history = [{ tests: 0, seconds: 0, bytes: totalBytes(snapshot.files) }];
    for (const event of earlier) this.#remember(event);
    this.#failure = folder?.run.failure;
    this.#bench = new TestBench(plan, snapshot, fresh ? snapshot.files : folder!.restoreBest(), {
      ...hooks,
      spent: fresh?.spent ?? earlier.at(-1),
      onEvent: (event, best) => {
        this.#remember(event);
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

  get #surroundings(): Surroundings {
    return this.setup.fresh?.loaded ?? this.setup.folder!.run.surroundings;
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
    if (this.setup.folder?.isLost) return this.#finishElsewhere(this.setup.folder, status, refusal);
    bench.meter.emit({ type: "finished", status });
    return this.#finish(status, refusal);
  }

  async #finishElsewhere(lost: ResultFolder, status: Status, refusal?: Refusal): Promise<Ending> {
    const { meter } = this.#bench;
    // A result that could not be saved may be what revealed the loss.
    if (status === "execution-failed") meter.best = this.#search?.session.best ?? meter.best;
    const folder = this.#search &&
      await rescue(lost, meter.best, this.setup.fresh?.loaded.snapshot);
    const loss = lossOf(lost, folder);
    if (!folder || status === "execution-failed") [status, refusal] = ["execution-failed", loss];
    else meter.notice([loss.message, ...loss.details].join("; "));
    meter.emit({ type: "finished", status });
    this.setup = { ...this.setup, folder };
    try {
      return { ...this.#finish(status, refusal), abandoned: !folder, rescuedTo: folder?.path };
    } finally {
      folder?.close();
    }
  }

  async #begin(): Promise<{ judge: Judge; hints: Hints }> {
    const { plan, snapshot, folder, fresh } = this.setup;
    const bench = this.#bench;
    const { meter } = bench;
    (fresh?.loaded ?? folder!).notices.forEach(meter.notice);
    const baseline = this.#failure ? undefined : await bench.startUp(this.#surroundings);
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
      ...circumstancesOf(plan.options, snapshot, this.#surroundings),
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
      surroundings: this.#surroundings,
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
    const { plan, folder } = this.setup;
    const { meter, trials } = this.#bench;
    if (!plan.options.anonymize || !folder || !this.#failure) return;
    const { saved } = this.#audit;
    const result = { ...trials.snapshotOf(saved), files: trials.filesOf(unedited(saved)) };
    // Like the checks around the search, these tests are counted, but no budget cuts them.
    const unbudgeted = new Meter(saved, { signal: this.hooks.signal });
    try {
      const anonymous = await anonymize(result, plan, this.#failure, { meter: unbudgeted, trials });
      meter.notice(writeShare(folder, plan, anonymous, this.#environment));
      this.#hasShared = true;
    } finally {
      unbudgeted.close();
      meter.tests += unbudgeted.tests;
    }
  }

  #remember(event: ReductionEvent): void {
    if (event.type !== "improved") return;
    const { tests, seconds, bytes, pass } = event;
    const history = this.#history as HistoryPoint[];
    if (history.push({ tests, seconds, bytes, pass }) > MOST_HISTORY) {
      this.#history = sampleEvenly(history, MOST_HISTORY / 2);
    }
  }

  #finish(status: Status, refusal: Refusal | undefined): Ending {
    const { plan, snapshot, folder, fresh } = this.setup;
    const { meter: { best, tests, seconds }, pool, trials } = this.#bench;
    const { session, fromOriginal } = this.#search ?? {};
    const result = trials.snapshotOf(best);
    const { files } = result;
    const evidence = evidenceOf(plan, result, this.#shown.of(best), this.#environment);
    const traced = fromOriginal && session?.best === best && !snapshot.before ? session : undefined;
    const report: Report = {
      format: REPORT_FORMAT,
      version: VERSION,
      status,
      signature: this.#failure ? signatureOf(this.#failure) : "",
      command: plan.options.command,
      reducedCommand: trials.reducible?.reduced(argumentListOf(best)).typed,
      timing: evidence.timing,
      since: plan.options.since === undefined ? undefined : {
        revision: plan.options.since,
        commit: this.#surroundings.commit!,
        folder: this.#surroundings.placeInRepository,
        originalHunks: countHunks(snapshot.files),
        finalHunks: countHunks(files),
      },
      original: sizeOf(snapshot.files),
      final: sizeOf(files),
      tests: { executed: tests, cached: session?.counts.cached ?? 0 },
      seconds,
      passes: session?.passes ?? [],
      passFaults: session?.faults ?? [],
      origins: traced?.origins() ?? [],
      history: this.#history,
      otherFailures: this.#others?.list ?? [],
      workers: plan.workers.length
        ? pool.shares.map(({ name, tests, bytesSent }) => ({ name, tests, bytesSent }))
        : [],
    };
    const abandoned = Boolean(fresh && refusal && !session);
    const shown = snapshot.before
      ? resultOfChange(snapshot.before, files)
      : { files, env: result.env };
    try {
      if (abandoned) folder?.abandon(refusal?.status && report);
      // A resumed run that did not get as far as its search leaves the earlier reports as they are.
      else if (session || fresh) {
        folder?.writeReports({
          ...evidence,
          report,
          original: snapshot.files,
          survivors: traced?.survivors() ?? [],
        });
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!refusal) {
        return {
          report: { ...report, status: "execution-failed" },
          ...shown,
          refusal: error,
          abandoned,
        };
      }
    }
    return { report, ...shown, refusal, abandoned };
  }
}
