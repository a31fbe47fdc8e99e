/** What a profile says of its types. Lists of words are separated by spaces. */
export interface Typing {
  /** Declarations from the standard library, in the language itself. */
  readonly prelude: string;
  /** The types that a numeric or character literal may have. */
  readonly numbers: string;
  /** The type of a condition. */
  readonly truth: string;
  /** The enum that `T?` is short for. */
  readonly option: string;
  /** Types that others become, or stand in for, without a call. */
  readonly lenient: string;
  /** The kinds of definition that must use each of their type parameters. */
  readonly usesParameters: string;
  /** An outermost function must declare its result, and a variable its value. */
  readonly isExplicit?: boolean;
  /** The attribute that lets a method be called by its bare name. */
  readonly freeMethod?: string;
  readonly macros?: Macros;
}

/** What a language says of macros that are defined by example: `($a:expr) => { $a + 1 }`. */
export interface Macros {
  /** What stands between the name and the arguments of a call. */
  readonly mark: string;
  /** The kinds of variable that match one token or pair of brackets. */
  readonly atoms: string;
  /** The kinds that match a word, and an expression. */
  readonly name: string;
  readonly expression: string;
  /** The library's macros whose first string has a `{}` for each argument after it. */
  readonly formatters: string;
}
