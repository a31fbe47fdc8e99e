import type { Profile } from "./profile.ts";

/** What follows, for an edit, from the way in which a language ends its statements. */
export interface Style {
  /** A block is a run of indented lines, so text that moves must be indented anew. */
  readonly hasIndentedBlocks: boolean;
  /** The body of a type is ordinary code, and no list of declarations. */
  readonly runsTypeBodies: boolean;
  /** No line may be joined to the next, or broken. */
  readonly keepsLines: boolean;
  /** A statement that shares its line with the one before may move to a line of its own. */
  readonly breaksAnywhere: boolean;
  /** Even where spaces are kept, those beside a bracket mean nothing. */
  readonly trimsAtBrackets: boolean;
  /** What must follow a statement. */
  readonly terminator: string;
}

const PLAIN: Style = {
  hasIndentedBlocks: false,
  runsTypeBodies: false,
  keepsLines: false,
  breaksAnywhere: true,

  trimsAtBrackets: false,
  terminator: "",
};

export const STYLES: Readonly<Record<Profile["statements"], Style>> = {
  semicolon: { ...PLAIN, terminator: ";" },
  newline: PLAIN,
  indentation: { ...PLAIN, hasIndentedBlocks: true, runsTypeBodies: true, breaksAnywhere: false },
  lines: { ...PLAIN, keepsLines: true },
  forms: PLAIN,
  markup: { ...PLAIN, breaksAnywhere: false, trimsAtBrackets: true },
  none: PLAIN,
};
