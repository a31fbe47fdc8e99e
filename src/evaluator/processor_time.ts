import { readStat } from "./process_table.ts";

const TICK_MILLISECONDS = 10;

/**
 * Linux adds the processor time of a child, and of all that it waited for, to one counter of the
 * parent when the child is reaped. So a run's time is the step in that counter at its end.
 */
export class ProcessorTimes {
  #counted = childrenTicks();
  /** Each running leader, and whether its step was mixed up with another's. */
  readonly #running = new Map<number, boolean>();

  begin(leader: number): void {
    if (this.#running.size === 0) this.#counted = childrenTicks();
    this.#running.set(leader, false);
  }

  /** Call it as soon as the leader is reaped. There is no answer if two were reaped together. */
  end(leader: number): number | undefined {
    const mixed = this.#running.get(leader);
    this.#running.delete(leader);
    const step = childrenTicks() - this.#counted;
    this.#counted += step;
    const alsoReaped = step ? [...this.#running.keys()].filter((pid) => !readStat(pid)) : [];
    for (const pid of alsoReaped) this.#running.set(pid, true);
    return mixed || alsoReaped.length ? undefined : step * TICK_MILLISECONDS;
  }
}

function childrenTicks(): number {
  return readStat(Deno.pid)?.childrenTicks ?? 0;
}
