import type { Mechanism } from "../model/confinement.ts";
import { PROBE_VARIABLE } from "../model/hints.ts";
import { type Observation, wasCutShort } from "../model/observation.ts";
import { Refusal } from "../model/refusal.ts";
import { candidateParts } from "../source/candidate.ts";
import type { Copy } from "../workspace/copy.ts";
import { argvIn, variablesIn } from "../workspace/command_in_copy.ts";
import { cannotWrite } from "../workspace/file_errors.ts";
import { buildFolders } from "../workspace/reuse/build_folders.ts";
import { OTHER_TEMPORARY_PLACE, Scratch } from "../workspace/scratch.ts";
import type { Command, Snapshot } from "../workspace/snapshot.ts";
import { Workspaces } from "../workspace/workspaces.ts";
import { failedLaunch, launch } from "./launch.ts";
import { LogReader } from "./logs_left.ts";
import { reportsPath, withReports } from "./probe_reports.ts";
import { openSandbox } from "./sandbox/open_sandbox.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";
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

/** Runs trials on this machine, as many at once as it is given, each in the sandbox. */
export class LocalRunner implements Runner {
  readonly #workspaces: Workspaces;
  readonly #logs: LogReader;
  readonly #sandbox: Sandbox;
  /** For the views that want no namespaces. */
  #second: Sandbox | undefined;
  readonly #supervisor: Supervisor;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  /** The commands of which a watched run has shown the sandbox where they write. */
  readonly #known = new Set<number>();
  #closing: Promise<void> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly options: LocalOptions = {},
    private readonly scratch: Scratch = new Scratch(),
  ) {
    this.#workspaces = new Workspaces(snapshot, scratch);
    this.#logs = new LogReader(snapshot);
    let sandbox: Sandbox | undefined;
    try {
      this.#sandbox = sandbox = openSandbox(snapshot, scratch);
      this.#supervisor = new Supervisor(scratch);
    } catch (error) {
      sandbox?.close?.();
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
    const observation = this.#observeUnhindered(trial, controller.signal);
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

  /** Only a watched run may write everywhere, so a command's first runs are watched. */
  async #observeUnhindered(trial: Trial, signal: AbortSignal): Promise<Observation> {
    const { command = 0 } = trial;
    const sandbox = this.#sandboxFor(trial);
    const watched = { ...trial, watch: trial.watch ?? "record" };
    const isKnown = !sandbox.widens || this.#known.has(command);
    let observation = await this.#observe(isKnown ? trial : watched, signal);
    while (sandbox.widens?.(observation)) observation = await this.#observe(watched, signal);
    this.#known.add(command);
    return observation;
  }

  async #observe(trial: Trial, signal: AbortSignal): Promise<Observation> {
    const { commands, stdin, site } = this.snapshot;
    const { variation = {}, view = {}, watch, inOwnFolder } = trial;
    const command = varied(commands[trial.command ?? 0], variation);
    const sandbox = this.#sandboxFor(trial);
    const { ownPath, mechanism } = sandbox;
    if (variation.needsSandbox && mechanism === "none") {
      const folders = { workspace: this.scratch.path, tmp: this.scratch.path };
      return { ...failedLaunch("it runs your code, and there is no sandbox"), folders };
    }
    if (view.needsOwnPath && !ownPath) throw lacksOwnPath(site!.top, mechanism);
    const atOwnPath = Boolean(view.atOwnPath && ownPath);
    const { copy, builds, release } = await this.#workspaces.prepare(trial, atOwnPath, signal);
    let ended = false;
    const { tmp } = copy;
    const workspace = inOwnFolder ? site!.top : atOwnPath ? ownPath! : copy.workspace;
    try {
      signal.throwIfAborted();
      const { leave, ...enclosure } = sandbox.enclose({
        argv: [...trial.wrapper ?? [], ...argvIn(workspace, command)],
        env: this.#variables(copy, workspace, command, variation),
        ...{ copy, workspace, builds, watch, inOwnFolder, offline: view.offline },
      });
      const running = launch(this.#supervisor, {
        ...enclosure,
        stdin: stdin ? [...candidateParts(trial.candidate)].flatMap((p) => p.chunks) : undefined,
        outputLimit: this.options.outputLimit ?? DEFAULT_OUTPUT_LIMIT,
        timeoutMilliseconds: trial.timeoutMilliseconds,
        memory: trial.memory,
        cancelled: new Promise((resolve) => signal.onabort = resolve),
      });
      this.#workspaces.workAhead();
      const result = leave(await running);
      ended = !wasCutShort(result.outcome);
      signal.throwIfAborted();
      if (DISK_FULL.test(new TextDecoder().decode(result.stderr.bytes))) {
        this.#workspaces.assertRoom(copy);
      }
      trial.inspect?.(copy.workspace);
      return {
        ...result,
        logs: this.#logs.logsLeft(copy.workspace, result),
        stderr: withReports(result.stderr, tmp, trial.isProbe ? copy.workspace : undefined),
        folders: { workspace, tmp },
        mechanism,
        effects: watch &&
          { ...result.effects, builds: buildFolders(copy.workspace, this.snapshot) },
      };
    } finally {
      if (!this.options.keepCopies) release(!ended);
    }
  }

  #sandboxFor({ view }: Trial): Sandbox {
    if (!view?.withoutNamespaces || this.#sandbox.mechanism !== "namespaces") return this.#sandbox;
    this.#second ??= openSandbox(this.snapshot, this.scratch, 1);
    return this.#second.mechanism === "none" ? this.#sandbox : this.#second;
  }

  #variables(
    { tmp }: Copy,
    workspace: string,
    command: Command,
    { env = this.snapshot.env }: Variation,
  ): Record<string, string> {
    return {
      TMPDIR: tmp,
      ...this.#supervisor.host.windows && { TEMP: tmp, TMP: tmp },
      ...variablesIn(workspace, command, env),
      PWD: workspace,
      [PROBE_VARIABLE]: reportsPath(tmp),
    };
  }

  async #close(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort(closedError());
    await Promise.allSettled([this.#workspaces.close(), ...this.#running.values()]);
    this.#supervisor.sweep();
    await Promise.all([this.#sandbox.close?.(), this.#second?.close?.(), this.scratch.settled()]);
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
  return { ...command, argv, absolute, program: program ? "searched" : command.program };
}

function lacksOwnPath(top: string, mechanism: Mechanism): Refusal {
  const hasNamespaces = mechanism === "namespaces";
  return new Refusal(`the failure shows only at ${top}, and the copy cannot be shown there`, {
    hint: hasNamespaces ? "put that folder back" : "that takes a sandbox of namespaces",
    status: "execution-failed",
  });
}
