import type { Stream } from "../rules/rules.ts";

/**
 * How surely a report is the failure, in falling order: a tool's own crash, an uncaught exception,
 * a diagnostic or failed test, and a line that merely sounds like an error.
 */
export const RANKS = ["crash", "exception", "error", "vague"] as const;
export type Rank = typeof RANKS[number];

/**
 * How much of a text must stay: all but the input's names and numbers; those too, as in the values
 * of an assertion; or all but its spacing, as in the assertion's own source.
 */
export type Keep = "masked" | "exact" | "source";

/** One piece of text that identifies a report. */
export interface Clue {
  readonly role: string;
  readonly text: string;
  readonly keep: Keep;
  /** The regex of what comes before it in the output. */
  readonly before: string;
}

export interface Frame {
  /** Either may be empty. */
  readonly name: string;
  readonly file: string;
  readonly line: string;
  /** The frame as printed. */
  readonly text: string;
}

export interface Stack {
  readonly role: string;
  /** Innermost first. */
  readonly frames: readonly Frame[];
  /** The regex of the line before it in the output, if it has a heading. */
  readonly heading: string | undefined;
}

/** One error that a command reported. */
export interface Finding {
  readonly family: string;
  readonly rank: Rank;
  readonly stream: Stream;
  /** Where it starts in its stream, from 0. */
  readonly line: number;
  /** The line after its last. */
  readonly end: number;
  /** The first is the message. */
  readonly clues: readonly Clue[];
  readonly stacks: readonly Stack[];
  /** Whether it is a failed assertion or test. */
  readonly isAssertion: boolean;
  /** Parts that the report could have had, and must go on lacking. */
  readonly lacks: readonly { readonly role: string; readonly sign?: string }[];
  /** Regexes whose groups are unquoted source or types in its clues. */
  readonly code: readonly RegExp[];
}
