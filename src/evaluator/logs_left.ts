import { join } from "@std/path";
import type { Observation } from "../model/observation.ts";
import { headOf } from "../workspace/looking.ts";
import type { Snapshot } from "../workspace/snapshot.ts";

const MOST_LOGS = 8;
const LOG_BYTES = 4096;

/** Reads what a silent script sent to files, as in `cc a.c 2> err.txt || exit 1`. */
export class LogReader {
  readonly #given: ReadonlySet<string>;

  constructor({ files, before = [], support }: Snapshot) {
    const paths = [...files, ...before, ...support].map(({ path }) => path);
    this.#given = new Set(paths.filter((path) => !path.includes("/")));
  }

  /** The beginnings of the new text files at the top of a copy, if its run failed without a word. */
  logsLeft(workspace: string, run: Omit<Observation, "folders">): string[] | undefined {
    const { outcome, stdout, stderr } = run;
    if (outcome.kind !== "exit" || !outcome.code || stdout.bytes.length || stderr.bytes.length) {
      return undefined;
    }
    const logs = logsIn(workspace, this.#given);
    return logs.length ? logs : undefined;
  }
}

/** The beginnings of the text files at the top of a folder, but for those that it was given. */
export function logsIn(folder: string, given: ReadonlySet<string>): string[] {
  try {
    return [...Deno.readDirSync(folder)]
      .filter(({ name, isFile }) => isFile && !given.has(name))
      .map(({ name }) => join(folder, name)).sort().slice(0, MOST_LOGS)
      .map(beginningOf).filter((text) => !text.includes("\0"));
  } catch {
    return []; // The command may have removed its copy, or the right to read it.
  }
}

function beginningOf(path: string): string {
  return new TextDecoder().decode(headOf(path, LOG_BYTES));
}
