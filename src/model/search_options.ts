/** Everything besides the verdicts that decides what a search does. */
export interface SearchOptions {
  /** The schedule. The default is `adaptive`. */
  readonly strategy?: "adaptive" | "classic";
  /** How long to look for the last few bytes. The default is `normal`. */
  readonly effort?: "quick" | "normal" | "max";
  /** Use only these passes. */
  readonly onlyPasses?: readonly string[];
  /** Leave these passes out. */
  readonly skipPasses?: readonly string[];
  /** Never rename. */
  readonly keepNames?: boolean;
  /** Only remove: make up no value, body or name. */
  readonly keepCause?: boolean;
  /** Never remove a file; it may still become empty. */
  readonly keepFiles?: boolean;
  /** Reduce archives, notebooks and encoded text as they are, and never what is inside. */
  readonly noViews?: boolean;
  /** End with the fewest bytes instead of a readable layout. */
  readonly minify?: boolean;
  /** The language of every file, whatever its extension, or a profile of your own. */
  readonly language?: string | LanguageProfile;
}

/** A language as JSON, in the form that `mbr languages NAME` prints. */
export interface LanguageProfile {
  /** The built-in profile that gives the fields which this one leaves out. */
  readonly extends?: string;
  /** Any field of a profile. */
  readonly [field: string]: unknown;
}
