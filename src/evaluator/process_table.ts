import { type Host, seesMemory } from "./host.ts";

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session?: number;
  /** The value of our variable in its environment. */
  readonly run?: number;
  readonly residentBytes?: number;
}

/** Lists the system's living processes, or at least all those that could be ours. */
export type ProcessTable = () => Process[];

export function processTable(host: Host, variable: string): ProcessTable | undefined {
  if (host.seesProcesses) return procTable(variable);
  return !host.windows && seesMemory(host) ? psTable(variable) : undefined;
}

/** The processes that fit, and all that descend from them. */
export function withDescendants(
  processes: readonly Process[],
  fits: (process: Process) => boolean,
): Process[] {
  const found = new Set(processes.filter(fits));
  for (const { pid } of found) {
    for (const process of processes) if (process.parent === pid) found.add(process);
  }
  return [...found];
}

function runIn(environment: string, variable: string): number | undefined {
  const value = new RegExp(`(?:^|[\\0 ])${variable}=(\\d+)`).exec(environment)?.[1];
  return value === undefined ? undefined : Number(value);
}

/** From Linux's `/proc`. */
function procTable(variable: string): ProcessTable {
  const birth = readStat(Deno.pid)?.started ?? 0;
  // Processes that are older than we are need no second look.
  let elders = new Set([Deno.pid]);
  return () => {
    const pids = Array.from(Deno.readDirSync("/proc"), ({ name }) => Number(name));
    elders = new Set(pids.filter((pid) => elders.has(pid)));
    return pids.flatMap((pid) => {
      const stat = pid && !elders.has(pid) && readStat(pid);
      if (!stat || stat.dead) return [];
      if (stat.started < birth) elders.add(pid);
      if (elders.has(pid)) return [];
      return { pid, ...stat, run: runIn(readProc(pid, "environ"), variable) };
    });
  };
}

/** Empty for a process that has ended or belongs to another user. */
export function readProc(pid: number, file: string): string {
  try {
    return Deno.readTextFileSync(`/proc/${pid}/${file}`);
  } catch {
    return "";
  }
}

interface ProcessStatus {
  readonly parent: number;
  readonly session: number;
  readonly started: number;
  readonly dead: boolean;
  /** The processor time of the children that it has waited for. */
  readonly childrenTicks: number;
}

export function readStat(pid: number): ProcessStatus | undefined {
  const stat = readProc(pid, "stat");
  if (!stat) return undefined;
  // The name before these fields may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [parent, session, threads, started] = [1, 3, 17, 19].map((at) => Number(fields[at]));
  const childrenTicks = Number(fields[13]) + Number(fields[14]);
  return { parent, session, started, childrenTicks, dead: fields[0] === "Z" && threads <= 1 };
}

/** From `ps`, as on macOS. It shows no session, and there no environment of a system program. */
function psTable(variable: string): ProcessTable {
  const args = ["axeww", "-o", "pid=", "-o", "ppid=", "-o", "rss=", "-o", "command="];
  return () => {
    try {
      const { stdout } = new Deno.Command("ps", { args }).outputSync();
      const rows = new TextDecoder().decode(stdout).matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm);
      return Array.from(rows, ([, pid, parent, kibibytes, command]) => {
        return {
          pid: Number(pid),
          parent: Number(parent),
          residentBytes: 1024 * Number(kibibytes),
          run: runIn(command, variable),
        };
      });
    } catch {
      // Without `ps`, groups still end.
      return [];
    }
  };
}
