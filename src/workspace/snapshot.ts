import type { FileSet } from "../source/file_set.ts";

/** A file that is copied but never reduced. Its bytes stay on disk, at `source`. */
export interface SupportFile {
  readonly path: string;
  readonly size: number;
  /** In whole seconds since 1970. Copies keep it, so that `make` sees the candidate as newer. */
  readonly modified: number;
  readonly source: string;
}

/** A command, rewritten so that it works from the top of a copy. */
export interface Command {
  readonly argv: readonly string[];
  /**
   * Where `argv[0]` is: found through `PATH`, or in the copy, or else at its absolute place, which
   * was typed as a relative path (`outside`) or an absolute one (`installed`).
   */
  readonly program: "searched" | "copied" | "outside" | "installed";
  /** Indexes of the arguments that were typed as absolute paths, and so get the copy's prefix. */
  readonly absolute: readonly number[];
}

/** Everything that a run of a command depends on. It is fixed for a session. */
export interface Snapshot {
  /** The original reducible files. */
  readonly files: FileSet;
  readonly support: readonly SupportFile[];
  /** Folders that exist even when they hold no file. */
  readonly folders: readonly string[];
  /** The paths, reducible or not, that have the executable bit. */
  readonly executables: ReadonlySet<string>;
  /** The main command first. */
  readonly commands: readonly Command[];
  readonly env: Readonly<Record<string, string>>;
  /** Whether the commands get the candidate on stdin. */
  readonly stdin: boolean;
}
