import type { Observation } from "../../model/observation.ts";
import { systemReason } from "../../workspace/file_errors.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { DEFAULT_OUTPUT_LIMIT } from "../local_runner.ts";
import { type Admission, type Member, WorkerLost, type WorkerShare } from "../member.ts";
import type { Trial } from "../trial.ts";
import { Connection, type Disconnection } from "./connection.ts";
import type { WorkerSpec } from "./worker_spec.ts";

export const MOST_RESTARTS = 3;
const FIRST_PAUSE_MILLISECONDS = 250;
const SILENCE_MILLISECONDS = 30_000;

export interface RemoteOptions {
  readonly outputLimit?: number;
  readonly silenceMilliseconds?: number;
  /** Whether a worker must be able to keep to a limit on memory. */
  readonly limitsMemory?: boolean;
  readonly onNotice?: (message: string) => void;
  /** Called when its state or number of jobs has changed. */
  readonly onChange: () => void;
}

/** One worker through all its lives: started, checked, put to work, restarted, dropped. */
export class RemoteWorker implements Member {
  #share: WorkerShare;
  #connection: Connection | undefined;
  #admission: Admission | undefined;
  #givenUp = false;
  #closed = false;
  #wake: (() => void) | undefined;
  readonly #lives: Promise<void>;

  constructor(
    private readonly spec: WorkerSpec,
    private readonly snapshot: Snapshot,
    private readonly options: RemoteOptions,
  ) {
    const { name } = spec;
    this.#share = { name, state: "starting", jobs: 0, tests: 0, restarts: 0, bytesSent: 0 };
    this.#lives = this.#live();
  }

  get share(): WorkerShare {
    // The state changes with the connection's end, so that no trial is sent to a dead one.
    const lost = this.#connection?.over && this.#share.state !== "dropped";
    return lost ? { ...this.#share, state: "starting" } : this.#share;
  }

  async run(trial: Trial): Promise<Observation> {
    const connection = this.#connection!;
    const observation = await connection.run(trial);
    if (observation.outcome.kind === "launch-failed" && this.#share.state === "working") {
      connection.end({ problem: `the command no longer starts: ${observation.outcome.reason}` });
      throw new WorkerLost();
    }
    this.#update({ tests: this.#share.tests + 1 });
    return observation;
  }

  admitWith(admission: Admission, proven: boolean): void {
    this.#admission = admission;
    if (this.share.state !== "checking") return;
    if (proven) this.#update({ state: "working" });
    else this.#check();
  }

  /** Whether it will never work again, even if its process has yet to end. */
  get givenUp(): boolean {
    return this.#givenUp || this.#share.state === "dropped";
  }

  drop(problem: string): void {
    this.#givenUp = true;
    this.#connection?.end({ problem, lasting: true });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.drop("the run is over");
    this.#wake?.();
    await this.#lives;
  }

  #update(change: Partial<WorkerShare>): void {
    this.#share = { ...this.#share, ...change };
    if (change.state) this.options.onChange();
  }

  async #live(): Promise<void> {
    for (let restarts = 0;; restarts++) {
      this.#update({ restarts });
      const { problem, lasting } = await this.#connect();
      if (this.#closed) return;
      if (lasting || this.#givenUp || restarts === MOST_RESTARTS) {
        this.options.onNotice?.(`dropped worker '${this.spec.name}': ${problem}`);
        return this.#update({ state: "dropped", problem });
      }
      const count = `${restarts + 1} of ${MOST_RESTARTS}`;
      this.options.onNotice?.(`restarting worker '${this.spec.name}' (${count}): ${problem}`);
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, FIRST_PAUSE_MILLISECONDS * 2 ** restarts);
        this.#wake = () => resolve(clearTimeout(timer));
      });
      if (this.#closed) return;
    }
  }

  async #connect(): Promise<Disconnection> {
    const { outputLimit = DEFAULT_OUTPUT_LIMIT, silenceMilliseconds, limitsMemory } = this.options;
    try {
      this.#connection = new Connection(this.spec.argv, this.snapshot, {
        outputLimit,
        limitsMemory,
        silenceMilliseconds: silenceMilliseconds ?? SILENCE_MILLISECONDS,
        onSent: (bytes) => this.#update({ bytesSent: this.#share.bytesSent + bytes }),
        onReady: (jobs) => {
          this.#update({ state: "checking", jobs });
          this.#check();
        },
      });
    } catch (error) {
      return { problem: systemReason(error), lasting: true };
    }
    await this.#connection.ended;
    if (!this.#closed) this.#update({ state: "starting" });
    return this.#connection.dispose();
  }

  async #check(): Promise<void> {
    const connection = this.#connection!;
    if (!this.#admission) return;
    try {
      const saw = await this.#admission(connection);
      if (connection.over) return;
      if (saw === undefined) this.#update({ state: "working" });
      else this.drop(`it does not show the failure: ${saw}`);
    } catch (error) {
      // A lost worker has its ending already, and is checked again when it is back.
      connection.end({ problem: `its check failed: ${systemReason(error)}`, lasting: true });
    }
  }
}
