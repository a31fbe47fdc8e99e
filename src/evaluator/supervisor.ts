import type { Scratch } from "../workspace/scratch.ts";
import { Guardian } from "./guardian.ts";
import { type Host, inspectHost } from "./host.ts";
import { assertCanKill, killGroup, killProcess, killRunning, spawnGroup } from "./process_group.ts";
import { processTable } from "./process_table.ts";
import { Strays } from "./strays.ts";

/** A command and all that it starts. */
export interface ProcessTree {
  readonly child: Deno.ChildProcess;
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
  #runs = 0;

  constructor(scratch: Scratch) {
    // The name is our own, so that an mbr run by a test does not overwrite the outer one's mark.
    this.#variable = `MBR_RUN_${scratch.owner}`;
    const { unrestricted, windows } = this.host;
    if (!unrestricted && !windows) assertCanKill();
    const table = processTable(this.host, this.#variable);
    this.#strays = table && new Strays(table);
    if (unrestricted && !windows) this.#guardian = new Guardian(this.host, scratch, this.#variable);
  }

  spawn(argv: readonly string[], options: Deno.CommandOptions): ProcessTree {
    const run = this.#runs++;
    const env = { ...options.env, [this.#variable]: String(run).padStart(10, "0") };
    const child = spawnGroup(this.host, argv, { ...options, env });
    this.#strays?.begin(run);
    this.#guardian?.watch(child.pid);
    return {
      child,
      kill: async () => {
        // Listed first, since descent is the only proof for some, and dies with their parents.
        const doomed = this.#strays?.abandon(run) ?? [];
        await killRunning(this.host, child);
        doomed.forEach(killProcess);
      },
      reap: async () => {
        await killGroup(this.host, child.pid);
        this.#guardian?.forget(child.pid);
        this.#strays?.end(run, child.pid);
      },
    };
  }

  /** Ends the strays of all reaped trees now. */
  sweep(): void {
    this.#strays?.sweep();
  }

  /** Call it last: until then, the death of mbr still cleans up. */
  async close(): Promise<void> {
    await this.#guardian?.dismiss();
  }
}
