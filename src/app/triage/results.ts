import { join } from "@std/path";
import type { Report } from "../../report/report.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { bytesIfReadable, textOf } from "../../workspace/looking.ts";
import { nameInCopy } from "./inputs.ts";
import type { Group, TriageFolder } from "./triage_folder.ts";

/** What a bug's folder holds. It is read from there, since the bug may be resumed alone. */
export interface Result {
  readonly file: SourceFile;
  /** A reduction that was killed may have none. */
  readonly report?: Report;
}

export function resultOf({ path }: TriageFolder, { name, seed }: Group): Result | undefined {
  if (!name || !seed) return undefined;
  const bytes = bytesIfReadable(join(path, name, "reduced", nameInCopy(seed)));
  return bytes && { file: { path: nameInCopy(seed), bytes }, report: reportIn(join(path, name)) };
}

/** Whether more tests would make it no smaller. */
export function isFinal(result: Result | undefined): result is Result {
  return result?.report?.status === "completed" || result?.report?.status === "final-failed";
}

function reportIn(folder: string): Report | undefined {
  try {
    return JSON.parse(textOf(join(folder, "report.json")));
  } catch {
    return undefined;
  }
}
