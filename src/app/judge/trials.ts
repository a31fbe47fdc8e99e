import type { Watch } from "../../evaluator/sandbox/sandbox.ts";
import type { Runner, Variation } from "../../evaluator/trial.ts";
import type { Confinement, Mechanism, View } from "../../model/confinement.ts";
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
/** The weakest first. */
const MECHANISMS: readonly Mechanism[] = ["none", "sandbox-exec", "landlock", "namespaces"];

/** Where a run happens, and what may cut it short. */
export interface RunOptions {
  /** The default is the meter's. */
  readonly signal?: AbortSignal;
  /** The default is the pool. */
  readonly runner?: Runner;
  /** Only the search is held to `--max-tests`; the checks around it are counted, but never cut. */
  readonly budgeted?: boolean;
  /** An instrumented copy is never a result, so it need not be valid or quick. */
  readonly isProbe?: boolean;
  /** A factor on the time limit. */
  readonly stretch?: number;
  /** Words to put before the command. */
  readonly wrapper?: readonly string[];
  /** Other arguments than the command's own. */
  readonly variation?: Variation;
  /** Not in a copy that an earlier run has used. */
  readonly fresh?: boolean;
  /** Looks at the copy afterwards, unless a worker made it. */
  readonly inspect?: (workspace: string) => void;
  /** The default is the one that start-up has settled on. */
  readonly view?: View;
  readonly watch?: Watch;
}

/** Runs commands under their limits of time and memory, and counts each run. */
export class Trials {
  /** With `--reduce-args`. */
  readonly reducible: ReducibleCommand | undefined;
  #view: View = {};
  /** Runs of the original that have been made already, for each command. */
  #made: Observation[][] = [];
  readonly #mechanisms = new Set<Mechanism>();
  #timeouts: AdaptiveTimeout[] = [];
  readonly #memory: MemoryLimits;
  readonly #controls = new Map<number, Promise<void>>();

  constructor(
    private readonly plan: Plan,
    private readonly pool: Runner,
    private readonly meter: Meter,
    private readonly snapshot: Snapshot,
    view: View = {},
  ) {
    this.settle(view);
    this.reducible = plan.options.reduceArgs ? new ReducibleCommand(plan, snapshot) : undefined;
    this.#memory = new MemoryLimits(plan.options.memoryLimit, meter.notice);
  }

  /** Whether a run may start from the products of an earlier one. */
  get keepsBuilds(): boolean {
    return this.snapshot.buildCaches.length > 0 || Boolean(this.#view.warm?.length);
  }

  get view(): View {
    return this.#view;
  }

  /** The weakest that any run has had. */
  get confinement(): Confinement | undefined {
    const mechanism = MECHANISMS.find((one) => this.#mechanisms.has(one));
    return mechanism && {
      mechanism,
      network: mechanism === "none" || !this.#view.offline,
      atOwnPath: mechanism === "namespaces" && Boolean(this.#view.atOwnPath),
    };
  }

  /** Sets the view of later runs. The next ones of the original are answered from `made`. */
  settle(view: View, made: readonly (readonly Observation[])[] = []): void {
    const isNew = view !== this.#view;
    this.#view = view;
    this.#made = this.plan.commands.map((_, command) => made.map((runs) => runs[command]));
    if (isNew) this.#timeouts = this.#made.map(() => new AdaptiveTimeout(this.keepsBuilds));
  }

  /** A run on the user's own files, if a throw-away layer can keep them as they are. */
  async inOwnFolder(
    command: number,
    timeoutMilliseconds = this.limit(command),
  ): Promise<Observation | undefined> {
    const { jobs, workers } = this.plan;
    const isLocal = jobs > 0 && workers.length === 0;
    if (!isLocal || !this.snapshot.site || this.confinement?.mechanism !== "namespaces") return;
    this.meter.tests++;
    const candidate = unedited(this.filesOf(unedited(this.original)));
    const how = { inOwnFolder: true, watch: "record", signal: this.meter.signal } as const;
    return await this.pool.run({ candidate, command, timeoutMilliseconds, ...how });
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
    options: RunOptions = {},
    timeoutMilliseconds = this.limit(command),
  ): Promise<Observation> {
    const { signal = this.meter.signal, runner = this.pool, view = this.#view } = options;
    const { budgeted, wrapper, fresh, inspect, watch } = options;
    signal.throwIfAborted();
    const isPlain = candidate.base === this.original && candidate.edits.length === 0 &&
      !(wrapper || fresh || inspect || watch || options.runner || options.variation);
    const made = isPlain && this.#made[command].shift();
    if (made) return Promise.resolve(made);
    if (budgeted && this.meter.outOfTests) throw new Stop("budget-exhausted");
    this.meter.tests++;
    const memory = this.#memory.allowance(command);
    if (this.snapshot.before) candidate = unedited(this.filesOf(candidate));
    const { candidate: files, list } = splitCandidate(candidate);
    const variation = options.variation ?? (list && this.#variation(list, command));
    return runner.run({
      candidate: files,
      command,
      variation,
      wrapper,
      timeoutMilliseconds,
      memory,
      fresh,
      isProbe: options.isProbe,
      inspect,
      view,
      watch,
      signal,
    }).then((observation) => {
      if (observation.mechanism) this.#mechanisms.add(observation.mechanism);
      return this.#memory.noticed(command, observation);
    });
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
