import { killProcess } from "./process_group.ts";
import { type Process, type ProcessTable, withDescendants } from "./process_table.ts";

/** A sweep repeats until it finds nothing new, since a stray may fork before it dies. */
const MOST_ROUNDS = 50;
/** Ended runs wait to share a sweep, the longer the more it costs, as on a crowded machine. */
const PAUSE = { timesCost: 50, leastMilliseconds: 100, mostMilliseconds: 1000 };
/** Runs are cancelled by the dozen, and those of one burst share a reading of the table. */
const BURST_MILLISECONDS = 2;

/**
 * Ends the processes that left their run's group. A process is ours if it is in a session that we
 * made, carries the variable that we gave the run, or descends from such a process. Its working
 * folder proves nothing: a user's shell may be looking at a copy.
 */
export class Strays {
  readonly #running = new Set<number>();
  readonly #endedSessions = new Set<number>();
  #nextSweep = 0;
  #processes: Process[] = [];
  #listed = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly table: ProcessTable) {}

  begin(run: number): void {
    this.#running.add(run);
  }

  /** Gives up a run that is still going, and lists its processes. */
  abandon(run: number): number[] {
    this.#running.delete(run);
    if (performance.now() - this.#listed > BURST_MILLISECONDS) this.#list();
    return this.#find();
  }

  end(run: number, session: number): void {
    this.#running.delete(run);
    this.#endedSessions.add(session);
    // A slow run is swept at once; quick ones share a sweep.
    const wait = this.#nextSweep - performance.now();
    if (wait <= 0) this.sweep();
    else this.#timer ??= setTimeout(() => this.sweep(), wait);
  }

  /** Kills all that the ended runs left behind. */
  sweep(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const began = performance.now();
    const killed = new Set<number>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.#list();
      const found = this.#find().filter((pid) => !killed.has(pid));
      if (found.length === 0) break;
      for (const pid of found) {
        killProcess(pid);
        killed.add(pid);
      }
    }
    this.#endedSessions.clear();
    const pause = Math.max(PAUSE.leastMilliseconds, PAUSE.timesCost * (performance.now() - began));
    this.#nextSweep = performance.now() + Math.min(PAUSE.mostMilliseconds, pause);
  }

  #list(): void {
    this.#processes = this.table();
    this.#listed = performance.now();
    // We have reaped each leader, so a process with its number shows that the number was reused.
    for (const { pid } of this.#processes) this.#endedSessions.delete(pid);
  }

  #find(): number[] {
    return withDescendants(
      this.#processes,
      ({ session, run }) =>
        session !== undefined && this.#endedSessions.has(session) ||
        run !== undefined && !this.#running.has(run),
    ).map(({ pid }) => pid);
  }
}
