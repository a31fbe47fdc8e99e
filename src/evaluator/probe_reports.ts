import { concat } from "@std/bytes/concat";
import { join } from "@std/path";
import type { Output } from "../model/observation.ts";
import { CappedOutput } from "./capture.ts";

const KEPT_BYTES = 2 ** 20;

/** Where a probe reports its values. No other candidate writes there. */
export function reportsPath(tmp: string): string {
  return join(tmp, "mbr-probe");
}

/** Standard error, followed by what a probe has reported, as if it had printed that. */
export function withReports(stderr: Output, tmp: string): Output {
  const reports = new CappedOutput(KEPT_BYTES);
  try {
    reports.add(Deno.readFileSync(reportsPath(tmp)));
  } catch {
    return stderr;
  }
  return { ...stderr, bytes: concat([stderr.bytes, reports.output.bytes]) };
}
