import type { PassFault } from "../model/pass_statistics.ts";

/** Keeps a fault in one pass from ending the run, and remembers the first of each pass. */
export class Faults {
  readonly list: PassFault[] = [];

  /** What `work` gives, or nothing if it throws. */
  guard<T>(pass: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!this.list.some((fault) => fault.pass === pass)) {
        this.list.push({ pass, message: String(error) });
      }
    }
  }
}
