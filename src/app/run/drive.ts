import type { Answer } from "../../model/verdict.ts";
import type { Checkpoint, Session, TestRequest } from "../../search/session.ts";
import { faultText } from "../../report/fault_text.ts";
import type { FileSet } from "../../source/file_set.ts";
import { CheckpointPace } from "./checkpoint_pace.ts";
import { planAhead } from "./plan_ahead.ts";
import { TimeSlice, Wakeup } from "./waiting.ts";
import { type Meter, Stop } from "./meter.ts";

/** After a forecast that took this long, verdicts may gather for a moment before the next. */
const COSTLY_FORECAST_MILLISECONDS = 3;

/** Where verdicts come from: a function, or a command on a pool. */
export interface Tester {
  /** How many tests may run at once now. */
  readonly capacity: number;
  /** Woken when the capacity changes. */
  readonly wakeup?: Wakeup;
  /** Its verdicts may rest on elapsed time, to which work beside the test would add. */
  readonly isTimed?: boolean;
  /** Counts its runs on the meter, the first of them before it returns. */
  test(request: TestRequest, signal: AbortSignal): Promise<Answer>;
  /** An answer that needs no run, because an earlier part of the session paid for it. */
  recall?(request: TestRequest): Answer | undefined;
  /** Keeps an answer that came from elsewhere, for a later `recall`. */
  record?(request: TestRequest, answer: Answer): void;
  /** The real files for a result of the search, if the two differ. Without any, it is not kept. */
  resultOf?(files: FileSet): FileSet | undefined;
}

/** Where a run keeps what it has found. */
export interface Keeper {
  best?(files: FileSet): void;
  checkpoint?(checkpoint: Checkpoint): void;
}

/**
 * Answers a session's requests until its fixpoint, or throws a `Stop`. Spare capacity runs the
 * forecast, and the session never learns how many jobs there were.
 */
export async function drive(
  session: Session,
  tester: Tester,
  meter: Meter,
  keeper: Keeper = {},
): Promise<void> {
  const wakeup = tester.wakeup ?? new Wakeup();
  const running = new RunningTests(session, tester, meter, wakeup);
  let best = session.best;
  let faultsTold = 0;
  const slice = new TimeSlice();
  const pace = new CheckpointPace();
  const tell = (): void => {
    for (const fault of session.faults.slice(faultsTold)) meter.notice(faultText(fault));
    faultsTold = session.faults.length;
    if (session.best === best) return;
    best = session.best;
    const files = tester.resultOf ? tester.resultOf(best) : best;
    if (!files) return;
    keeper.best?.(files);
    meter.best = files;
    meter.emit({ type: "improved", pass: session.bestPass ?? "" });
  };
  meter.signal.addEventListener("abort", wakeup.wake);
  try {
    while (true) {
      running.recordArrivals();
      while (pace.timing(() => session.advance())) {
        const checkpoint = keeper.checkpoint && pace.isDue && session.checkpoint();
        if (checkpoint || slice.isOver) tell();
        if (checkpoint) pace.saving(() => keeper.checkpoint?.(checkpoint));
        if (!slice.isOver) continue;
        await slice.pause();
        meter.signal.throwIfAborted();
      }
      const next = session.next();
      tell();
      if (!next) return;
      meter.signal.throwIfAborted();
      const planning = performance.now();
      pace.timing(() => running.fill(next, slice));
      const costly = running.size > 1 &&
        performance.now() - planning > COSTLY_FORECAST_MILLISECONDS;
      const woken = wakeup.wait();
      await (tester.isTimed ? woken : planAhead(session, next, woken, pace));
      if (costly || slice.isOver) await slice.pause();
    }
  } finally {
    meter.signal.removeEventListener("abort", wakeup.wake);
    running.cancelAll();
  }
}

/** The tests in flight, and those to start next. */
class RunningTests {
  readonly #running = new Map<string, AbortController>();
  /** Cancelled tests that have not ended, and so still hold their slots. */
  #ending = 0;
  readonly #arrivals: [TestRequest, Answer][] = [];
  #failure: { error: unknown } | undefined;
  #queue: TestRequest[] = [];
  /** The number of slots that the queue was made for; none once a verdict has made it stale. */
  #plannedSlots: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly tester: Tester,
    private readonly meter: Meter,
    private readonly wakeup: Wakeup,
  ) {}

  get size(): number {
    return this.#running.size;
  }

  recordArrivals(): void {
    for (const [request, answer] of this.#arrivals.splice(0)) {
      this.session.receive(request, answer);
      this.#plannedSlots = undefined;
    }
  }

  fill(next: TestRequest, slice: TimeSlice): void {
    if (this.#failure) throw this.#failure.error;
    // With no capacity yet, the one test waits in the pool, which knows if any will ever come.
    const slots = Math.max(1, this.tester.capacity);
    if (this.#plannedSlots !== slots) {
      this.#plan(slots === 1 ? [next] : this.session.forecastInPieces(), slots, slice);
    }
    if (this.#arrivals.length) return this.wakeup.wake();
    while (this.#queue.length && this.size + this.#ending < slots && !this.meter.outOfTests) {
      this.#start(this.#queue.shift()!);
    }
    if (this.meter.outOfTests && !this.#running.has(next.id)) throw new Stop("budget-exhausted");
  }

  cancelAll(): void {
    for (const id of [...this.#running.keys()]) this.#cancel(id);
  }

  /** Reads one request for each slot. To read on would save few running tests, and double the work. */
  #plan(forecast: Iterable<TestRequest | undefined>, slots: number, slice: TimeSlice): void {
    const free = slots - this.size;
    const unmet = new Set(this.#running.keys());
    let horizon = slots;
    this.#queue = [];
    this.#plannedSlots = slots;
    for (const request of forecast) {
      if (!request) {
        if (!slice.isOver) continue;
        // What is queued starts now, and the forecast is taken up again after a pause.
        this.#plannedSlots = undefined;
        return this.wakeup.wake();
      }
      if (!unmet.delete(request.id)) {
        const answer = this.tester.recall?.(request);
        if (answer) return void this.#arrivals.push([request, answer]);
        this.#queue.push(request);
      }
      if (--horizon === 0) break;
    }
    // The youngest go first: they have cost the least so far.
    const wanted = Math.max(0, this.#queue.length - free);
    for (const id of [...unmet].reverse().slice(0, wanted)) this.#cancel(id);
  }

  #cancel(id: string): void {
    const controller = this.#running.get(id)!;
    this.#running.delete(id);
    this.#ending++;
    controller.abort();
  }

  async #start(request: TestRequest): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(request.id, controller);
    try {
      const answer = await this.tester.test(request, signal);
      // What a cancelled test says may be an effect of the cancelling.
      if (!signal.aborted) this.#arrivals.push([request, answer]);
    } catch (error) {
      // A test that ran out of budget halfway just has no verdict.
      if (!signal.aborted && !(error instanceof Stop)) this.#failure ??= { error };
    }
    if (signal.aborted) this.#ending--;
    else this.#running.delete(request.id);
    this.wakeup.wake();
  }
}
