import type { Flow } from "./flow/flow.ts";
import type { Runtime } from "./runtime.ts";
import type { SortRules } from "./sorts/rules.ts";
import type { Typing } from "./typing/rules.ts";
import type { Words } from "./words.ts";

/** A kind of string. Without `close` it ends as it began. */
export interface Quote {
  readonly open: string;
  readonly close?: string;
  readonly multiline?: boolean;
  /** A backslash is an ordinary character. */
  readonly raw?: boolean;
  /** The closing quote, written twice, stands for itself. */
  readonly doubled?: boolean;
  /** What opens code inside the string; the matching `}` or `)` closes it. */
  readonly interpolation?: string;
  /** The code inside the string gets tokens and nodes of its own. */
  readonly isTemplate?: boolean;
  /** The letter that a string needs in its prefix to interpolate. */
  readonly onlyWithPrefix?: string;
}

/** A token that quotes cannot describe. A `line` or an `attribute` must end its line. */
export interface Literal {
  /** The characters that it can start with. */
  readonly starts: string;
  /** Sticky, and run on a byte string. */
  readonly pattern: RegExp;
  readonly kind: "string" | "comment" | "word" | "number" | "line" | "attribute" | "open" | "close";
  /** How to show it to a user. */
  readonly name?: string;
}

/** The kind of a definition. An `extension` adds to a type that is defined elsewhere. */
export type Role =
  | "function"
  | "type"
  | "enum"
  | "extension"
  | "variable"
  | "macro"
  | "import"
  | "namespace"
  | "member"
  | "parameter"
  /** A name that a loop, an arm, a handler or a function literal binds for its body. */
  | "binding"
  | "type-parameter";

/** A language, as data. Lists of words are separated by spaces. */
export interface Profile {
  readonly name: string;
  readonly extensions: string;
  readonly fileNames?: string;
  /** For an extension that other languages use too: what a file in one of those holds. */
  readonly lookalikes?: Readonly<Record<string, RegExp>>;
  /** The profile is learnt or only an outline, so the tree is looser and lines stay as they are. */
  readonly isApproximate?: boolean;

  // Tokens
  readonly lineComments?: string;
  /** What starts a comment that is an error unless a definition follows it. */
  readonly docComment?: string;
  readonly blockComment?: readonly [open: string, close: string, nests?: boolean];
  /** Longer openings go first. */
  readonly quotes?: readonly Quote[];
  /** Words that belong to a string which follows at once, such as `b` in `b"…"`. */
  readonly stringPrefixes?: string;
  readonly literals?: readonly Literal[];
  /** Besides letters, digits, `_` and bytes of 0x80 and over. */
  readonly wordCharacters?: string;
  readonly ignoresCase?: boolean;

  // Structure
  /**
   * What ends a statement. With `lines`, a line never continues on the next; with `forms`, every
   * word or bracket pair is an item, as in Lisp; with `none`, there are no tokens at all.
   */
  readonly statements:
    | "semicolon"
    | "newline"
    | "indentation"
    | "lines"
    | "forms"
    | "markup"
    | "none";
  /** What ends a statement besides `;`, where it also ends the line. */
  readonly terminators?: string;
  /**
   * Blocks that words enclose, each as a template: `if _ then ... elseif _ then ... else ... end`.
   * - `...` is a body, and `a|b` is either word.
   * - `_` is a header. It runs to the word after it or, without one, to a `;` or the end of the
   *   line. That word is optional with `?` after it. `_()` ends with its first parentheses.
   * - `_` after the closer is the rest of its line: a repeated label, or a condition.
   * - `^` before a word says that it does not count after an operand, as in `a if b`.
   */
  readonly blocks?: readonly string[];
  /** Symbols that lead a line which is an arm or an alternative of the line above: `| A -> b`. */
  readonly arms?: string;
  /** Symbols that end a statement's header, so that the rest is its body. */
  readonly arrows?: string;
  /** Tokens that attach their line or block to the statement before. */
  readonly continuations?: string;
  /** Keywords that lead a clause: what follows each is a list or an expression of its own. */
  readonly clauses?: string;
  /** Clause keywords that take a condition in parentheses and then a statement. */
  readonly conditions?: string;
  /** What leads a list between a definition's name and its body, such as base classes. */
  readonly heritage?: string;
  /** Binary operators that are words, or that most languages lack. */
  readonly operators?: string;
  /** The binary operators that are tighter than `?:`, from the loosest, if the order is not C's. */
  readonly precedence?: readonly string[];
  /** What encloses the parameters of a function literal, whose body follows: `["|", "|"]`. */
  readonly lambdaMarks?: readonly [open: string, close: string];
  /** What ends a header, so that the body may follow on its line: `if a: b`. */
  readonly bodyMark?: string;
  /** Braces in an expression always hold the items of a literal, and never statements. */
  readonly literalBraces?: boolean;
  /** An element may stand for an expression, as in JSX. */
  readonly elements?: boolean;
  /** Blanks part the items of a list, as commas do elsewhere: `set a b`, `f x y`. */
  readonly spacedLists?: boolean;
  /** What joins a member to its owner, besides `.` and `->`. */
  readonly links?: string;
  /** Whether `<` and `>` may be brackets. */
  readonly angles?: boolean;
  /** What starts a statement that ends with its line, whatever ends the others. */
  readonly directive?: string;
  /** What starts an annotation, which belongs to the statement after it. */
  readonly annotation?: string;
  /** A comment at the start of a line that no bracket pair can span. */
  readonly hardCut?: string;
  /** The bodies of functions are basic blocks, as in a compiler's intermediate code. */
  readonly flow?: Flow;
  /** Spaces within a line mean something, so the layout leaves them alone. */
  readonly keepsSpaces?: boolean;

  // Names
  /** Reserved words other than the clauses, continuations, operators, definers and types. */
  readonly keywords?: string;
  readonly types?: string;
  /** The keywords that start a definition. */
  readonly definers?: Readonly<Partial<Record<Role, string>>>;
  /** A type and then a name make a definition, as in C. */
  readonly declarators?: boolean;
  /** A name and then a type make a parameter or a field, with nothing between, as in Go. */
  readonly typesFollow?: boolean;
  /** Operators that define the name before them. */
  readonly assigners?: string;
  /** A symbol that stands between a type and the names that it declares. */
  readonly declares?: string;
  /** A function's results stand before its name: `function y = f(x)`. */
  readonly resultsFirst?: boolean;
  /** A function needs no keyword: an outermost statement defines the name that it starts with. */
  readonly leadingNames?: boolean;
  /** Only parameters are local. Any other name means the same everywhere. */
  readonly sharesNames?: boolean;
  /** A word that stands between a name and its value as `=` does. */
  readonly binder?: string;
  /** An unused local variable or import is an error, so it must go with its last use. */
  readonly unusedIsError?: boolean;
  /** A name at the top of a file means nothing in others, unless they import it. */
  readonly hasFileScope?: boolean;
  /** A modifier that is an error once nothing assigns to its name. */
  readonly mutable?: string;
  /** What a label gains where it is used: `a:` is `%a`. */
  readonly labelSigil?: string;
  /** What stands before a package's name where that qualifies another: `@util.f`. */
  readonly packageSigil?: string;
  /** The symbols that lead a value's name and a use of it, and the key that merges its entries. */
  readonly aliases?: { readonly anchor: string; readonly use: string; readonly merge: string };
  /** The words that passes ask about, where they are not the usual ones. */
  readonly words?: Partial<Words>;

  // Replacements
  /** The least expressions, likeliest first. */
  readonly values?: readonly string[];
  /** The integer with all bits set, where `-1` does not fit an unsigned type. */
  readonly allOnes?: string;
  /** For some least expressions, the words that name their types. */
  readonly typedValues?: Readonly<Record<string, string>>;
  /** With these, a candidate that has a term of the wrong sort needs no test. */
  readonly sorts?: SortRules;
  /** With these, a candidate's expressions are checked against the types that it declares. */
  readonly typing?: Typing;
  /** The least types, likeliest first. */
  readonly minimalTypes?: readonly string[];
  /** A function body, and expression, that fits any type. */
  readonly anyValue?: string;
  /** An expression of the type `$type`. It needs only to compile. */
  readonly ofType?: string;
  /** The pattern that matches anything. */
  readonly wildcard?: string;
  /** What stands for a block with no statements, where that cannot be empty. */
  readonly emptyBlock?: string;
  /** A statement that does nothing, where a value alone is none. */
  readonly leastStatement?: string;
  /** What makes a statement of an expression of any type. */
  readonly discard?: string;
  /** A statement that prints the value `_`, so that no optimizer can remove it. */
  readonly print?: string;
  /** How to write a small program, and to make one report its values. */
  readonly runtime?: Runtime;
  /** Rewrites that only this language has: a global regex and its replacement. */
  readonly rewrites?: readonly (readonly [RegExp, string])[];
}
