import { isGranted } from "./host.ts";

/** A command that ends sooner than the least pause is never measured, and so costs nothing. */
const PAUSE = { timesCost: 30, leastReadings: 8, leastMilliseconds: 40, mostMilliseconds: 500 };
const SLACK_BYTES = 512 * 2 ** 20;
const FACTOR = 3;
/** The share of the machine's memory that all running commands may hold together. */
const MACHINE_SHARE = 0.8;

/** What a run may hold. With neither field, only the size of the machine limits it. */
export interface MemoryAllowance {
  /** The user's limit, in bytes. */
  readonly limit?: number;
  /** The most that a run like the original's has held. */
  readonly usual?: number;
}

/** Reads the memory that process trees hold. Address space that is only reserved does not count. */
export interface MemoryGauge<Tree> {
  /** Quick, but a page that two processes share counts twice. */
  read(trees: readonly Tree[]): number[];
  /** Slow, and counts a shared page once. */
  readExactly?(tree: Tree): number;
}

/** One tree under watch. */
export interface WatchedMemory {
  /** The most bytes that it was seen to hold. */
  readonly peak: number;
  /** Gives the bytes that it was allowed, once it holds more. */
  readonly exceeded: Promise<number>;
  stop(): void;
}

interface WatchedTree<Tree> {
  readonly tree: Tree;
  readonly allowance: MemoryAllowance;
  readonly began: number;
  peak: number;
  exceed(bytes: number): void;
}

/**
 * Measures the running trees now and then. A limit that the system enforces, such as `ulimit -v`,
 * would break sanitizers, the JVM and V8, which reserve far more than they use.
 */
export class MemoryWatch<Tree> {
  readonly #entries = new Set<WatchedTree<Tree>>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pause = PAUSE.leastMilliseconds;

  constructor(
    private readonly gauge: MemoryGauge<Tree>,
    private readonly ceiling: number = MACHINE_SHARE * machineMemory(),
  ) {}

  watch(tree: Tree, allowance: MemoryAllowance): WatchedMemory {
    let exceed: (bytes: number) => void;
    const exceeded = new Promise<number>((resolve) => exceed = resolve);
    const entry = { tree, allowance, began: performance.now(), peak: 0, exceed: exceed! };
    this.#entries.add(entry);
    this.#schedule();
    return {
      get peak(): number {
        return entry.peak;
      },
      exceeded,
      stop: () => void this.#entries.delete(entry),
    };
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const began = performance.now();
      const entries = [...this.#entries];
      if (entries.some((entry) => began - entry.began > PAUSE.leastMilliseconds / 2)) {
        this.#measure(entries);
        this.#pause = pauseAfter(performance.now() - began, entries);
      }
      if (this.#entries.size) this.#schedule();
    }, this.#pause);
  }

  #measure(entries: readonly WatchedTree<Tree>[]): void {
    const rough = this.gauge.read(entries.map(({ tree }) => tree));
    const crowded = sum(rough) > this.ceiling;
    const held = entries.map(({ tree, allowance }, at) =>
      crowded || rough[at] > limitOf(allowance)
        ? this.gauge.readExactly?.(tree) ?? rough[at]
        : rough[at]
    );
    const [total, largest] = [sum(held), Math.max(...held)];
    for (const [at, entry] of entries.entries()) {
      entry.peak = Math.max(entry.peak, held[at]);
      const yields = held[at] === largest && entry.allowance.limit === undefined;
      const room = yields ? Math.max(0, this.ceiling - (total - largest)) : Infinity;
      const allowed = Math.min(limitOf(entry.allowance), room);
      if (held[at] > allowed) entry.exceed(Math.floor(allowed));
    }
  }
}

/** The more a reading costs the rarer it is, except that the original's peak must not be missed. */
function pauseAfter(cost: number, entries: readonly WatchedTree<unknown>[]): number {
  const learning = entries.filter(({ allowance }) => limitOf(allowance) === Infinity)
    .map(({ began }) => (performance.now() - began) / PAUSE.leastReadings);
  const pause = Math.min(PAUSE.timesCost * cost, PAUSE.mostMilliseconds, ...learning);
  return Math.max(PAUSE.leastMilliseconds, pause);
}

function limitOf({ limit, usual = Infinity }: MemoryAllowance): number {
  return limit ?? SLACK_BYTES + FACTOR * usual;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function machineMemory(): number {
  return isGranted({ name: "sys", kind: "systemMemoryInfo" }) && Deno.systemMemoryInfo().total ||
    Infinity;
}
