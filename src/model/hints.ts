import type { OutsideEdit } from "./outside_edit.ts";

/** A place that a run's output names. Lines and columns count from 1. */
export interface Position {
  /** Of a reducible file, as in the copy. */
  readonly path: string;
  readonly line?: number;
  readonly column?: number;
}

/**
 * How far a rejected candidate got. Only `valid` shows that the failure needs what it lacks.
 *
 * - `syntax`: it did not parse.
 * - `name`: it uses a name or a module that is missing.
 * - `type`: it has a type error, or any other error that is not the kept failure.
 * - `valid`: it ran without the failure.
 */
export type RejectionClass = "syntax" | "name" | "type" | "valid";

/**
 * What one run says about its candidate, with nothing that varies between runs. It comes with the
 * verdict and is journalled with it. It steers the search, and never accepts a candidate.
 */
export interface Hints {
  /** Where the kept failure is, innermost frame first. */
  readonly positions?: readonly Position[];
  /** The functions of those frames, and the failing test's name. */
  readonly names?: readonly string[];
  /** The numbers and quoted texts of the failure's message. */
  readonly values?: readonly string[];
  /** How many warnings it has of kinds that the original lacked. This can cost an edit its place. */
  readonly newWarnings?: number;
  /** It shows the failure and yet draws a syntax error, so the next need not parse either. */
  readonly isMalformed?: boolean;
  /** Of a rejected candidate, unless its run gave no sign. */
  readonly rejection?: RejectionClass;
  /** Of a rejected candidate: where its errors are. A path is as the tool printed it, or empty. */
  readonly errors?: readonly Position[];
  /** Of a rejected candidate: the names and modules that the output calls undefined. */
  readonly missing?: readonly string[];
  /** Of a probe: its latest reports, each `KEY TYPE⇥TEXT`, in order. */
  readonly probed?: readonly string[];
  /** Of a coverage probe: the keys that it reported, in rising order. */
  readonly ran?: readonly number[];
  /** What the search has made of those: the origins of the statements that never ran. */
  readonly unrun?: readonly number[];
  /** Of an editor's run: how it changed the files. */
  readonly edits?: readonly OutsideEdit[];
}

/** An instrumented copy prints this before each thing that it reports. */
export const PROBE_MARK = "@mbr-probe ";

/** A coverage probe prints this before the key of each statement that runs. */
export const RAN_MARK = "@mbr-ran ";

/**
 * Ends the reports of a probe that two commands ran, if they came to disagree. If they went
 * different ways, the keys of the places that they came to follow it.
 */
export const PROBE_DIVERGED = "1 \t";

/** Stands for the reports of a silent probe that failed alike, or that followed another silent one. */
export const PROBE_UNHEARD = "unheard";

/** Names the file that a probe reports to, so that a test script which hides output does no harm. */
export const PROBE_VARIABLE = "MBR_PROBE";
