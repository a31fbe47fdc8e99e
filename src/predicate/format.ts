import type { Rank } from "./finding.ts";

/** How one family of tools reports errors. */
export interface Family {
  readonly name: string;
  readonly reports: readonly Report[];
  /** Lines that sound like errors but only sum up or advise. */
  readonly noise?: RegExp;
  /** Each group of these is source text or a type that a message gives without quotes. */
  readonly code?: readonly RegExp[];
}

/** One layout of report: a head line, and the lines after it. */
export interface Report {
  readonly rank: Rank;
  /** Matches the first line. Its first group, if any, is the message. */
  readonly head: RegExp;
  /** The first line that is no longer part of it. Without `until` or `last`, the head is all. */
  readonly until?: RegExp;
  /** Its last line. */
  readonly last?: RegExp;
  /** What it must hold, where other tools print a like head. */
  readonly confirm?: RegExp;
  /** Whether the head's message is to be kept as it is. */
  readonly exact?: boolean;
  /** More clues. Without a message in the head, the first that is found is the message. */
  readonly parts?: readonly Part[];
  readonly stacks?: readonly StackLayout[];
}

export interface Part {
  readonly role: string;
  /** What comes before the text, with no groups. `^` and `$` are those of a line. */
  readonly before: RegExp;
  /** The default is the rest of the line. */
  readonly text?: RegExp;
  readonly exact?: boolean;
  /** Whether a report without this part differs from one with it. */
  readonly telling?: boolean;
}

export interface StackLayout {
  /** The default is `at`. */
  readonly role?: string;
  /** The line before the frames, with no groups. The default is the head. */
  readonly heading?: RegExp;
  /** One frame, with the groups `name`, `file` and `line`; flags `gm`. */
  readonly frame: RegExp;
  readonly outermostFirst?: boolean;
  /** Frames of the machinery that reports a failure, which all failures share. */
  readonly skip?: RegExp;
}
