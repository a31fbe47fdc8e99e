import { Refusal } from "../model/refusal.ts";
import type { Status } from "../model/status.ts";
import { renderRefusal } from "../report/refusal_text.ts";
import { safeText } from "../report/safe_text.ts";
import { writeStderr } from "./terminal/stream.ts";

const OWN_FAULT = 1;
const BAD_USAGE = 2;

export const EXIT_CODES: Record<Status, number> = {
  "completed": 0,
  "baseline-failed": 3,
  "baseline-unstable": 3,
  "input-ignored": 3,
  "budget-exhausted": 4,
  "execution-failed": 5,
  "final-failed": 6,
  "cancelled": 130,
};

/** Prints an error, and gives its exit code. Only a fault of mbr itself has a stack. */
export function reportFailure(error: unknown): number {
  if (error instanceof Refusal) {
    writeStderr(renderRefusal(error));
    return error.status ? EXIT_CODES[error.status] : BAD_USAGE;
  }
  const trace = error instanceof Error ? error.stack : String(error);
  writeStderr(`error: a fault in mbr itself; please report it\n${safeText(`${trace}`)}\n`);
  return OWN_FAULT;
}
