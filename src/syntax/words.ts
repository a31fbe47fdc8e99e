/** The words and marks that passes ask about. Each is a list, separated by spaces. */
export interface Words {
  /** Keywords that are values. */
  readonly constants: string;
  /** Symbols before a name that belong to its use, such as the `$` of `$a`. */
  readonly sigils: string;
  /** Characters at the start of a word that stay when it is renamed. */
  readonly nameMarks: string;
  /** Words that are followed by the name of a file or a module. */
  readonly importers: string;
  /** Keywords before a definition that let other files import it. */
  readonly exporters: string;
  /** Words that start a module's path and name no folder. */
  readonly pathRoots: string;
  /** Names, without the extension, of the file that stands for its folder. */
  readonly indexFiles: string;
  /** The same, of files that are loaded along with any in or below their folder. */
  readonly packageFiles: string;
  /** Keywords that are followed by a function's result. */
  readonly returns: string;
  /** Keywords that lead a branch which runs once if its condition holds. */
  readonly conditions: string;
  /** Keywords that lead the last branch of a conditional. */
  readonly alternatives: string;
  /** Middles of keyword blocks that go when their body does. */
  readonly optionalBranches: string;
  /** Functions that run without being called. */
  readonly entryPoints: string;
  /** Methods that are called by the name of their class. */
  readonly constructors: string;
  /** Parameters whose argument stands before the dot of a call. */
  readonly receivers: string;
  /** Words that stand for the type which is being defined or extended. */
  readonly ownTypes: string;
  /** Keywords between a trait and the type that implements it: `impl Show for T`. */
  readonly implementers: string;
  /** Keywords that lead a type with members, unlike an alias or a trait. */
  readonly aggregates: string;
  /** Keywords that lead the symbol which a function overloads: `operator ==`. */
  readonly overloaders: string;
  /** Keywords that lead, in a type, a declaration of something outside it. */
  readonly friends: string;
  /** Modifiers of a function that the compiler may run. */
  readonly constantModifiers: string;
  /** Keywords for a result whose type comes from the function's body. */
  readonly inferredTypes: string;
  /** Keywords that lead a test, which has no name in the program. */
  readonly tests: string;
  /** Symbols between a type or a namespace and a name in it. */
  readonly qualifiers: string;
  /** Symbols in a macro that join two tokens into one. */
  readonly pasteMarks: string;
  /** Symbols in a macro that make a string of the parameter after them. */
  readonly quoteMarks: string;
  /** Symbols after a parameter's name that make it a label, to be passed in any order. */
  readonly labelMarks: string;
  /** Those of the label marks that also let a call leave the argument out. */
  readonly optionalMarks: string;
  /** Keywords that make a declaration an alias of its type. */
  readonly aliasers: string;
  /** Keywords that lead a list of type parameters. */
  readonly generics: string;
  /** Keywords that may stand before a qualified type, to say that it is one. */
  readonly typePrefixes: string;
  /** Those of the type words that only modify another. */
  readonly typeQualifiers: string;
  /** Keywords that end a type annotation. */
  readonly typeEnders: string;
  /** Heads of forms that bind names: `(let ((a 1)) …)`. */
  readonly localBinders: string;
  /** Heads of forms that bind names without values: `(lambda (a) …)`. */
  readonly formBinders: string;
  /** Clause keywords that have a body. */
  readonly compounds: string;
  /** Those of them whose header may introduce names. */
  readonly loops: string;
  /** Those that are followed by a declaration of what was thrown. */
  readonly handlers: string;
  /** Keywords that lead a label, which ends with `:`. */
  readonly labels: string;
  /** Keywords that are followed by names that are no values. */
  readonly mentioners: string;
  /** Keywords that are prefix operators. */
  readonly prefixes: string;
  /** Symbols that are postfix operators. */
  readonly postfixes: string;
  /** Operators that are followed by a type. */
  readonly typeOperators: string;
  /** Operators that are followed by a pattern. */
  readonly patternOperators: string;
  /** Symbols between the parameters and the body of a function literal. */
  readonly lambdaArrows: string;
  /** Symbols between the pattern and the body of an arm. */
  readonly armArrows: string;
  /** Definers of variables that outlast their block. */
  readonly hoisters: string;
  /** Heads of forms that state a fact: `(assert (= a 1))`. */
  readonly assertions: string;
  /** Directives that open a conditional, and attributes that make one of their item. */
  readonly conditionalStarts: string;
  /** Directives that start its next branch. */
  readonly conditionalBranches: string;
  /** Directives that close it. */
  readonly conditionalEnds: string;
}

/** What a profile gets for the lists that it leaves out: the words that many languages share. */
export const USUAL_WORDS: Words = {
  constants: "true false null nil nullptr undefined super this self True False None Self",
  sigils: "$",
  nameMarks: "% @ $ ' ! #",
  importers: "import from mod use require require_relative include",
  exporters: "",
  pathRoots: "",
  indexFiles: "",
  packageFiles: "",
  returns: "return",
  conditions: "if",
  alternatives: "else",
  optionalBranches: "else otherwise var const type contains exception private ensure finally",
  entryPoints: "main",
  constructors: "",
  receivers: "self",
  ownTypes: "Self",
  implementers: "",
  aggregates: "struct class union",
  overloaders: "",
  friends: "",
  constantModifiers: "",
  inferredTypes: "",
  tests: "",
  qualifiers: "::",
  pasteMarks: "",
  quoteMarks: "",
  labelMarks: "",
  optionalMarks: "",
  aliasers: "",
  generics: "",
  typePrefixes: "",
  typeQualifiers: "",
  typeEnders: "where",
  localBinders: "let",
  formBinders: "lambda fn forall exists",
  compounds: `if elif elsif elseif unless else while until for foreach loop do switch select match
    lexmatch lexscan when guard guard! try catch catch! except finally noraise nobreak with lock using`,
  loops: "for foreach",
  handlers: "catch",
  labels: "case default",
  mentioners: "global nonlocal goto package",
  prefixes: "not new delete typeof sizeof await async yield mut move unsafe try",
  postfixes: "++ --",
  typeOperators: "as is satisfies",
  patternOperators: "",
  lambdaArrows: "",
  armArrows: "",
  hoisters: "",
  assertions: "assert",
  conditionalStarts: "if ifdef ifndef",
  conditionalBranches: "else elif elifdef elifndef",
  conditionalEnds: "endif",
};

/** The least value of a type that these words name, for a profile that does not say. */
export const USUAL_TYPED_VALUES: Readonly<Record<string, string>> = {
  "[]": "Array List Vec",
  '""': "String str string char*",
  "true": "Bool bool boolean",
};
