import { join } from "@std/path";
import { PROBE_VARIABLE } from "../model/hints.ts";
import { type Observation, wasCutShort } from "../model/observation.ts";
import { candidateParts } from "../source/candidate.ts";
import { Copies, type Copy } from "../workspace/copies.ts";
import { cannotWrite } from "../workspace/file_errors.ts";
import { BuildCacheAdvice } from "../workspace/reuse/build_cache_advice.ts";
import { OTHER_TEMPORARY_PLACE, Scratch } from "../workspace/scratch.ts";
import type { Command, Snapshot } from "../workspace/snapshot.ts";
import { launch } from "./launch.ts";
import { LogReader } from "./logs_left.ts";
import { reportsPath, withReports } from "./probe_reports.ts";
import { Supervisor } from "./supervisor.ts";
import type { Runner, Trial, Variation } from "./trial.ts";

export const DEFAULT_OUTPUT_LIMIT = 2 ** 20;

/** A test that fails for want of space has given no verdict. */
const DISK_FULL = /No space left on device|Disk quota exceeded/i;

export interface LocalOptions {
  /** Bytes kept of each stream. */
  readonly outputLimit?: number;
  /** Leave every copy, as its command left it, in the folder `scratchPath`. */
  readonly keepCopies?: boolean;
  readonly onNotice?: (message: string) => void;
}

/** Runs trials on this machine, as many at once as it is given. */
export class LocalRunner implements Runner {
  readonly #copies: Copies;
  readonly #advice: BuildCacheAdvice;
  readonly #logs: LogReader;
  readonly #supervisor: Supervisor;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly options: LocalOptions = {},
    private readonly scratch: Scratch = new Scratch(),
  ) {
    this.#copies = new Copies(snapshot, scratch);
    this.#logs = new LogReader(snapshot);
    this.#advice = new BuildCacheAdvice(snapshot, options.onNotice);
    try {
      this.#supervisor = new Supervisor(scratch);
    } catch (error) {
      scratch.close();
      throw cannotWrite(scratch.path, error, OTHER_TEMPORARY_PLACE);
    }
  }

  get scratchPath(): string {
    return this.scratch.path;
  }

  async run(trial: Trial): Promise<Observation> {
    trial.signal?.throwIfAborted();
    if (this.#closing) throw closedError();
    const controller = new AbortController();
    const forward = () => controller.abort(trial.signal?.reason);
    trial.signal?.addEventListener("abort", forward);
    const observation = this.#observe(trial, controller.signal);
    this.#running.set(controller, observation);
    try {
      return await observation;
    } finally {
      this.#running.delete(controller);
      trial.signal?.removeEventListener("abort", forward);
    }
  }

  /** Cancels what still runs, and leaves no process or temporary file. */
  close(): Promise<void> {
    return this.#closing ??= this.#close();
  }

  async #observe(trial: Trial, signal: AbortSignal): Promise<Observation> {
    const { commands, stdin } = this.snapshot;
    const { variation = {} } = trial;
    const command = varied(commands[trial.command ?? 0], variation);
    const copy = await this.#copies.make(trial, signal);
    let ended = false;
    const { workspace, tmp } = copy;
    try {
      signal.throwIfAborted();
      const windowsTmp = this.#supervisor.host.windows ? { TEMP: tmp, TMP: tmp } : undefined;
      const running = launch(this.#supervisor, {
        argv: [...trial.wrapper ?? [], ...argvIn(copy, command)],
        cwd: workspace,
        env: {
          TMPDIR: tmp,
          ...windowsTmp,
          ...variation.env ?? this.snapshot.env,
          PWD: workspace,
          [PROBE_VARIABLE]: reportsPath(tmp),
        },
        stdin: stdin ? [...candidateParts(trial.candidate)].flatMap((p) => p.chunks) : undefined,
        outputLimit: this.options.outputLimit ?? DEFAULT_OUTPUT_LIMIT,
        timeoutMilliseconds: trial.timeoutMilliseconds,
        memory: trial.memory,
        cancelled: new Promise((resolve) => signal.onabort = resolve),
      });
      this.#copies.workAhead();
      const result = await running;
      ended = !wasCutShort(result.outcome);
      signal.throwIfAborted();
      if (DISK_FULL.test(new TextDecoder().decode(result.stderr.bytes))) {
        this.#copies.assertRoom(copy);
      }
      this.#advice.consider(workspace, result.milliseconds);
      trial.inspect?.(workspace);
      const logs = this.#logs.logsLeft(workspace, result);
      return {
        ...result,
        ...logs && { logs },
        stderr: withReports(result.stderr, tmp),
        folders: { workspace, tmp },
      };
    } finally {
      if (!this.options.keepCopies) this.#copies.release(copy, !ended);
    }
  }

  async #close(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort(closedError());
    await Promise.allSettled([this.#copies.close(), ...this.#running.values()]);
    this.#supervisor.sweep();
    if (!this.options.keepCopies && !this.scratch.close()) {
      this.options.onNotice?.(`could not remove the temporary folder ${this.scratch.path}`);
    }
    await this.#supervisor.close();
  }
}

export function closedError(): DOMException {
  return new DOMException("the evaluator is closed", "AbortError");
}

function varied(command: Command, { program, args, absolute = [] }: Variation): Command {
  if (!args) return command;
  const argv = [program ?? command.argv[0], ...args];
  return { argv, absolute, program: program ? "searched" : command.program };
}

function argvIn({ workspace }: Copy, { argv, program, absolute }: Command): string[] {
  return argv.map((word, index) =>
    absolute.includes(index) || index === 0 && program === "copied" ? join(workspace, word) : word
  );
}
