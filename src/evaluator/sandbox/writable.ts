import { resolve } from "@std/path";
import { realPathOf } from "../../workspace/looking.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { readVariable } from "../host.ts";

export const WRITABLE_VARIABLE = "MBR_WRITABLE";

/** The outside paths that tests may change: those of the run, and those of this machine. */
export function writablePaths({ sandbox }: Pick<Snapshot, "sandbox">): string[] {
  const listed = readVariable(WRITABLE_VARIABLE)?.split(":").filter(Boolean) ?? [];
  const paths = [...sandbox?.writable ?? [], ...listed.map((path) => resolve(path))];
  return [...new Set(paths.map(realPathOf))];
}
