import { Refusal } from "../model/refusal.ts";

/** Whether Deno's permissions, rather than the system's, forbade something. */
export function isMissingPermission(error: unknown): error is Error {
  return error instanceof Error && /^Requires .*(access|--allow-)/.test(error.message);
}

/** The system's words for an error, without Deno's error number, call and path. */
export function systemReason(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/ \(os error \d+\).*$/s, "");
}

function explain(error: unknown, refusal: (reason: string) => Refusal): unknown {
  if (error instanceof Refusal) return error;
  if (isMissingPermission(error)) {
    return new Refusal(error.message, { hint: "`mbr permissions` prints the flags for a run" });
  }
  const fromSystem = error instanceof Error && error.message.includes("(os error ");
  return fromSystem ? refusal(systemReason(error)) : error;
}

/** A failed read as a refusal. Any other error is a fault of ours, and comes back unchanged. */
export function cannotRead(path: string, error: unknown): unknown {
  return explain(error, (reason) =>
    new Refusal(`cannot read ${path}: ${reason}`, {
      hint: error instanceof Deno.errors.NotFound
        ? "check the spelling; paths are taken from the current folder"
        : "make it readable, or leave it out with --exclude",
    }));
}

/** A failed write, such as on a full disk, as a refusal. */
export function cannotWrite(folder: string, error: unknown, otherPlace: string): unknown {
  return explain(error, (reason) =>
    new Refusal(`cannot write in ${folder}: ${reason}`, {
      hint: /space|quota/i.test(reason)
        ? `the disk is full; free some space, or ${otherPlace}`
        : `make it writable, or ${otherPlace}`,
      status: "execution-failed",
    }));
}
