import { fromFileUrl } from "@std/path";

const CLI = fromFileUrl(new URL("../cli.ts", import.meta.url));
const POLL_MILLISECONDS = 50;
const GRACE_SECONDS = 5;
const TICKS_PER_SECOND = 100;

/** The mbr under measurement: `MBR_BIN`, or else this checkout. */
export const MBR: readonly string[] = Deno.env.has("MBR_BIN")
  ? [Deno.env.get("MBR_BIN")!]
  : [Deno.execPath(), "run", "-A", CLI];

/** Aborted on Ctrl-C, which does not reach the process groups that are started here. */
export const interruption = new AbortController();

export interface Usage {
  readonly megabytes: number;
  readonly descriptors: number;
}

export interface Supervised {
  /** In seconds since the epoch. */
  readonly startedAt: number;
  readonly seconds: number;
  /** Null when it was stopped. */
  readonly exitCode: number | null;
  /** Of the process itself, without its children. */
  readonly peakMegabytes: number;
  /** The same, in all its threads. */
  readonly processorSeconds: number;
  readonly usage: readonly Usage[];
}

export interface Limits {
  readonly cap: number;
  readonly env?: Record<string, string>;
  readonly showErrors?: boolean;
  readonly stopWhen?: () => boolean;
}

export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "mbr-bench-" });
  try {
    return await work(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Runs a program in a group of its own, watching its memory, until it ends or must be stopped. */
export function supervise(
  argv: readonly string[],
  cwd: string,
  limits: Limits,
): Promise<Supervised> {
  interruption.signal.throwIfAborted();
  return withScratch(async (tmp) => {
    const startedAt = Date.now() / 1000;
    const elapsed = () => Date.now() / 1000 - startedAt;
    const child = new Deno.Command(argv[0], {
      args: argv.slice(1),
      cwd,
      env: { ...limits.env, TMPDIR: tmp },
      stdin: "null",
      stdout: "null",
      stderr: limits.showErrors ? "inherit" : "null",
      detached: true,
    }).spawn();

    const usage: Usage[] = [];
    let [peakMegabytes, processorSeconds] = [0, 0];
    let stoppedAt: number | undefined;
    const poll = setInterval(() => {
      const now = readUsage(child.pid);
      if (now) usage.push(now);
      peakMegabytes = Math.max(peakMegabytes, now?.peak ?? 0);
      processorSeconds = now?.seconds ?? processorSeconds;
      if (stoppedAt !== undefined) {
        if (elapsed() - stoppedAt > GRACE_SECONDS) signalGroup(child.pid, "SIGKILL");
      } else if (elapsed() > limits.cap || interruption.signal.aborted || limits.stopWhen?.()) {
        stoppedAt = elapsed();
        signalGroup(child.pid, "SIGTERM");
      }
    }, POLL_MILLISECONDS);
    const { code } = await child.status.finally(() => clearInterval(poll));
    interruption.signal.throwIfAborted();
    const exitCode = stoppedAt === undefined ? code : null;
    const seconds = stoppedAt ?? elapsed();
    return { startedAt, seconds, exitCode, peakMegabytes, processorSeconds, usage };
  });
}

export function signalGroup(leader: number, signal: Deno.Signal): void {
  try {
    Deno.kill(-leader, signal);
  } catch { /* The group has ended. */ }
}

function readUsage(pid: number): Usage & { peak: number; seconds: number } | undefined {
  try {
    const status = Deno.readTextFileSync(`/proc/${pid}/status`);
    const megabytes = (field: string) => Number(status.match(`${field}:\\s*(\\d+)`)![1]) / 1024;
    const descriptors = [...Deno.readDirSync(`/proc/${pid}/fd`)].length;
    // The user and system times are the 12th and 13th fields after the program's name.
    const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ").at(-1)!.split(" ");
    const seconds = (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
    return { megabytes: megabytes("VmRSS"), peak: megabytes("VmHWM"), descriptors, seconds };
  } catch {
    return undefined; // It has just ended.
  }
}
