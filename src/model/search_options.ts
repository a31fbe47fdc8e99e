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
  /** End with the fewest bytes instead of a readable layout. */
  readonly minify?: boolean;
  /** The language of every file, whatever its extension. */
  readonly language?: string;
}
