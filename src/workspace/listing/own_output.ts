import { join } from "@std/path";
import { mayBeSeen, textOf } from "../looking.ts";

const RESULT_NAME =
  /^(?:state|events\.ndjson|reduc(?:ed.*|tion\.diff)|report\.\w+|reproduce\.(?:sh|cmd)|other-failures)$/;

/** In the `state/` of a triage's folder. */
export const TRIAGE_INDEX = "triage.json";

/** The status in the folder's `report.json`, if mbr wrote that. */
export function reportedStatus(folder: string): string | undefined {
  try {
    const report = JSON.parse(textOf(join(folder, "report.json")));
    const isOurs = ["format", "signature", "passes"].every((key) => key in report);
    return isOurs ? String(report.status) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a folder with these names is the result of a run: whole, refused, or only begun. */
export function isResultFolder(folder: string, names: readonly string[]): boolean {
  const has = (name: string) => names.includes(name);
  if (has("state") && (has("events.ndjson") || has("reduced") && has("report.json"))) return true;
  if (has("state") && mayBeSeen(join(folder, "state", TRIAGE_INDEX))) return true;
  if (!names.every((name) => RESULT_NAME.test(name))) return false;
  return has("report.json") && reportedStatus(folder) !== undefined ||
    ["lock", "snapshot"].every((name) => mayBeSeen(join(folder, "state", name)));
}
