import { NO_RUNS } from "../../model/failure_rate.ts";
import type { Hints } from "../../model/hints.ts";
import type { SearchOptions } from "../../model/search_options.ts";
import type { Failure } from "../../predicate/failure.ts";
import { isAboutTime } from "../../predicate/rules/rules.ts";
import { digest } from "../../search/digest.ts";
import { type Givens, Session } from "../../search/session.ts";
import { unedited } from "../../source/candidate.ts";
import { type FileSet, sameFiles, totalBytes } from "../../source/file_set.ts";
import { causePasses, isSliced } from "../cause/cause_passes.ts";
import { compilePermits } from "../cause/permits.ts";
import { HintFilter, withoutSecrets } from "../secrets/hint_filter.ts";
import { Editors } from "../editors/editors.ts";
import type { ShownRuns } from "../filing/shown_runs.ts";
import { type Recovery, SelfCheck } from "../flaky/self_check.ts";
import type { Judge } from "../judge/judge.ts";
import type { TestBench } from "../judge/test_bench.ts";
import { PauseBeforePolishing } from "../standalone/pause_before_polishing.ts";
import { includesHeaders, reduceSystemHeaders } from "../standalone/system_headers.ts";
import { tallied } from "../views/stage.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import { ConfinedPrograms, openerFor, projectOf } from "../views/programs.ts";
import { Stages } from "../views/stages.ts";
import { type Audit, STALE_NOTICE } from "./audit.ts";
import { catchUp, newSearch, restartAt, type Search } from "./catch_up.ts";
import { checkedSearch, type Course } from "./checked_search.ts";
import { circumstancesOf } from "./circumstances.ts";
import { EarlierBests } from "./earlier_bests.ts";
import type { Stop } from "./meter.ts";
import { searchTester } from "./search_tester.ts";
import { type Setup, surroundingsOf } from "./setup.ts";
import { filesWith } from "../dependency/direct_call.ts";
import { isHit } from "../judge/judgement.ts";

const CONFIRMATIONS = 3;
/** How long the check at a stop may take, in milliseconds and in runs of the command. */
const GRACE = { signal: 2000, outOfTime: 3000, outOfTests: 30_000, runs: 5 };

/** What the start of a run has found. */
export interface Start {
  readonly failure: Failure;
  readonly judge: Judge;
  readonly hints: Hints;
  /** How long its run of the command took. */
  readonly milliseconds: number;
  /** Whether the saved best of a resumed run has missed the failure. */
  readonly isLost: boolean;
}

interface Keeping {
  readonly audit: Audit;
  readonly shown: ShownRuns;
  readonly signal?: AbortSignal;
}

/** The search of a run with a command, which keeps its journal and best result on disk. */
export class CommandSearch implements Course {
  /** There is none until a resumed run has caught up. */
  current: Search | undefined;
  readonly check: SelfCheck;
  readonly #givens: Givens;
  readonly #programs: ConfinedPrograms;
  readonly #stages: Stages;
  readonly #pause: PauseBeforePolishing;
  /** The time limit that suits the original. It shrinks as the files do. */
  readonly #firstLimit: number;

  constructor(
    private readonly setup: Setup,
    private readonly bench: TestBench,
    private readonly start: Start,
    private readonly keeping: Keeping,
  ) {
    const { plan: { options, rules }, snapshot, folder } = setup;
    const { failure, judge } = start;
    const { trials, pool } = bench;
    this.#programs = new ConfinedPrograms(projectOf(setup), bench.meter.signal);
    this.#stages = new Stages({
      original: snapshot.files,
      options,
      meter: bench.meter,
      opener: openerFor(projectOf(setup), this.#programs),
      hasEditors: setup.plan.editors.length > 0,
      sliced: isSliced(failure, snapshot.files) ? failure.limits?.packed : undefined,
      witnessed: failure.witnesses?.flatMap(({ decoded }) => decoded ?? []),
      session: () => this.current!.session,
      begin: (...stage) => this.#beginStage(...stage),
      save: (stage) => folder?.saveStage(stage),
    });
    // Editors see a result only at its fixpoint.
    const mayPause = !!options.standalone && setup.plan.editors.length === 0;
    this.#pause = new PauseBeforePolishing(
      this.#stages,
      ({ best }) => mayPause && includesHeaders(best, trials),
    );
    this.#givens = {
      watch: this.#pause,
      ...circumstancesOf(options, snapshot, surroundingsOf(setup), failure),
      argumentList: trials.reducible?.list,
      permits: failure.limits && compilePermits(failure.limits),
    };
    this.#firstLimit = folder?.run.firstLimit ?? trials.limit(MAIN_COMMAND);
    const repeats = failure.rate || (rules.repeat ?? 1) > 1;
    this.check = new SelfCheck({
      original: snapshot.files,
      rules,
      trust: folder?.run.trust ?? {
        level: repeats ? "flaky" : "steady",
        original: failure.rate ?? (repeats ? NO_RUNS : { hits: 2, runs: 2 }),
      },
      confirmations: CONFIRMATIONS,
      // A check may go back to larger files, which take longer than the latest have.
      once: (candidate, options) => {
        const stretch = options.budgeted ? 1 : this.#firstLimit / trials.limit(MAIN_COMMAND);
        return judge.once(candidate, { ...options, stretch: Math.max(1, stretch || 1) });
      },
      best: () => this.bests.newest,
      width: () => pool.capacity,
      seen: (files, run) => {
        if (files !== this.bests.newest) return;
        keeping.shown.set(files, run);
        folder?.saveSeen(files);
        this.#saveTrust();
      },
    });
  }

  /** The failure, with its rate if it has turned out to be flaky. */
  get failure(): Failure {
    const { failure } = this.start;
    return this.check.isFlaky ? { ...failure, rate: this.check.trust.original } : failure;
  }

  get bests(): Search["bests"] {
    return this.current!.bests;
  }

  get signal(): AbortSignal | undefined {
    return this.keeping.signal;
  }

  run(): Promise<void> {
    return this.#run().finally(() => this.#programs.close());
  }

  async #run(): Promise<void> {
    const { plan, snapshot, folder, fresh } = this.setup;
    const { meter, pool } = this.bench;
    const { isLost } = this.start;
    const hints = withoutSecrets(this.start.hints, snapshot);
    this.#saveTrust();
    const direct = await this.#fromDirectCall();
    this.current = direct ? direct : fresh
      ? newSearch(snapshot.files, plan.options, {
        ...this.#givens,
        hints: folder?.journal.startHints(hints) ?? hints,
      })
      : await this.#resumeStage() ?? await catchUp(folder!, meter, { ...this.#givens, hints });
    if (!fresh && !direct) this.#keep(this.bests.newest);
    meter.emit({
      type: "started",
      originalBytes: totalBytes(snapshot.files),
      originalFiles: snapshot.files.length,
      jobs: Math.max(plan.jobs, pool.capacity),
    });
    if (direct) {
      this.#keep(this.bests.newest);
      meter.emit({ type: "improved", pass: "extract" });
    }
    await checkedSearch(this, this.check, meter, isLost);
  }

  async search(): Promise<void> {
    const { bests } = this;
    const { audit, shown } = this.keeping;
    const { meter, trials } = this.bench;
    const { judge } = this.start;
    const journal = this.setup.folder?.journal;
    const editors = new Editors({
      ...this.setup,
      trials,
      surroundings: surroundingsOf(this.setup),
      failure: this.failure,
      judge,
      notice: meter.notice,
    });
    const hintFilter = new HintFilter(this.setup.snapshot, this.bench.pool);
    const sources = {
      judge: audit.watching(this.check, judge),
      journal,
      shown,
      editors,
      hintFilter,
      isTimed: isAboutTime(this.failure.rules),
    };
    const best = (files: FileSet) => {
      bests.add(files);
      shown.promote(digest(unedited(files)), files);
      this.#keep(files);
    };
    const toFixpoint = () =>
      this.#stages.run(searchTester(this.bench, sources), {
        best,
        checkpoint: journal && ((checkpoint) => journal.saveCheckpoint(checkpoint)),
      }).finally(() => editors.close());
    await toFixpoint();

    const { setup, bench, failure } = this;
    const wasPaused = this.#pause.release();
    const run = { setup, bench, failure, givens: this.#givens, sources };
    const session = setup.plan.options.standalone && includesHeaders(bests.newest, trials) &&
      await reduceSystemHeaders(bests.newest, run);
    if (!session) return wasPaused ? await toFixpoint() : undefined;
    const earlier = tallied(this.current!.earlier, this.current!.session);
    this.current = { session, bests, fromOriginal: false, earlier };
    setup.folder?.restartJournal(session.best);
    best(session.best);
    meter.emit({ type: "improved", pass: session.bestPass ?? "" });
  }

  confirmed(): void {
    this.keeping.audit.accept(this.bests.newest);
  }

  restart({ files, run, notice, isFlaky }: Recovery): void {
    const { audit, shown } = this.keeping;
    const givens = { ...this.#givens, hints: withoutSecrets(run.hints ?? {}, this.setup.snapshot) };
    audit.accept(this.bench.meter.best = files);
    shown.set(files, run);
    this.#stages.reset();
    this.current = restartAt(this.bests, this.setup.folder, this.setup.plan.options, givens);
    this.#saveTrust();
    this.bench.meter.notice(!isFlaky && audit.distrust() ? STALE_NOTICE : notice);
  }

  fallBack(files: FileSet): void {
    this.#keep(files);
  }

  graceMilliseconds({ status }: Stop): number {
    const { newest } = this.bests;
    const milliseconds = this.keeping.shown.of(newest)?.observation?.milliseconds ??
      this.start.milliseconds;
    if (status === "cancelled") {
      const isSeen = this.check.ratesOf(newest).result.hits > 0;
      return isSeen || milliseconds > GRACE.signal ? 0 : GRACE.signal;
    }
    // A fresh copy has to build all that the first one did.
    const runs = GRACE.runs * Math.max(milliseconds, this.start.milliseconds);
    return runs + (this.bench.meter.signal.aborted ? GRACE.outOfTime : GRACE.outOfTests);
  }

  /** A search from the call of a dependency, for a run that has nothing better than the original. */
  async #fromDirectCall(): Promise<Search | undefined> {
    const { plan, snapshot, folder } = this.setup;
    const { failure: { directCall }, judge } = this.start;
    if (!directCall || !sameFiles(this.bench.meter.best, snapshot.files)) return undefined;
    const files = filesWith(directCall, snapshot.files);
    const run = await judge.judge(unedited(files));
    if (!isHit(run)) return undefined;
    this.keeping.shown.set(files, run);
    const bests = new EarlierBests(snapshot.files);
    bests.add(files);
    const hints = withoutSecrets(run.hints ?? {}, snapshot);
    return restartAt(bests, folder, plan.options, { ...this.#givens, hints });
  }

  /** The search of a view that a resumed run had open. The journal answers it as it goes. */
  async #resumeStage(): Promise<Search | undefined> {
    const { folder } = this.setup;
    const stage = folder!.readStage();
    if (stage && !(folder!.journal.current && await this.#stages.resume(stage))) {
      this.#stages.reset();
    }
    return this.current;
  }

  #beginStage(files: FileSet, options: SearchOptions, givens: Givens, resumed: boolean): void {
    const { folder, snapshot } = this.setup;
    const bests = this.current?.bests ?? new EarlierBests(snapshot.files);
    if (resumed) bests.add(this.bench.meter.best);
    else folder?.journal.clear();
    const saved = folder?.journal.takeCheckpoint();
    const { failure } = this.start;
    // A slice reads the original of its code, which for a decoded file is the start of its search.
    const paths = new Set(snapshot.files.map(({ path }) => path));
    const originals = [...snapshot.files, ...files.filter(({ path }) => !paths.has(path))];
    const session = new Session(files, options, {
      ...this.#givens,
      ...isSliced(failure, snapshot.files) &&
        { passes: causePasses(failure, originals, this.setup.plan.options.command) },
      ...givens,
      hints: givens.hints ?? {},
      checkpoint: saved?.start === digest(unedited(files)) ? saved : undefined,
    });
    this.current = { session, bests, fromOriginal: false, earlier: this.#stages.stage.earlier };
  }

  #keep(files: FileSet): void {
    // Saved first, so that on a full disk the summary tells of what is really there.
    this.keeping.audit.offer(files);
    this.bench.meter.best = files;
  }

  #saveTrust(): void {
    const { folder } = this.setup;
    const { failure, check: { trust } } = this;
    this.start.judge.rate = failure.rate;
    folder?.store({ ...folder.run, failure, trust, firstLimit: this.#firstLimit });
  }
}
