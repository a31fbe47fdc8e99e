import type { Observation } from "../../model/observation.ts";
import type { SourceFile } from "../../source/file_set.ts";
import type { SupportFile } from "../../workspace/snapshot.ts";

/** A command that a build runs. Its paths into the project are relative to `folder`. */
export interface Call {
  readonly argv: readonly string[];
  /** Relative to the top of the copy, and empty for the top itself. One outside it is absolute. */
  readonly folder: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** A call that compiles one translation unit, crate or package. `argv` lacks the sources. */
export interface Unit extends Call {
  readonly sources: readonly string[];
}

/** A unit as one file, which may or may not still fail. */
export interface OneFile {
  readonly file: SourceFile;
  /** It runs at the top of the copy, and lacks the file's name. */
  readonly argv: readonly string[];
  /** Products of the build that the command names, such as the libraries of other crates. */
  readonly needs?: readonly SupportFile[];
}

/** The project once its build has failed. A place is a path from its top. */
export interface Built {
  /** The places of its own sources. */
  readonly sources: readonly string[];
  /** The place of a path that a call names, unless it lies outside the project. */
  placeOf(call: Call, path: string): string | undefined;
  /** A file as a byte string. It refuses one that may not be exported. */
  read(place: string): string | undefined;
  assertExportable(place: string): void;
  /** The file at a place, or those directly in the folder there. */
  products(place: string): SupportFile[];
  /** Runs a call that writes nothing, where it finds what the build has generated. */
  run(call: Call): Promise<Observation>;
}

/** What mbr knows of one family of compilers. */
export interface Compiler {
  readonly name: RegExp;
  /** The units that a call compiles, with no flag that writes to the build's own folders. */
  units(call: Call): Unit[];
  /** The ways to write a unit as one file, the best first. */
  oneFile(unit: Unit, built: Built): AsyncIterable<OneFile> | Iterable<OneFile>;
}

/** Parts arguments into flags with their values: `-o a -c` → `-o a`, `-c`. */
export function withValues(args: readonly string[], takesValue: RegExp): string[][] {
  const groups: string[][] = [];
  for (let at = 0; at < args.length; at++) {
    groups.push(takesValue.test(args[at]) ? args.slice(at, ++at + 1) : [args[at]]);
  }
  return groups;
}
