import type { Scratch } from "../workspace/scratch.ts";
import { Guardian } from "./guardian.ts";
import { type Host, inspectHost } from "./host.ts";
import { type MemoryAllowance, MemoryWatch, type WatchedMemory } from "./memory_watch.ts";
import {
  assertCanKill,
  killGroup,
  killProcess,
  killRunning,
  spawnGroup,
  type SpawnOptions,
} from "./process_group.ts";
import { processTable } from "./process_table.ts";
import { ProcessorTimes } from "./processor_time.ts";
import { Strays } from "./strays.ts";
import { type RunMarks, tableGauge } from "./table_gauge.ts";
import { type WindowsJob, WindowsJobs } from "./windows_job.ts";

type TreeMarks = RunMarks & { readonly job?: WindowsJob };

/** A command and all that it starts. */
export interface ProcessTree {
  readonly child: Deno.ChildProcess;
  /** Absent where the host shows no memory. */
  readonly memory: WatchedMemory | undefined;
  /** Known once the command has ended, where the host shows it. */
  readonly processorMilliseconds: Promise<number | undefined> | undefined;
  /** Ends the command early. */
  kill(): Promise<void>;
  /** Ends what the command left behind. Call it once, when the command has ended. */
  reap(): Promise<void>;
}

/** Starts process trees, and sees to it that they end, by every means that this host has. */
export class Supervisor {
  readonly host: Host = inspectHost();
  readonly #variable: string;
  readonly #strays: Strays | undefined;
  readonly #guardian: Guardian | undefined;
  readonly #jobs: WindowsJobs | undefined;
  readonly #memory: MemoryWatch<TreeMarks> | undefined;
  readonly #times: ProcessorTimes | undefined;
  #runs = 0;

  constructor(scratch: Scratch) {
    // The name is our own, so that an mbr run by a test does not overwrite the outer one's mark.
    this.#variable = `MBR_RUN_${scratch.owner}`;
    const { unrestricted, windows, hasJobs, seesProcesses } = this.host;
    if (!unrestricted && !windows) assertCanKill();
    const table = processTable(this.host, this.#variable);
    if (table && unrestricted) this.#strays = new Strays(table);
    if (unrestricted && !windows) this.#guardian = new Guardian(this.host, scratch, this.#variable);
    if (hasJobs) this.#jobs = new WindowsJobs();
    if (seesProcesses) this.#times = new ProcessorTimes();
    const gauge = this.#jobs ?? (table && tableGauge(table));
    this.#memory = gauge && new MemoryWatch<TreeMarks>(gauge);
  }

  spawn(
    argv: readonly string[],
    options: SpawnOptions,
    allowance?: MemoryAllowance,
  ): ProcessTree {
    const run = this.#runs++;
    const env = { ...options.env, [this.#variable]: String(run).padStart(10, "0") };
    const child = spawnGroup(this.host, argv, { ...options, env });
    const leader = child.pid;
    const job = this.#jobs?.enclose(leader);
    this.#strays?.begin(run);
    this.#guardian?.watch(leader);
    this.#times?.begin(leader);
    const timed = () => this.#times?.end(leader);
    const memory = allowance && this.#memory?.watch({ run, leader, job }, allowance);
    return {
      child,
      memory,
      processorMilliseconds: this.#times && child.status.then(timed, timed),
      kill: async () => {
        // Listed first, since descent is the only proof for some, and dies with their parents.
        const doomed = this.#strays?.abandon(run) ?? [];
        await killRunning(this.host, child);
        doomed.forEach(killProcess);
      },
      reap: async () => {
        memory?.stop();
        await (job ? job.close() : killGroup(this.host, leader));
        this.#guardian?.forget(leader);
        this.#strays?.end(run, leader);
      },
    };
  }

  /** Ends the strays of all reaped trees now. */
  sweep(): void {
    this.#strays?.sweep();
  }

  /** Call it last: until then, the death of mbr still cleans up. */
  async close(): Promise<void> {
    this.#memory?.close();
    this.#jobs?.close();
    await this.#guardian?.dismiss();
  }
}
