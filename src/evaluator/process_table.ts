import type { Host } from "./host.ts";

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session?: number;
  /** The value of our variable in its environment. */
  readonly run?: number;
}

/** Lists the system's living processes, or at least all those that could be ours. */
export type ProcessTable = () => Process[];

export function processTable(host: Host, variable: string): ProcessTable | undefined {
  if (host.seesProcesses) return procTable(variable);
  return !host.windows && host.unrestricted ? psTable(variable) : undefined;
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
function readProc(pid: number, file: string): string {
  try {
    return Deno.readTextFileSync(`/proc/${pid}/${file}`);
  } catch {
    return "";
  }
}

function readStat(pid: number) {
  const stat = readProc(pid, "stat");
  if (!stat) return undefined;
  // The name before these fields may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [parent, session, threads, started] = [1, 3, 17, 19].map((at) => Number(fields[at]));
  return { parent, session, started, dead: fields[0] === "Z" && threads <= 1 };
}

/** From `ps`, as on macOS. It shows the environment, but no session. */
function psTable(variable: string): ProcessTable {
  const args = ["axeww", "-o", "pid=", "-o", "ppid=", "-o", "command="];
  return () => {
    try {
      const { stdout } = new Deno.Command("ps", { args }).outputSync();
      const rows = new TextDecoder().decode(stdout).matchAll(/^ *(\d+) +(\d+) (.*)$/gm);
      return Array.from(rows, ([, pid, parent, command]) => {
        return { pid: Number(pid), parent: Number(parent), run: runIn(command, variable) };
      });
    } catch {
      // Without `ps`, groups still end.
      return [];
    }
  };
}
