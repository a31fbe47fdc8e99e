import type { Keep, Rank } from "./finding.ts";

/** How one family of tools reports errors. */
export interface Family {
  readonly name: string;
  readonly reports: readonly ReportLayout[];
  /** Lines that sound like errors but only sum up or advise. */
  readonly noise?: RegExp;
  /**
   * Each group of these is source text or a type that a message gives without quotes. One that is
   * named `any` says nothing about the bug.
   */
  readonly code?: readonly RegExp[];
}

/** One layout of report: a head line, and the lines after it. */
export interface ReportLayout {
  /** An `ignored` one, such as a warning, is read only so that its lines are not taken for errors. */
  readonly rank: Rank | "ignored";
  /** Matches the first line. Its first group, if any, is the message. */
  readonly head: RegExp;
  /** The first line that is no longer part of it. With no end given, the head is all. */
  readonly until?: RegExp;
  /** Its last line. */
  readonly last?: RegExp;
  /** Once a line has matched this, only indented lines are still part of it. */
  readonly indentedAfter?: RegExp;
  /** What it must hold, where other tools print a like head. */
  readonly confirm?: RegExp;
  /** For the head's message. The default is `exact` for an assertion and else `masked`. */
  readonly keep?: Keep;
  /** Says that it is a failed test, where its words do not. */
  readonly isAssertion?: boolean;
  /** More clues. Without a message in the head, the first that is found is the message. */
  readonly parts?: readonly LayoutPart[];
  readonly stacks?: readonly StackLayout[];
}

export interface LayoutPart {
  readonly role: string;
  /** What comes before the text, with no groups or bare `|`. `^` and `$` are those of a line. */
  readonly before?: RegExp;
  /** The default is the rest of the line. */
  readonly text?: RegExp;
  readonly keep?: Keep;
  /** Whether a report without this part differs from one with it. */
  readonly telling?: boolean;
  /** Plain text that comes with a telling part, so that flags can ask for its absence. */
  readonly sign?: string;
}

export interface StackLayout {
  /** The default is `at`. */
  readonly role?: string;
  /** The line before the frames, with no groups. The default is the head. */
  readonly heading?: RegExp;
  /** One frame, with the groups `name`, `file` and `line`; flags `gm`. */
  readonly frame: RegExp;
  readonly outermostFirst?: boolean;
  /** Whether blank lines stand between its frames. Otherwise one starts another stack. */
  readonly spaced?: boolean;
  /** Frames of the machinery that reports a failure, which all failures share. */
  readonly skip?: RegExp;
}
