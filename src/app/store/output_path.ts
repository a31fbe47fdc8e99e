import { join, resolve } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { Refusal } from "../../model/refusal.ts";
import { pasteable } from "../../report/pasteable.ts";
import { reportedStatus } from "../../workspace/listing/own_output.ts";

const DEFAULT_NAME = "mbr-out";

/** `mbr-out`, `mbr-out-2` and so on, up to the first that is free, which is the one to use. */
export function defaultOutputs(cwd = "."): string[] {
  return namesUpToFree(
    (count) => count === 1 ? DEFAULT_NAME : `${DEFAULT_NAME}-${count}`,
    (name) => isFree(resolve(cwd, name)),
    cwd,
  );
}

/** A name that may not be looked at ends the list too: the permission check then asks for it. */
export function namesUpToFree(
  nameOf: (count: number) => string,
  free: (name: string) => boolean,
  cwd = ".",
): string[] {
  const names: string[] = [];
  while (true) {
    const name = nameOf(names.length + 1);
    names.push(name);
    if (!isGranted({ name: "read", path: resolve(cwd, name) }) || free(name)) return names;
  }
}

export class OutputTaken extends Refusal {}

export function assertFree(path: string, typed: string): void {
  if (isFree(path)) return;
  const resumable = exists(join(path, "state"));
  throw new OutputTaken(`the output folder ${typed} is not new or empty`, {
    hint: "choose another with --output" +
      (resumable ? `, or continue the run in it with: mbr resume ${pasteable([typed])}` : ""),
  });
}

export function exists(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** A run that was refused leaves only its report, which need not stand in the way of the next. */
export function isFree(path: string): boolean {
  if (!exists(path)) return true;
  try {
    const names = Array.from(Deno.readDirSync(path), ({ name }) => name);
    if (names.length !== 1) return names.length === 0;
    return /^(?:baseline-|input-ignored|execution-failed)/.test(reportedStatus(path) ?? "");
  } catch {
    return false;
  }
}
