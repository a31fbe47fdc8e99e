import type { Runner, Variation } from "../../evaluator/trial.ts";
import type { Observation } from "../../model/observation.ts";
import { argumentListOf, realFiles, splitCandidate } from "../../source/argument_list.ts";
import { type Candidate, candidateFiles, unedited } from "../../source/candidate.ts";
import { treeOf } from "../../source/change_list.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { MemoryLimits } from "./memory_limits.ts";
import { AdaptiveTimeout } from "./adaptive_timeout.ts";
import { type Meter, Stop } from "../run/meter.ts";
import type { Plan } from "../startup/plan.ts";
import { ReducibleCommand } from "../startup/reducible_command.ts";

/** A timeout stands unless the limit has since grown by this factor. */
const GROWTH = 1.5;
const WORKER_GROWTH = 4;
const MOST_RETRIES = 2;

/** Where a run happens, and what may cut it short. */
export interface RunOptions {
  /** The default is the meter's. */
  readonly signal?: AbortSignal;
  /** The default is the pool. */
  readonly runner?: Runner;
  /** Only the search is held to `--max-tests`; the checks around it are counted, but never cut. */
  readonly budgeted?: boolean;
  /** A factor on the time limit. */
  readonly stretch?: number;
  /** Words to put before the command. */
  readonly wrapper?: readonly string[];
  /** Not in a copy that an earlier run has used. */
  readonly fresh?: boolean;
  /** Looks at the copy afterwards, unless a worker made it. */
  readonly inspect?: (workspace: string) => void;
}

/** Runs commands under their limits of time and memory, and counts each run. */
export class Trials {
  /** With `--reduce-args`. */
  readonly reducible: ReducibleCommand | undefined;
  readonly #timeouts: AdaptiveTimeout[];
  readonly #memory: MemoryLimits;
  readonly #controls = new Map<number, Promise<void>>();

  constructor(
    private readonly plan: Plan,
    private readonly pool: Runner,
    private readonly meter: Meter,
    private readonly snapshot: Snapshot,
  ) {
    this.#timeouts = plan.commands.map(() => new AdaptiveTimeout(snapshot.buildCaches.length > 0));
    this.reducible = plan.options.reduceArgs ? new ReducibleCommand(plan, snapshot) : undefined;
    this.#memory = new MemoryLimits(plan.options.memoryLimit, meter.notice);
  }

  /** The reducible files as the run began with them. */
  get original(): FileSet {
    return this.snapshot.files;
  }

  /** The files that the commands see for a candidate. */
  filesOf(candidate: Candidate): FileSet {
    return treeOf(this.snapshot, candidateFiles(candidate));
  }

  /** The snapshot that runs a result as it stands, with what is left of the command. */
  snapshotOf(files: FileSet): Snapshot {
    const snapshot = this.reducible?.reduced(argumentListOf(files)).snapshot ?? this.snapshot;
    return { ...snapshot, files: realFiles(files) };
  }

  limit(command: number): number {
    return this.plan.options.timeoutMilliseconds ?? this.#timeouts[command].patient;
  }

  /** Call it for a run that went as the original's did. */
  learn(command: number, { milliseconds, peakBytes }: Observation): void {
    this.#memory.learn(command, peakBytes);
    this.#timeouts[command].learn(milliseconds);
  }

  /** One run, whatever comes of it. */
  once(
    candidate: Candidate,
    command: number,
    { signal = this.meter.signal, runner = this.pool, budgeted, wrapper, fresh, inspect }:
      RunOptions = {},
    timeoutMilliseconds = this.limit(command),
  ): Promise<Observation> {
    signal.throwIfAborted();
    if (budgeted && this.meter.outOfTests) throw new Stop("budget-exhausted");
    this.meter.tests++;
    const memory = this.#memory.allowance(command);
    if (this.snapshot.before) candidate = unedited(this.filesOf(candidate));
    const { candidate: files, list } = splitCandidate(candidate);
    const variation = list && this.#variation(list, command);
    return runner.run({
      candidate: files,
      command,
      variation,
      wrapper,
      timeoutMilliseconds,
      memory,
      fresh,
      inspect,
      signal,
    })
      .then((observation) => this.#memory.noticed(command, observation));
  }

  /**
   * A run whose timeout can be trusted. A loaded machine slows the best result as well, so that is
   * timed again, and if the limit grows the candidate has another chance.
   */
  async run(candidate: Candidate, command: number, options: RunOptions): Promise<Observation> {
    const adapts = this.plan.options.timeoutMilliseconds === undefined;
    const timeout = this.#timeouts[command];
    const allowance = options.budgeted ? timeout.allowance : Infinity;
    const current = () => this.plan.options.timeoutMilliseconds ?? timeout.within(allowance);
    for (let retries = 0;; retries++) {
      // A worker that is being checked may be slow or hung, which says nothing of the others.
      const limit = current() * (options.runner ? WORKER_GROWTH ** retries : options.stretch ?? 1);
      const observation = await this.once(candidate, command, options, limit);
      timeout.charge(observation.milliseconds, observation.outcome.kind === "timeout");
      if (observation.outcome.kind !== "timeout" || !adapts || retries === MOST_RETRIES) {
        return observation;
      }
      if (options.runner) continue;
      const timedMeanwhile = timeout.lastBegan > performance.now() - limit;
      if (!timedMeanwhile) await this.#control(command, options);
      if (current() < GROWTH * limit) return observation;
    }
  }

  #variation(list: SourceFile, command: number): Variation {
    const { commands, env } = this.reducible!.reduced(list).snapshot;
    const { argv, absolute } = commands[command];
    return { args: argv.slice(1), absolute, env };
  }

  #control(command: number, { budgeted }: RunOptions): Promise<void> {
    const control = this.#controls.get(command) ??
      this.once(unedited(this.meter.best), command, { budgeted })
        .then((observation) => this.learn(command, observation))
        .finally(() => this.#controls.delete(command));
    this.#controls.set(command, control);
    return control;
  }
}
