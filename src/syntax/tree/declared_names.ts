import type { Role } from "../profile.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";
import type { Fragment } from "./fragment.ts";

/** A token that a statement defines. */
export interface Declared {
  readonly token: number;
  readonly role: Role;
}

const SIGILS = new Set(["$", "@", "%", "*", "**", "!", "&"]);
const QUALIFIERS = new Set(["::", "."]);
const IN_TYPE = new Set(["*", "**", "&", "&&", "::", ".", "...", "?", "@"]);
const ATTRIBUTES = new Set(["__attribute__", "__declspec", "alignas"]);
const AFTER_TYPE_NAME = new Set(["{", ":", ";", "<", "=", "(", "__attribute__"]);
const AFTER_DECLARATOR = new Set(["=", ";", ",", "[", "(", "{", ":"]);

/** Guesses what a statement defines from the atoms of its header, without its annotations. */
export function declaredNames(statement: Fragment, header: number[]): Declared[] {
  const { tokens, profile: { declarators, directive } } = statement;
  const atoms = declarators ? withoutAttributes(tokens, header) : header;
  if (statement.profile.flow) return linkedName(statement, atoms);
  if (statement.binds) return namesAfterKeyword(statement, atoms, statement.binds);
  const byKeyword = keywordDefinition(statement, atoms);
  if (declarators && statement.head !== directive) {
    const isWhole = byKeyword.length && byKeyword[0].role !== "enum" &&
      !atoms.some((at) => tokens.texts[at] === "{" && tokens.isName(tokens.skip(at)));
    return isWhole ? byKeyword : [...byKeyword, ...declarator(statement, atoms)];
  }
  if (byKeyword.length) return byKeyword;
  const assigned = assignment(statement, atoms);
  return assigned.length || statement.reading !== "outermost"
    ? assigned
    : leadingName(statement, atoms);
}

/** In code made of basic blocks, `define T @f(…)` and `@a = …`. */
function linkedName(
  { tokens, language, head, first, reading }: Fragment,
  atoms: number[],
): Declared[] {
  if (reading !== "outermost") return [];
  if (language.assigners.has(tokens.text(first + 1))) return [{ token: first, role: "variable" }];
  const role = language.definers.get(head);
  const token = atoms.findLast((at) =>
    language.words.nameMarks.has(tokens.text(at).charAt(0)) && tokens.text(at + 1) === "("
  );
  return role && token ? [{ token, role }] : [];
}

/** The `f` of `f(X) -> …`, `f(X) :- …`, `f(a).`, `f(a) = …`, `f:` and `f() {…}`. */
function leadingName(statement: Fragment, [first, ...rest]: number[]): Declared[] {
  const { tokens, language } = statement;
  if (!language.profile.leadingNames || !tokens.isName(first)) return [];
  if (!language.isLoose) {
    const isFunction = rest.length > 1 && tokens.texts[rest[0]] === "(" &&
      tokens.texts[rest[1]] === "{";
    return isFunction ? [{ token: first, role: "function" }] : [];
  }
  const end = rest.at(-1) ?? first;
  const isHeader = tokens.skip(end) < statement.last || /^[{.:]$/.test(tokens.texts[end]) ||
    (tokens.texts[rest[0]] === "(" && tokens.texts[rest[1]] === "=");
  const isCommand = tokens.kinds[first + 1] === Kind.word && !tokens.startsLine[first + 1];
  return isHeader && !isCommand ? [{ token: first, role: "function" }] : [];
}

/** Leaves out attributes, and the constraint after `template<…> requires`. */
function withoutAttributes({ texts }: Tokens, atoms: number[]): number[] {
  const kept: number[] = [];
  for (let index = 0; index < atoms.length; index++) {
    const text = texts[atoms[index]];
    if (ATTRIBUTES.has(text)) index++;
    else if (text === "requires" && texts[atoms[index - 1]] === "<") {
      const goesOn = (): boolean =>
        /^(requires|&&|\|\||!|::)$/.test(texts[atoms[index]]) ||
        /^(&&|\|\||::|<|\{)$/.test(texts[atoms[index + 1]] ?? "");
      while (index + 1 < atoms.length && goesOn()) index++;
    } else kept.push(atoms[index]);
  }
  return kept;
}

function keywordDefinition(statement: Fragment, atoms: number[]): Declared[] {
  const { tokens, language } = statement;
  const { texts } = tokens;
  if (language.words.returns.has(statement.head)) return [];
  // The condition of `if let a = b {…}` binds a name for its body, and the statement defines none.
  if (/^(if|while)$/.test(statement.head) && !language.isLoose) return [];
  const declares = atoms.findIndex((at) => texts[at] === language.profile.declares);
  if (declares > 0) {
    const role = texts[atoms[1]] !== "(" && language.definers.get(statement.head);
    return namesAfterKeyword(statement, atoms.slice(declares + 1), role || "variable");
  }
  for (const [index, at] of atoms.entries()) {
    const role = language.definers.get(texts[at]);
    if (role && texts[at] !== "typedef" && texts[at - 1] !== ".") {
      // Of `local function` and `enum class`, the more telling word counts.
      const next = language.definers.get(texts[at + 1]);
      if (next && role !== "enum" && role !== "import") continue;
      // So does the later one of `real(8) function f`.
      const later = language.definers.get(texts[atoms[index + 2]]);
      if (role === "variable" && later === "function" && texts[at + 1] === "(") continue;
      return namesAfterKeyword(statement, atoms.slice(index + 1), role);
    }
    const isHeader = tokens.kinds[at] !== Kind.symbol || tokens.opens(at) || index === 0 ||
      /^\.+$/.test(texts[at]) || (texts[at] === "#" && texts[at + 1] === "[");
    if (!isHeader || texts[at] === "{" || (texts[at] === "(" && tokens.isName(at - 1))) break;
  }
  return [];
}

function namesAfterKeyword(statement: Fragment, atoms: number[], role: Role): Declared[] {
  const { tokens, language } = statement;
  const { texts, kinds } = tokens;
  if (role === "import") return importedNames(statement, atoms[0]);
  const isExact = !language.profile.isApproximate;
  if (role === "function" && language.profile.resultsFirst && texts[atoms[1]] === "=") {
    atoms = atoms.slice(2);
  }
  if (role === "extension") {
    const target = atoms.findIndex((at) => texts[at] === "for");
    atoms = atoms.slice(target + 1);
  }
  for (let index = 0; index < atoms.length; index++) {
    let token = atoms[index];
    if (tokens.opens(token)) {
      const isSignature = language.profile.statements === "forms" ||
        (language.profile.spacedLists && texts[token] === "(" && !tokens.isSpaced(token));
      if (isSignature && tokens.isName(token + 1)) return [{ token: token + 1, role }];
      // In `reg [7:0] a` the brackets belong to the type.
      if (tokens.isName(atoms[index + 1]) && !isExact) continue;
      if (role === "variable") {
        return isExact ? [] : namesIn(statement, token, tokens.partners[token], role);
      }
      if (texts[token] === "{" && role === "enum") return constantsIn(statement, token);
      if (texts[token] === "{") break;
      continue;
    }
    if (SIGILS.has(texts[token]) || texts[token] === "::") continue;
    // A type variable, `type 'a t`, or an option, `set -g a`.
    if (/^['-]$/.test(texts[token]) && language.profile.spacedLists) {
      index++;
      continue;
    }
    if (kinds[token] !== Kind.word || language.heritage.has(texts[token])) break;
    // Rust's lifetimes.
    if (texts[token].startsWith("'")) continue;
    const isCalled = role === "function" && (texts[token + 1] === "(" || texts[token + 1] === "{");
    // The keyword in `def self.f` qualifies the name.
    if (!tokens.isName(token) && !isCalled && texts[token + 1] !== ".") continue;
    const qualifies = (text: string): boolean =>
      QUALIFIERS.has(text) || (text === language.profile.links && !tokens.isSpaced(token + 2));
    while (qualifies(texts[token + 1]) && kinds[token + 2] === Kind.word) token += 2;
    // The `T` of Go's `func() T {…}` is a result.
    if (role === "function" && language.profile.typesFollow && !/^[([]$/.test(texts[token + 1])) {
      break;
    }
    // In `class API A {…}` a macro stands before the name.
    const followsMacro = language.profile.declarators && tokens.isName(token + 1) &&
      /^[{:]$/.test(texts[token + 2]);
    if (followsMacro && /^[A-Z\d_]{3,}$/.test(texts[token])) continue;
    // `struct S x;` uses S.
    const mayBeUse = language.profile.declarators && role !== "macro";
    const isUse = mayBeUse && !AFTER_TYPE_NAME.has(texts[token + 1]) &&
      !/^(final|extends|implements|permits)$/.test(texts[token + 1]);
    if (isUse || (mayBeUse && role === "namespace" && texts[atoms.at(-1)!] !== "{")) break;
    if (role === "variable" && takesArguments(statement, atoms, token)) role = "function";
    return [
      { token, role },
      ...(role === "variable" ? laterDeclarators(statement, atoms, role) : []),
    ];
  }
  return [];
}

/** Whether this name stands as the `f` of `f x y = …` does. */
function takesArguments(
  { tokens, language, head }: Fragment,
  atoms: number[],
  name: number,
): boolean {
  return !!language.profile.spacedLists && head !== ":" && tokens.kinds[name + 1] !== Kind.symbol &&
    atoms.some((at) => at > name + 1 && tokens.texts[at] === "=" && tokens.isSpaced(at));
}

function namesIn(statement: Fragment, first: number, last: number, role: Role): Declared[] {
  const found: Declared[] = [];
  for (let token = first; token < last; token++) {
    if (statement.tokens.isName(token)) found.push({ token, role });
  }
  return found;
}

/** An `enum { A, B }` with no name lives by its constants. */
function constantsIn({ tokens }: Fragment, open: number): Declared[] {
  return tokens.atoms(open + 1, tokens.partners[open])
    .filter((token) => tokens.isName(token) && /^[{,]$/.test(tokens.texts[token - 1]))
    .map((token) => ({ token, role: "variable" }));
}

function importedNames(statement: Fragment, first: number): Declared[] {
  const { texts, kinds } = statement.tokens;
  // Each line of `import ("a"⏎b "c")` is an import of its own.
  if (texts[first] === "(" && kinds[statement.tokens.partner(first) - 1] === Kind.string) return [];
  const names = namesIn(statement, first, statement.last, "import")
    .filter(({ token }) => !QUALIFIERS.has(texts[token + 1]) && texts[token + 1] !== "as");
  return !names.length && kinds[first] === Kind.string ? [{ token: first, role: "import" }] : names;
}

/** The `b` and `c` of `int a, *b, c = 1`. */
function laterDeclarators(statement: Fragment, atoms: number[], role: Role): Declared[] {
  const { tokens, language } = statement;
  const commas = atoms.filter((at) => tokens.texts[at] === ",");
  const equals = atoms.find((at) => tokens.texts[at] === "=") ?? Infinity;
  // Only values follow the `=` of `local a, b = f(), g()` and of `my $a = join ",", @b`.
  const hasOneEquals = language.assigners.size && commas[0] < equals || language.hasListOperators;
  const limit = hasOneEquals ? equals : Infinity;
  return commas.filter((at) => at < limit).flatMap((comma) => {
    let token = comma + 1;
    while (SIGILS.has(tokens.texts[token])) token++;
    return token < statement.last && tokens.isName(token) ? [{ token, role }] : [];
  });
}

function declarator(statement: Fragment, atoms: number[]): Declared[] {
  const { tokens, language } = statement;
  const { texts, kinds } = tokens;
  if (language.clauses.has(statement.head) || statement.head === "case") return [];
  const isTypedef = atoms.some((at) => texts[at] === "typedef");
  // Parentheses keep a macro of the same name away from a function: `int (abs)(int a)`.
  const isShielded = (at: number): boolean =>
    statement.reading === "outermost" && texts[at] === "(" && tokens.isName(at + 1) &&
    texts[at + 2] === ")" && texts[at + 3] === "(";
  let typeWords = 0;
  for (const at of atoms) {
    const text = texts[at];
    const previous = texts[at - 1];
    if (text === "operator") break;
    if (typeWords && isShielded(at)) {
      return [{ token: at + 1, role: isTypedef ? "type" : "function" }];
    }
    // Unlike the call `f(*a)`, a pointer in parentheses has parameters or a size after it.
    const isPointer = text === "(" && texts[at + 1] === "*" && tokens.isName(at + 2) &&
      (/^[([]$/.test(tokens.text(tokens.skip(at))) || !tokens.isName(at - 1));
    if (typeWords && isPointer) {
      return [{ token: at + 2, role: isTypedef ? "type" : "variable" }];
    }
    if (kinds[at] === Kind.word) {
      if (at > statement.first && QUALIFIERS.has(previous) && typeWords) typeWords--;
      const isTag = language.definers.has(previous) && previous !== "typedef";
      const isTypeOfArray = texts[at + 1] === "[" && texts[at + 2] === "]" && tokens.isName(at + 3);
      // `bool v<int> = true` adds to the template `v`.
      const isSpecialised = texts[at + 1] === "<" && texts[tokens.skip(at + 1)] === "=";
      const next = isSpecialised ? "=" : texts[at + 1];
      const isTypeOfPointer = next === "(" && (texts[at + 2] === "*" || isShielded(at + 1));
      const ends = (AFTER_DECLARATOR.has(next) && !isTypeOfArray && !isTypeOfPointer) ||
        next === "__attribute__";
      if (typeWords && ends && tokens.isName(at) && !isTag && previous !== ".") {
        const role = isTypedef ? "type" : next === "(" ? "function" : "variable";
        const more = role === "function" ? [] : laterDeclarators(statement, atoms, role);
        return [{ token: at, role }, ...more.filter(({ token }) => token > at)];
      }
      if (text !== "new" && text !== "delete") typeWords++;
    } else if (tokens.opens(at)) {
      if (text === "(" && tokens.isName(at - 1) && texts[at - 2] !== "@") break;
    } else if (!IN_TYPE.has(text) && kinds[at] !== Kind.string) break;
  }
  return [];
}

function assignment(statement: Fragment, atoms: number[]): Declared[] {
  const { tokens, language } = statement;
  const [first] = atoms;
  if (language.assigners.has("=") && tokens.isName(first) && tokens.isSpaced(first + 1)) {
    // Guards stand in for the `=`.
    const hasGuards = language.arms.has(tokens.text(tokens.skip(atoms[atoms.length - 1]))) &&
      tokens.skip(atoms[atoms.length - 1]) < statement.last && !atoms.some((at) =>
        tokens.texts[at] === "="
      );
    if (hasGuards || takesArguments(statement, atoms, first)) {
      return [{ token: first, role: "function" }];
    }
  }
  const isTyped = tokens.isName(first) && tokens.text(first + 1) === ":" &&
    language.style.hasIndentedBlocks &&
    atoms.some((at) => language.assigners.has(tokens.texts[at]));
  if (isTyped && tokens.isSpaced(first + 2)) return [{ token: first, role: "variable" }];
  for (const at of atoms) {
    const text = tokens.texts[at];
    if (language.assigners.has(text)) {
      // In `T a = b` the first name is a type.
      return namesIn(statement, statement.first, at, "variable")
        .filter(({ token }) => !tokens.isName(token + 1));
    }
    const isSigil = language.words.sigils.has(text) && language.profile.isApproximate;
    if (!tokens.isName(at) && !isSigil && text !== "," && text !== "_") break;
  }
  return [];
}
