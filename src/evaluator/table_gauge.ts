import type { MemoryGauge } from "./memory_watch.ts";
import { type Process, type ProcessTable, readProc, withDescendants } from "./process_table.ts";

/** What marks the processes of one run. */
export interface RunMarks {
  readonly run: number;
  readonly leader: number;
}

/** Finds each tree in the process table. `ps` lists sizes there, and `/proc` has them on request. */
export function tableGauge(table: ProcessTable): MemoryGauge<RunMarks> {
  let processes: Process[] = [];
  const total = ({ run, leader }: RunMarks, sizeOf: (process: Process) => number) =>
    withDescendants(
      processes,
      (one) => one.pid === leader || one.session === leader || one.run === run,
    ).reduce((sum, process) => sum + sizeOf(process), 0);
  const resident = ({ pid, residentBytes }: Process) =>
    residentBytes ?? bytesIn(readProc(pid, "status"), /^Vm(?:RSS|Swap):\s*(\d+)/gm);
  const proportional = (process: Process) =>
    process.residentBytes ??
      (bytesIn(readProc(process.pid, "smaps_rollup"), /^(?:Swap)?Pss:\s*(\d+)/gm) ||
        resident(process));
  return {
    read(trees) {
      processes = table();
      return trees.map((tree) => total(tree, resident));
    },
    readExactly: (tree) => total(tree, proportional),
  };
}

function bytesIn(text: string, kibibytes: RegExp): number {
  return [...text.matchAll(kibibytes)].reduce((sum, [, size]) => sum + 1024 * Number(size), 0);
}
