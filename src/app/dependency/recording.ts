import type { Observation } from "../../model/observation.ts";

/** A recorder prints this before its one line of JSON. */
export const RECORDING_MARK = "@mbr-calls ";
/** A recorder keeps so many of the first calls and of the last, and what these were given. */
export const KEPT_STEPS = 40;
/** It spells no more than so many characters of one call's data, and of all calls together. */
export const ROOM = { step: 200_000, all: 900_000 };

/** What a program's own code did with its dependencies. */
export interface Recording {
  /** The file that the interpreter was started on. */
  readonly main?: string;
  /** The step that raised the last error, if any did. */
  readonly failing?: number;
  readonly steps: readonly Step[];
}

/** One call into a dependency, or one assignment to an object of it. Ids rise with time. */
export interface Step {
  readonly id: number;
  readonly code: Code;
  readonly isAwaited?: boolean;
  /** Its code is the head of a `with` block, which lasts to the end of the file. */
  readonly opensBlock?: boolean;
}

/** An expression in the program's language. A plain string is the recorder's own text. */
export type Code = readonly Part[];

export type Part =
  | string
  /** A string or a number that the program had, as a literal. A key needs no quotes. */
  | { readonly value: string; readonly isKey?: boolean }
  /** A member or a keyword argument, which the program may have computed too. */
  | { readonly name: string }
  | { readonly module: string; readonly member?: string }
  /** The result of an earlier step. */
  | { readonly step: number }
  /** What a callback was called with. `owner` is the step that was given that callback. */
  | { readonly parameter: number; readonly of: number; readonly owner: number }
  | Callback
  | Definition;

/** A function of the user's that a dependency was given. */
export interface Callback {
  readonly callback: number;
  /** What it last returned. */
  readonly result: Code;
  readonly source: Code;
}

/** A function or a class as the user wrote it. With `defines` it is a statement of its own. */
export interface Definition {
  readonly text: string;
  readonly defines?: string;
  /** The values of the outer names that it uses. */
  readonly needs?: readonly (readonly [name: string, value: Code])[];
}

/** The recording of the process that failed, where a command starts several. */
export function readRecording({ stderr }: Observation): Recording | undefined {
  const recordings = new TextDecoder().decode(stderr.bytes).split("\n").flatMap((line) => {
    const at = line.indexOf(RECORDING_MARK);
    try {
      return at < 0 ? [] : JSON.parse(line.slice(at + RECORDING_MARK.length)) as Recording;
    } catch {
      return []; // It was cut at the limit on output.
    }
  });
  return recordings.findLast(({ failing }) => failing) ??
    recordings.findLast(({ steps }) => steps.length);
}

export function has<Key extends string>(
  part: Part,
  key: Key,
): part is Extract<Part, Record<Key, unknown>> {
  return typeof part !== "string" && key in part;
}
