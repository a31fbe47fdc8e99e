import { resolve } from "@std/path";
import { realPathOf } from "../../workspace/looking.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { readVariable } from "../host.ts";

export const WRITABLE_VARIABLE = "MBR_WRITABLE";

/** The outside paths that tests may change: those of the run, and those of this machine. */
export function writablePaths({ sandbox }: Pick<Snapshot, "sandbox">): string[] {
  const listed = readVariable(WRITABLE_VARIABLE)?.split(":").filter(Boolean) ?? [];
  const paths = [...sandbox?.writable ?? [], ...listed];
  paths.filter((path) => path.endsWith("/")).forEach(makeFolder);
  return [...new Set(paths.map((path) => realPathOf(resolve(path))))];
}

function makeFolder(path: string): void {
  try {
    Deno.mkdirSync(path, { recursive: true });
  } catch {
    // The command's own write will fail too, and be named.
  }
}
