import { delay } from "@std/async/delay";
import type { MemoryGauge } from "./memory_watch.ts";

const SYMBOLS = {
  CreateJobObjectW: { parameters: ["pointer", "pointer"], result: "pointer" },
  SetInformationJobObject: { parameters: ["pointer", "i32", "buffer", "u32"], result: "i32" },
  QueryInformationJobObject: {
    parameters: ["pointer", "i32", "buffer", "u32", "pointer"],
    result: "i32",
  },
  AssignProcessToJobObject: { parameters: ["pointer", "pointer"], result: "i32" },
  TerminateJobObject: { parameters: ["pointer", "u32"], result: "i32" },
  OpenProcess: { parameters: ["u32", "i32", "u32"], result: "pointer" },
  K32GetProcessMemoryInfo: { parameters: ["pointer", "buffer", "u32"], result: "i32" },
  CloseHandle: { parameters: ["pointer"], result: "i32" },
} as const;

const ACCESS = { terminate: 0x1, setQuota: 0x100, queryLimited: 0x1000, readMemory: 0x10 };
// The layouts are those of 64-bit Windows, the only kind that Deno runs on.
const EXTENDED_LIMITS = { kind: 9, bytes: 144, flagsAt: 16, killOnClose: 0x2000 };
const PROCESS_LIST = { kind: 3, most: 4096 };
const MEMORY_COUNTERS = { bytes: 72, workingSetAt: 16 };
const ENDING = { rounds: 200, pauseMilliseconds: 5 };

type Kernel = Deno.DynamicLibrary<typeof SYMBOLS>["symbols"];

/**
 * Windows has no process groups, but a job holds a process and all that it starts from then on,
 * orphans too. The system ends a job whose last handle closes, so it also ends when mbr is killed.
 */
export class WindowsJobs implements MemoryGauge<{ job?: WindowsJob }> {
  readonly #library = Deno.dlopen("kernel32.dll", SYMBOLS);

  /** There is no job for a process that has ended already. */
  enclose(pid: number): WindowsJob | undefined {
    const kernel = this.#library.symbols;
    const job = kernel.CreateJobObjectW(null, null);
    const limits = new Uint8Array(EXTENDED_LIMITS.bytes);
    new DataView(limits.buffer).setUint32(
      EXTENDED_LIMITS.flagsAt,
      EXTENDED_LIMITS.killOnClose,
      true,
    );
    kernel.SetInformationJobObject(job, EXTENDED_LIMITS.kind, limits, limits.length);
    const assign = (process: Deno.PointerValue) => kernel.AssignProcessToJobObject(job, process);
    if (withProcess(kernel, pid, ACCESS.terminate | ACCESS.setQuota, assign)) {
      return new WindowsJob(kernel, job);
    }
    kernel.CloseHandle(job);
  }

  read(trees: readonly { job?: WindowsJob }[]): number[] {
    return trees.map(({ job }) => job?.residentBytes ?? 0);
  }

  close(): void {
    this.#library.close();
  }
}

export class WindowsJob {
  constructor(private readonly kernel: Kernel, private readonly handle: Deno.PointerValue) {}

  get residentBytes(): number {
    const counters = new Uint8Array(MEMORY_COUNTERS.bytes);
    const workingSet = (process: Deno.PointerValue) =>
      this.kernel.K32GetProcessMemoryInfo(process, counters, counters.length) &&
      Number(new DataView(counters.buffer).getBigUint64(MEMORY_COUNTERS.workingSetAt, true));
    const access = ACCESS.queryLimited | ACCESS.readMemory;
    return this.#members()
      .reduce((sum, pid) => sum + withProcess(this.kernel, pid, access, workingSet), 0);
  }

  /** Ends what is left, and waits for it: a folder that a process still uses cannot be removed. */
  async close(): Promise<void> {
    this.kernel.TerminateJobObject(this.handle, 1);
    for (let round = 0; round < ENDING.rounds && this.#members().length; round++) {
      await delay(ENDING.pauseMilliseconds);
    }
    this.kernel.CloseHandle(this.handle);
  }

  #members(): number[] {
    // Two 32-bit counts, of which the second is the length of the list, and then 64-bit numbers.
    const list = new BigUint64Array(1 + PROCESS_LIST.most);
    this.kernel.QueryInformationJobObject(
      this.handle,
      PROCESS_LIST.kind,
      list,
      list.byteLength,
      null,
    );
    return Array.from(list.subarray(1, 1 + Number(list[0] >> 32n)), Number);
  }
}

/** What `use` gives, or 0 if the process cannot be opened. */
function withProcess(
  kernel: Kernel,
  pid: number,
  access: number,
  use: (process: Deno.PointerValue) => number,
): number {
  const process = kernel.OpenProcess(access, 0, pid);
  if (!process) return 0;
  const result = use(process);
  kernel.CloseHandle(process);
  return result;
}
