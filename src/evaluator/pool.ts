import type { Observation } from "../model/observation.ts";
import { Refusal } from "../model/refusal.ts";
import type { Snapshot } from "../workspace/snapshot.ts";
import { closedError, type LocalOptions, LocalRunner } from "./local_runner.ts";
import { type Admission, type Member, WorkerLost, type WorkerShare } from "./member.ts";
import { RemoteWorker } from "./remote/remote_worker.ts";
import type { WorkerSpec } from "./remote/worker_spec.ts";
import type { Runner, Trial } from "./trial.ts";

const REMINDER_MILLISECONDS = 10_000;

export interface PoolOptions extends LocalOptions {
  /** Local jobs. It may be 0 when there are workers. */
  readonly jobs: number;
  readonly workers?: readonly WorkerSpec[];
  /** Called when `capacity` may have changed. */
  readonly onCapacity?: () => void;
  /** How long a worker may be silent before it counts as hung. */
  readonly silenceMilliseconds?: number;
  /** Whether a worker must be able to keep to a limit on memory. */
  readonly limitsMemory?: boolean;
}

interface Waiter {
  resolve(member: Member): void;
  reject(reason: unknown): void;
}

/** Local jobs and remote workers behind one queue, served in order. */
export class Pool implements Runner {
  readonly #local: LocalRunner | undefined;
  readonly #workers: RemoteWorker[];
  readonly #members: Member[];
  readonly #busy = new Map<Member, number>();
  readonly #queue: Waiter[] = [];
  readonly #reminder: ReturnType<typeof setTimeout> | undefined;
  #admitting = false;
  #reference: RemoteWorker | undefined;
  #closed = false;

  /** The workers start at once, and join when they can. */
  constructor(snapshot: Snapshot, options: PoolOptions) {
    const local = this.#local = options.jobs > 0 ? new LocalRunner(snapshot, options) : undefined;
    const onChange = () => {
      this.#dispatch();
      options.onCapacity?.();
    };
    this.#workers = (options.workers ?? []).map((spec) =>
      new RemoteWorker(spec, snapshot, { ...options, onChange })
    );
    this.#members = [...local ? [localMember(local, options.jobs)] : [], ...this.#workers];
    if (local) return;
    this.#reminder = setTimeout(() => {
      if (this.shares.some(({ jobs }) => jobs > 0)) return;
      options.onNotice?.("no worker has answered yet, and there is no local job; still waiting");
    }, REMINDER_MILLISECONDS);
  }

  /** How many trials can run at once now. More may be given; they wait their turn. */
  get capacity(): number {
    return this.#members.reduce((sum, member) => sum + this.#jobsOf(member), 0);
  }

  /** The local jobs first, if there are any, then each worker. */
  get shares(): WorkerShare[] {
    return this.#members.map((member) => member.share);
  }

  /** Where the local copies are made, and where `keepCopies` leaves them. */
  get scratchPath(): string | undefined {
    return this.#local?.scratchPath;
  }

  /**
   * Lets each worker join once it passes this check, now and after every restart. Until this call,
   * trials run locally, or without local jobs all on the first worker that connects.
   */
  admitWorkers(check: Admission): void {
    this.#admitting = true;
    // One that ran all the trials so far has shown the failure already.
    const tried = this.#workers.filter(({ share, givenUp }) => share.tests > 0 && !givenUp);
    const proven = tried.length === 1 && tried[0].share.restarts === 0 ? tried[0] : undefined;
    for (const worker of this.#workers) worker.admitWith(check, worker === proven);
  }

  /**
   * Before `admitWorkers` and without local jobs: drops the worker that ran the trials so far,
   * because it saw this instead of the failure, if another may do better. It says whether it did.
   */
  tryAnotherWorker(saw: string): boolean {
    const reference = this.#reference;
    const others = this.#workers.some((one) => one !== reference && !one.givenUp);
    if (others) reference?.drop(`it does not show the failure: ${saw}`);
    return others && reference !== undefined;
  }

  /** A trial whose worker is lost runs again elsewhere. With nowhere left, it is a `Refusal`. */
  async run(trial: Trial): Promise<Observation> {
    for (let again = false;; again = true) {
      const member = await this.#acquire(trial.signal, again);
      try {
        const observation = await member.run(trial);
        const isRemote = member instanceof RemoteWorker;
        return isRemote ? { ...observation, worker: member.share.name } : observation;
      } catch (error) {
        if (!(error instanceof WorkerLost)) throw error;
      } finally {
        this.#busy.set(member, this.#busy.get(member)! - 1);
        this.#dispatch();
      }
    }
  }

  /** Cancels all trials, ends the workers, and leaves no process or temporary file. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#reminder);
    this.#dispatch();
    await Promise.all([this.#local?.close(), ...this.#workers.map((worker) => worker.close())]);
  }

  #jobsOf(member: Member): number {
    const { state, jobs } = member.share;
    if (state === "working") return jobs;
    if (this.#admitting || this.#local) return 0;
    if (this.#reference?.share.state !== "checking") {
      this.#reference = this.#workers.find(({ share }) => share.state === "checking");
    }
    return member === this.#reference ? jobs : 0;
  }

  #acquire(signal: AbortSignal | undefined, first: boolean): Promise<Member> {
    signal?.throwIfAborted();
    let leave: () => void;
    return new Promise<Member>((resolve, reject) => {
      const waiter = { resolve, reject };
      leave = () => {
        const at = this.#queue.indexOf(waiter);
        if (at >= 0) this.#queue.splice(at, 1)[0].reject(signal?.reason);
      };
      signal?.addEventListener("abort", leave);
      if (first) this.#queue.unshift(waiter);
      else this.#queue.push(waiter);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", leave));
  }

  #dispatch(): void {
    if (this.#queue.length === 0) return;
    if (this.#closed || this.#members.every(({ share }) => share.state === "dropped")) {
      const reason = this.#closed ? closedError() : this.#nobodyLeft();
      for (const waiter of this.#queue.splice(0)) waiter.reject(reason);
    }
    while (this.#queue.length) {
      const member = this.#leastLoaded();
      if (!member) return;
      this.#busy.set(member, (this.#busy.get(member) ?? 0) + 1);
      this.#queue.shift()!.resolve(member);
    }
  }

  #leastLoaded(): Member | undefined {
    let best: Member | undefined;
    let lowest = 1;
    for (const member of this.#members) {
      const load = (this.#busy.get(member) ?? 0) / this.#jobsOf(member);
      if (load < lowest) [best, lowest] = [member, load];
    }
    return best;
  }

  #nobodyLeft(): Refusal {
    return new Refusal("no worker is left, and there is no local job", {
      details: this.#workers.map(({ share }) => `${share.name}: ${share.problem}`),
      hint: "mend the workers, or allow local jobs with --jobs",
      status: "execution-failed",
    });
  }
}

function localMember(runner: LocalRunner, jobs: number): Member {
  let tests = 0;
  return {
    get share(): WorkerShare {
      return { name: "local", state: "working", jobs, tests, restarts: 0, bytesSent: 0 };
    },
    async run(trial) {
      const observation = await runner.run(trial);
      tests++;
      return observation;
    },
  };
}
