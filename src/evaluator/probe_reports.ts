import { concat } from "@std/bytes/concat";
import { join } from "@std/path";
import type { Output } from "../model/observation.ts";
import { RAN_MARK } from "../model/hints.ts";
import { encode } from "../source/utf8.ts";
import { headOf } from "../workspace/looking.ts";
import { CappedOutput } from "./capture.ts";

const KEPT_BYTES = 2 ** 20;

/** Where a probe reports its values. No other candidate writes there. */
export function reportsPath(tmp: string): string {
  return join(tmp, "mbr-probe");
}

/**
 * Standard error, followed by what a probe has reported, as if it had printed that. A probe that can
 * only print may have had its output sent to a file at the top of the `workspace`.
 */
export function withReports(stderr: Output, tmp: string, workspace?: string): Output {
  const reports = new CappedOutput(KEPT_BYTES);
  try {
    reports.add(Deno.readFileSync(reportsPath(tmp)));
  } catch {
    const printed = workspace && printedReports(workspace);
    if (!printed) return stderr;
    reports.add(encode(printed));
  }
  return { ...stderr, bytes: concat([stderr.bytes, reports.output.bytes]) };
}

function printedReports(folder: string): string | undefined {
  const read = (path: string, bytes: number) => new TextDecoder().decode(headOf(path, bytes));
  try {
    // A probe reports its first statement before that can print.
    const path = Array.from(Deno.readDirSync(folder)).filter(({ isFile }) => isFile)
      .map(({ name }) => join(folder, name)).sort()
      .find((each) => read(each, RAN_MARK.length) === RAN_MARK);
    const lines = path ? read(path, KEPT_BYTES).split(/^/m) : [];
    return lines.filter((line) => line.startsWith(RAN_MARK)).join("");
  } catch {
    return undefined; // The command may have removed its copy, or the right to read it.
  }
}
