import type { FileSet } from "../source/file_set.ts";
import { isInInstalled } from "./listing/folder_kinds.ts";
import { placeAndParents, type Root } from "./places.ts";

/** A file that is copied but never reduced. Its bytes stay on disk, at `source`. */
export interface SupportFile {
  readonly path: string;
  readonly size: number;
  /** In seconds since 1970, to the millisecond. Copies keep it. */
  readonly modified: number;
  readonly source: string;
  /** Installed or ignored by git, and so never exported. */
  readonly isPrivate?: boolean;
}

/** What tells whether a candidate has left a reducible file as it was, and how old it is then. */
export interface OriginalFile extends Pick<SupportFile, "size" | "modified"> {
  readonly digest: string;
}

/** A symbolic link. No file of a snapshot lies below one. */
export interface Link extends Pick<SupportFile, "path" | "isPrivate"> {
  /** Relative if it stays in the copy, and otherwise absolute. */
  readonly target: string;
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
  /** For each argument or `NAME=value` with such a path in it, as `-I/p/inc`: the text around the prefix. */
  readonly spliced?: Readonly<Record<string, readonly string[]>>;
}

/** Something of the user's, and its place in the copy. */
export type Placed = Pick<Root, "source" | "place">;

/** Where the project lies on the user's machine. */
export interface Site {
  /** The real folder that the top of the copy stands for. */
  readonly top: string;
  /** The folders that the copy stands in for, where a sandbox can show it at their paths. */
  readonly folders: readonly Placed[];
  /** What is left out of the copy, but has to stay at its path there: tools and environments. */
  readonly shown: readonly Placed[];
  /** When the files were read, in milliseconds since 1970. A later build is of other sources. */
  readonly readAt: number;
  /** The build folders that CMake has configured. */
  readonly configured: readonly string[];
}

/** What the user asked of the sandbox. */
export interface SandboxSettings {
  readonly off?: boolean;
  /** Absolute. */
  readonly writable?: readonly string[];
  /** A reducible file that the commands execute. Without a sandbox, they are then not run. */
  readonly executed?: string;
}

/** Everything that a run of a command depends on. It is fixed for a session. */
export interface Snapshot {
  /** The original reducible files. */
  readonly files: FileSet;
  /** Under `--since`, those are lists of changes, and these the files that they apply to. */
  readonly before?: FileSet;
  /** The user's reducible files, by path. A file that is not listed counts as changed. */
  readonly originals?: ReadonlyMap<string, OriginalFile>;
  readonly support: readonly SupportFile[];
  readonly links: readonly Link[];
  /** Folders that a job keeps from one test to the next. */
  readonly buildCaches: readonly string[];
  /** Folders that exist even when they hold no file. */
  readonly folders: readonly string[];
  /** The paths, reducible or not, that have the executable bit. */
  readonly executables: ReadonlySet<string>;
  /** For each file or folder that not everyone may read: the bits of its mode that stay off. */
  readonly umasks?: ReadonlyMap<string, number>;
  /** The main command first. */
  readonly commands: readonly Command[];
  readonly env: Readonly<Record<string, string>>;
  /** Whether the commands get the candidate on stdin. */
  readonly stdin: boolean;
  readonly site?: Site;
  readonly sandbox?: SandboxSettings;
}

/** A snapshot without the private files at or below these places, or without any. */
export function withoutPrivate(snapshot: Snapshot, places?: ReadonlySet<string>): Snapshot {
  const isBelow = (path: string) => [...placeAndParents(path)].some((place) => places?.has(place));
  const stays = ({ path, isPrivate }: Link | SupportFile) =>
    !isPrivate || places !== undefined && !isBelow(path);
  return {
    ...snapshot,
    support: snapshot.support.filter(stays),
    links: snapshot.links.filter(stays),
    folders: snapshot.folders.filter((folder) =>
      !isBelow(folder) && (places || !isInInstalled(folder))
    ),
  };
}
