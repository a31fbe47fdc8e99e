// Code in static single assignment form, as compilers keep it: a function is a list of basic blocks,
// a block is a list of instructions of which the last jumps or returns, and each value is set once.

/** How a language writes such code. Local names start with the profile's `labelSigil`. */
export interface Flow {
  /** The instructions that end a block. */
  readonly terminators: string;
  /** The instruction that picks a value by the block that control came from. */
  readonly phi: string;
  /** Instructions that must be the first of their block. */
  readonly leaders: string;
  /** Instructions that have no value, though they name a type. */
  readonly valueless: string;
  /** Instructions that are kept for their effect, even if nothing uses their value. */
  readonly effects: string;
  /** A word that is a type. */
  readonly typeWord: RegExp;
  /** Words that go on with a type, with the parentheses after them. */
  readonly typeSuffixes: string;
  readonly noType: string;
  /** A value of any type. */
  readonly undefinedValue: string;
  /** Templates, with holes for `$type`, `$value` and `$name`. */
  readonly jump: string;
  readonly leave: string;
  readonly incoming: string;
  /** Stores the value through `$name`, which is a parameter with its type. */
  readonly store: string;
  readonly pointer: string;
  /** The type of all pointers, in a file that has this word. */
  readonly anyPointer: string;
}
