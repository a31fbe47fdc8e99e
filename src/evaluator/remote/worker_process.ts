import { Capture } from "../capture.ts";
import { within } from "../deadline.ts";
import { inspectHost } from "../host.ts";
import { killRunning, spawnGroup } from "../process_group.ts";

const STDERR_BYTES = 8192;
const SHOWN_LINES = 3;

/** The local end of a worker: `ssh`, `srun` or whatever else its command is. */
export class WorkerProcess {
  readonly child: Deno.ChildProcess;
  /** The exit code, where a signal counts as 128 and its number. */
  readonly exited: Promise<number>;
  readonly #host = inspectHost();
  readonly #stderr: Capture;

  /** It gets its own group, so that Ctrl-C reaches mbr alone, which then ends it in order. */
  constructor(argv: readonly string[]) {
    this.child = spawnGroup(this.#host, argv, { stdin: "piped", stdout: "piped", stderr: "piped" });
    this.exited = this.child.status.then(({ code }) => code, () => 128);
    this.#stderr = new Capture(this.child.stderr, STDERR_BYTES);
  }

  get lastWords(): string[] {
    const lines = new TextDecoder().decode(this.#stderr.output.bytes).split("\n");
    return lines.map((line) => line.replace(/^setsid: /, "").trim()).filter((line) => line).slice(
      -SHOWN_LINES,
    );
  }

  /** Gives it this long to exit by itself. Then TERM, which takes a job out of a queue; then KILL. */
  async stop(patience: number): Promise<number> {
    if (await within(patience, this.exited) === undefined) {
      if (!this.#host.windows) this.#terminate();
      if (await within(2000, this.exited) === undefined) await killRunning(this.#host, this.child);
    }
    const code = await this.exited;
    await within(100, this.#stderr.ended);
    await this.#stderr.cancel();
    return code;
  }

  #terminate(): void {
    try {
      if (this.#host.unrestricted) Deno.kill(-this.child.pid, "SIGTERM");
      else this.child.kill("SIGTERM");
    } catch {
      // It has just ended, or has no group yet; KILL follows.
    }
  }
}
