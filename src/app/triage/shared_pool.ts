import { Pool } from "../../evaluator/pool.ts";
import type { Trial } from "../../evaluator/trial.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { BenchPool } from "../judge/test_bench.ts";
import type { Meter } from "../run/meter.ts";
import { Wakeup } from "../run/waiting.ts";
import type { Plan } from "../startup/plan.ts";

/** One set of jobs, workers and sandboxes for all the runs of a triage. */
export class SharedPool {
  readonly pool: Pool;
  /** Each open loan's way to say that its capacity has changed. */
  readonly #loans = new Set<() => void>();
  readonly #wakeup = new Wakeup();

  /** `meter` counts the runs of all loans. */
  constructor(
    private readonly snapshot: Snapshot,
    { jobs, workers, options }: Plan,
    private readonly meter: Meter,
  ) {
    this.pool = new Pool(snapshot, {
      jobs,
      workers,
      outputLimit: options.outputLimit,
      limitsMemory: options.memoryLimit !== undefined,
      onCapacity: () => this.#changed(),
      onNotice: meter.notice,
    });
  }

  get width(): number {
    return Math.max(1, this.pool.capacity);
  }

  /** An even part of the pool, for a snapshot that differs from the pool's only in its input. */
  readonly lend = (own: Snapshot, onCapacity: () => void): BenchPool => {
    const { pool, meter } = this;
    const loans = this.#loans.add(onCapacity);
    const tests = new Map<string, number>();
    this.#changed();
    return {
      get capacity() {
        return Math.ceil(pool.capacity / Math.max(1, loans.size));
      },
      get shares() {
        return pool.shares.map((share) => ({ ...share, tests: tests.get(share.name) ?? 0 }));
      },
      scratchPath: pool.scratchPath,
      // The workers are admitted once, for all bugs.
      admitWorkers: () => {},
      tryAnotherWorker: () => false,
      run: async (trial) => {
        meter.tests++;
        const observation = await pool.run(this.withWordsOf(own, trial));
        const { worker = "local" } = observation;
        tests.set(worker, (tests.get(worker) ?? 0) + 1);
        return observation;
      },
      close: () => {
        loans.delete(onCapacity);
        return Promise.resolve(this.#changed());
      },
    };
  };

  /** The pool's commands name one input, and another may have another extension. */
  withWordsOf({ files, commands }: Snapshot, trial: Trial): Trial {
    if (files[0].path === this.snapshot.files[0].path) return trial;
    const { argv, absolute } = commands[trial.command ?? 0];
    return { ...trial, variation: { args: argv.slice(1), absolute, ...trial.variation } };
  }

  /**
   * Works on as many items at once as the pool has jobs, while `goesOn` holds. After an error it
   * starts no more, and throws that once the rest has ended.
   */
  async each<T>(
    items: Iterator<T>,
    work: (item: T) => Promise<void>,
    goesOn: () => boolean = () => true,
  ): Promise<void> {
    const errors: unknown[] = [];
    let running = 0;
    while (true) {
      try {
        while (running < this.width && errors.length === 0 && goesOn()) {
          const next = items.next();
          if (next.done) break;
          running++;
          work(next.value).catch((error) => errors.push(error)).finally(() => {
            running--;
            this.#wakeup.wake();
          });
        }
      } catch (error) {
        errors.push(error);
      }
      if (running === 0) break;
      await this.#wakeup.wait();
    }
    if (errors.length > 0) throw errors[0];
  }

  #changed(): void {
    this.#wakeup.wake();
    for (const tell of this.#loans) tell();
  }
}
