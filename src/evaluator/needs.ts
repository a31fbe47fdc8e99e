import type { Snapshot } from "../workspace/snapshot.ts";
import { readVariable } from "./host.ts";
import { killProgram } from "./process_group.ts";

/** The least that Deno must grant the evaluator, besides reading the user's files. */
export interface EvaluatorNeeds {
  readonly read: readonly string[];
  readonly write: readonly string[];
  /** `true` is an unscoped `--allow-run`: a program in the copy has a new path for each run. */
  readonly run: readonly string[] | true;
  readonly ffi: boolean;
}

/** `workers` are the commands that start workers, as words. Reading memory takes `ps`, or FFI on Windows. */
export function evaluatorNeeds(
  { commands }: Pick<Snapshot, "commands">,
  workers: readonly (readonly string[])[] = [],
  limitsMemory = false,
): EvaluatorNeeds {
  const windows = Deno.build.os === "windows";
  const temporary = temporaryFolders(windows);
  const outside = commands.filter(({ program }) => program !== "searched" && program !== "copied");
  const programs = [...commands.map(({ argv }) => argv), ...workers].map((argv) => argv[0]);
  return {
    read: [...temporary, ...workers.length ? outside.map(({ argv }) => argv[0]) : []],
    write: temporary,
    run: commands.some(({ program }) => program === "copied") ||
      [...new Set([...programs, killProgram(windows), ...limitsMemory && !windows ? ["ps"] : []])],
    ffi: limitsMemory && windows,
  };
}

/** The system's temporary folder, and its real path where that differs, as on macOS. */
function temporaryFolders(windows: boolean): string[] {
  const folder = windows
    ? readVariable("TMP") || readVariable("TEMP") || "C:\\Windows\\Temp"
    : readVariable("TMPDIR") || "/tmp";
  try {
    return [...new Set([folder, Deno.realPathSync(folder)])];
  } catch {
    return [folder];
  }
}
