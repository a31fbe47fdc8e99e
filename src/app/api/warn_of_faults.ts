import type { PassFault } from "../../model/pass_statistics.ts";
import { faultText } from "../../report/fault_text.ts";

/** All that the library ever prints: a caller who reads no events would never learn of a fault. */
export function warnOfFaults(faults: readonly PassFault[] = []): void {
  for (const fault of faults) console.warn("%s", `mbr: ${faultText(fault)}`);
}
