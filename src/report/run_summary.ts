import type { Culprit } from "../model/culprit.ts";
import type { Observation } from "../model/observation.ts";
import type { Timing } from "../model/timing.ts";
import type { Span } from "../source/edit.ts";
import type { FileSet } from "../source/file_set.ts";
import type { Report } from "./report.ts";

/** How to run the test in a copy of `reduced/`. */
export interface Reproduction {
  /** Paths in the copy are relative to it, and a program outside it has its absolute path. */
  readonly command: readonly string[];
  /** How the user typed each program of theirs that is outside the copy, by its absolute path. */
  readonly scripts?: Readonly<Record<string, string>>;
  /** The `--env` values. They go into `reproduce.sh` and into no report. */
  readonly env?: Readonly<Record<string, string>>;
  /** Where the result folder has the installed and ignored files that the test needs, if any. */
  readonly privateFolder?: string;
  /** For each word that needs the absolute path of the copy: its text around that path. */
  readonly spliced?: Readonly<Record<string, readonly string[]>>;
  /** If the failure shows only at the project's own path: that, and the CMake folders it needs there. */
  readonly ownPath?: { readonly top: string; readonly configured: readonly string[] };
  /** The file that `--stdin` feeds to the commands. */
  readonly stdin?: string;
  readonly differsFrom?: readonly string[];
  readonly slowerThan?: readonly string[];
  readonly requires?: readonly (readonly string[])[];
}

/** A file that the result needs beside it, and that was not reduced. */
export interface Companion {
  readonly path: string;
  /** Only if a report may show them. */
  readonly bytes?: Uint8Array;
  /** It is a script of the user's that is not in the copy. */
  readonly isOutside?: boolean;
}

/** Where the failure was seen. */
export interface Environment {
  /** Unknown if every test ran on a worker. */
  readonly system?: string;
  readonly tools: readonly { readonly tool: string; readonly version: string }[];
}

/** Lines of one stream, counted from 0. `end` is the one after the last. */
export interface OutputLines {
  readonly stream: "stdout" | "stderr";
  readonly line: number;
  readonly end: number;
}

/** What is inside the files that have a view. */
export interface Contents {
  /** Of the result, each below the path of the file that holds it, and without secret files. */
  readonly decoded: FileSet;
  /** The secret files inside each file of the result that has any. No page shows its bytes. */
  readonly withheld: ReadonlyMap<string, FileSet>;
  /** The same for the original, which the diff then leaves out. */
  readonly withheldOriginals: ReadonlyMap<string, FileSet>;
}

/** What a reader needs to see the failure for themselves. */
export interface Evidence extends Partial<Contents> {
  readonly final: FileSet;
  /** With `--since`: the commit to which the final file, a diff, applies. */
  readonly commit?: string;
  readonly folderInCommit?: string;
  readonly culprit?: Culprit;
  readonly companions?: readonly Companion[];
  readonly reproduction: Reproduction;
  /** The values of its variables are no secret any more. */
  readonly showsValues?: boolean;
  readonly environment?: Environment;
  /** A run of the command on the final files. */
  readonly observation?: Observation;
  /** Where that run shows the failure. */
  readonly failureLines?: readonly OutputLines[];
  /** A run of the command of `--differs-from` on them. */
  readonly reference?: Observation;
  /** What a debugger said of a crash that prints no stack. */
  readonly stack?: Observation;
  readonly timing?: Timing;
}

/** What `report.md` and `report.html` are made from. */
export interface RunSummary extends Evidence {
  readonly report: Report;
  readonly original: FileSet;
  /** The spans of the original files that are still in the final ones; none if unknown. */
  readonly survivors: readonly Span[];
}
