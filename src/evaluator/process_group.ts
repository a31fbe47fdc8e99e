import { Refusal } from "../model/refusal.ts";
import { systemReason } from "../workspace/file_errors.ts";
import type { Host } from "./host.ts";

export interface SpawnOptions extends Deno.CommandOptions {
  /** The program makes the session by itself. */
  readonly leadsSession?: boolean;
}

/** Starts a program as the leader of a new session and group, out of the terminal's reach. */
export function spawnGroup(
  { setsid, windows }: Host,
  argv: readonly string[],
  { leadsSession, ...options }: SpawnOptions,
): Deno.ChildProcess {
  const [program, ...args] = setsid && !leadsSession ? [setsid, "--", ...argv] : argv;
  // On Windows `detached` would open a console for each run, and a tree needs no group there.
  const detached = !setsid && !leadsSession && !windows;
  return new Deno.Command(program, { ...options, args, detached }).spawn();
}

/** The program that ends a tree where `Deno.kill` cannot. */
export function killProgram(windows: boolean): string {
  return windows ? "taskkill" : "kill";
}

/** Without the `kill` program, a run with a scoped `--allow-run` could not end a test's group. */
export function assertCanKill(): void {
  try {
    new Deno.Command("kill", { args: ["-l"] }).outputSync();
  } catch (error) {
    throw new Refusal("with a scoped --allow-run, ending a test takes the `kill` program", {
      details: [systemReason(error)],
      hint: /LD_\w+ environment/.test(systemReason(error))
        ? "unset that variable for mbr, and set it in a script around the command"
        : "add --allow-run=kill, and install it if it is missing (Debian has it in procps)",
    });
  }
}

/** Kills a child of ours that is still running, and its group. */
export async function killRunning(host: Host, child: Deno.ChildProcess): Promise<void> {
  // Windows finds a tree through its living root. Elsewhere the child goes first, as it may not
  // have made its group yet.
  if (host.windows) await runKiller(host, ["/T", "/F", "/PID", String(child.pid)]);
  try {
    child.kill("SIGKILL");
  } catch {
    // It has just ended.
  }
  await killGroup(host, child.pid);
}

/**
 * Kills what is left of a child's group. The number cannot be reused while the group has a member.
 * Windows gives no such guarantee, so there nothing is signalled once the child has ended.
 */
export function killGroup(host: Host, leader: number): Promise<void> | undefined {
  if (host.windows) return;
  if (!host.unrestricted) return runKiller(host, ["-s", "KILL", "--", `-${leader}`]);
  killProcess(-leader);
}

export function killProcess(pid: number): void {
  try {
    Deno.kill(pid, "SIGKILL");
  } catch {
    // It is gone already, which is the common case.
  }
}

async function runKiller({ windows }: Host, args: string[]): Promise<void> {
  const options = { args, stdin: "null", stdout: "null", stderr: "null" } as const;
  await new Deno.Command(killProgram(windows), options).spawn().status;
}
