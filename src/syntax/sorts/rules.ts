/** How to tell the sorts, or types, of the forms of a language such as SMT-LIB. */
export interface SortRules {
  /**
   * By a list of heads, what follows each and the sort of the whole: `Bool A A -> A`. A capital letter
   * stands for any one sort, and `...` lets the item before it repeat. A command has no arrow. These
   * items are no terms:
   * - `$name` is what the form defines, `$sort` its sort, and `$body` a term of that sort.
   * - `$alias` is another name for the `$sort` after it.
   * - `$sorts` is a list of sorts, `$parameters` one of names with sorts, and `$bindings` one of names
   *   with terms.
   */
  readonly forms: Readonly<Record<string, string>>;
  /** A literal and its sort, in which `$1` is the first group, or its length times the number. */
  readonly literals: readonly (readonly [pattern: RegExp, sort: string, bitsPerDigit?: number])[];
  /** Leads an operator with indexes: `(_ extract 3 0)`. */
  readonly indexer: string;
  /** Leads an operator with the sort of its result: `(as const S)`. */
  readonly ascriber: string;
}
