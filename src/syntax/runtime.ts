/**
 * How to write a small program in a language, and how to make a program report its values. In the
 * templates, `$name`, `$type`, `$value`, `$key`, `$mark` and `$most` are holes.
 */
export interface Runtime {
  /** A program that runs `$value`. Without it, statements run where they stand in the file. */
  readonly entry?: string;
  /** A statement that makes a variable. `$mutable` is the profile's word for it, if assigned. */
  readonly bind: string;
  /** A number that the compiler does not know, where it rejects what it can tell will overflow. */
  readonly conceal?: string;
  /** A statement that evaluates any expression, so that no compiler leaves it out. */
  readonly evaluate: string;
  /** A statement that prints any plain value. */
  readonly show: string;
  /** The same for an `int` or less, if that is shorter. */
  readonly showInt?: string;
  /** The same for a `float` or a `double`, if `show` would round it. */
  readonly showReal?: string;
  /** An expression that prints and is true. It stands in for an assertion that a build may skip. */
  readonly tell?: string;
  /** The value that zeroes a variable of any type, where variables are declared by type. */
  readonly zero?: string;
  /** A struct of `$type` with the fields `$value`. */
  readonly record?: string;
  /** A statement that lets a function assign to the global `$name`: Python's `global`. */
  readonly share?: string;
  /** A statement that opens the namespace `$name`. */
  readonly open?: string;

  /** Words and symbols that need an lvalue after them, such as `&`. */
  readonly placeTakers?: string;
  /** Library functions and keywords after which an object, or a pointer into it, is unfit for use. */
  readonly invalidators?: string;
  /** What makes a trait object of the trait after it: `dyn`, `&`. */
  readonly traitObjects?: string;
  /** Symbols that belong to the name before them, as in `empty?`. */
  readonly suffixes?: string;
  /** A call needs no parentheses and may take a block, so any bare name may be one. */
  readonly hasBareCalls?: boolean;
  /** Every variable has a sigil, `$` for one value, and `.` is an operator. */
  readonly hasSigils?: boolean;

  readonly recorder: Recorder;
  /**
   * What makes an expression of a reported `TYPE⇥TEXT`. The first pattern that matches is replaced.
   * If none does, the text is an expression already.
   */
  readonly literals?: readonly (readonly [RegExp, string])[];
  /** What to take out of a report before that, such as the paths of types. */
  readonly noise?: RegExp;
}

/**
 * The code that a probe adds. It writes a line `$markKEY TYPE⇥TEXT` for each value, and one with
 * the key 0 when it starts, to the file that `MBR_PROBE` names or else to standard error. TEXT is
 * empty for a value with no literal. The TYPE `?` says that the literal has lost its methods.
 * Each key is reported `$most` times and then no more, so that hot loops stay quick.
 */
export interface Recorder {
  /** Goes before the file's code, but after the statements that match `opening`. */
  readonly head?: string;
  readonly opening?: RegExp;
  /** Goes after the file's code. */
  readonly tail?: string;
  /** A `tail` that serves only `visit`, for a test that refuses the first. It prints its reports. */
  readonly plainTail?: string;
  /** Goes at the end of each namespace, where those do not see the names around them. */
  readonly namespaceTail?: string;
  /**
   * An expression that reports `$value` and gives it back. `$plain` is the same code without the
   * wrappers inside it. Without this, only `peek` is used.
   */
  readonly wrap?: string;
  /** What reports `$value` from in front of a statement. */
  readonly peek: string;
  /** A statement that reports `$key` alone, if a `peek` at 0 will not do. */
  readonly visit?: string;
  /** The header of a function that the compiler may run, and that therefore cannot report. */
  readonly constants?: RegExp;
  /** If a receiver may not be wrapped before every link, the link before which it may: `->`. */
  readonly wrapsBefore?: string;
  /** The expression of an arm or a closure may go in braces, to make room for a `peek`. */
  readonly bracesBodies?: boolean;
  /** Text in which no term may start if it is to be watched, such as a list of bare words. */
  readonly avoids?: RegExp;
}

/** Puts values in the holes of a template. */
export function fill(template: string, holes: Readonly<Record<string, string>>): string {
  return template.replace(
    /\$(name|type|value|key|mark|most|mutable|plain)/g,
    (hole, name: string) => holes[name] ?? hole,
  );
}
