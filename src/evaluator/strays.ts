import { killProcess } from "./process_group.ts";

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  /** In clock ticks since boot. */
  readonly started: number;
  readonly dead: boolean;
}

/** Sweeps end when one finds nothing. This bounds them for a process that cannot die yet. */
const MOST_ROUNDS = 50;

/**
 * Ends the processes that left their run's group, through Linux's `/proc`. A process is ours if
 * it is in a session that we made, carries the variable that we gave the run, or descends from
 * such a process. Its working folder proves nothing: a user's shell may be looking at a copy.
 */
export class Strays {
  readonly #running = new Set<number>();
  readonly #endedSessions = new Set<number>();
  /** Processes that are older than we are, and so need no second look. */
  #elders = new Set<number>();
  readonly #birth = readProcess(Deno.pid)?.started ?? 0;

  constructor(private readonly variable: string) {}

  begin(run: number): void {
    this.#running.add(run);
  }

  /** Gives up a run that is still going, and lists its processes. */
  abandon(run: number): number[] {
    this.#running.delete(run);
    return this.#find();
  }

  end(run: number, session: number): void {
    this.#running.delete(run);
    this.#endedSessions.add(session);
  }

  /** Kills all that the ended runs left behind. */
  sweep(): void {
    const killed = new Set<number>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const found = this.#find().filter((pid) => !killed.has(pid));
      if (found.length === 0) break;
      for (const pid of found) {
        killProcess(pid);
        killed.add(pid);
      }
    }
    this.#endedSessions.clear();
  }

  #find(): number[] {
    const young = this.#youngProcesses();
    // We have reaped each leader, so a process with its number shows that the number was reused.
    for (const { pid } of young) this.#endedSessions.delete(pid);
    const ours = new Set(
      young.filter(({ pid, session, dead }) =>
        !dead && (this.#endedSessions.has(session) || this.#carriesEndedRun(pid))
      ).map(({ pid }) => pid),
    );
    for (const ancestor of ours) {
      for (const { pid, parent, dead } of young) if (parent === ancestor && !dead) ours.add(pid);
    }
    return [...ours];
  }

  #youngProcesses(): Process[] {
    const young: Process[] = [];
    const elders = new Set<number>();
    for (const { name } of Deno.readDirSync("/proc")) {
      const pid = Number(name);
      if (!pid) continue;
      if (pid === Deno.pid || this.#elders.has(pid)) {
        elders.add(pid);
        continue;
      }
      const process = readProcess(pid);
      if (process && process.started >= this.#birth) young.push(process);
      else if (process) elders.add(pid);
    }
    this.#elders = elders;
    return young;
  }

  #carriesEndedRun(pid: number): boolean {
    const environment = readProc(pid, "environ");
    const at = environment.indexOf(`${this.variable}=`);
    if (at < 0 || at > 0 && environment[at - 1] !== "\0") return false;
    return !this.#running.has(parseInt(environment.slice(at + this.variable.length + 1)));
  }
}

/** Empty for a process that has ended or belongs to another user. */
function readProc(pid: number, file: string): string {
  try {
    return Deno.readTextFileSync(`/proc/${pid}/${file}`);
  } catch {
    return "";
  }
}

function readProcess(pid: number): Process | undefined {
  const stat = readProc(pid, "stat");
  if (!stat) return undefined;
  // The name before these fields may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [parent, session, started] = [fields[1], fields[3], fields[19]].map(Number);
  return { pid, parent, session, started, dead: fields[0] === "Z" };
}
