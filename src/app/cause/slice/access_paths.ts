import type { Name, Names, Occurrence } from "../../../syntax/names/names.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { Kind } from "../../../syntax/scan/scanner.ts";
import { outlineOf, type Step } from "./outline.ts";

/**
 * A place that holds a value. A local variable is its `Name`. Any other is its spelling, so all the
 * fields, methods and globals that are spelt alike count as one.
 */
export type Location = Name | string;

/** The names of an access path such as `a.b[i].c(x).d`, without subscripts and methods: a, b, d. */
export type Path = readonly Occurrence[];

/** The code of a here-document: the rest of its first line, `#{a}`, `{$a}` and `$a->b`. */
const CODE_IN_HERE_DOCUMENT = /^.*|[#$@]\{[^}\n]*|\{\$[^}\n]*|[$@]\w+(?:(?:->)?\{?\w+\}?)*/g;

/** Reads from the tokens of a step which variables and fields it refers to. */
export class AccessPaths {
  readonly #occurrences = new Map<ParsedFile, Map<number, Occurrence[]>>();
  readonly #byWord = new Map<ParsedFile, Map<string, Set<Location>>>();
  readonly #shared = new Map<ParsedFile, Set<string>>();

  constructor(files: readonly ParsedFile[], names: Names) {
    for (const [file, own] of Map.groupBy(names.occurrences, ({ file }) => file)) {
      this.#occurrences.set(file, Map.groupBy(own, ({ token }) => token));
    }
    for (const file of files) this.#shared.set(file, sharedNamesIn(file));
    for (const one of names.occurrences) {
      const text = undeclaredLocal(one) ?? hashKey(one);
      if (text) one.name = { text, definitions: [], uses: [] };
    }
  }

  locationOf(name: Name, file: ParsedFile): Location {
    const [definition] = name.definitions;
    const isLocal = definition?.scope && definition.role !== "import" &&
      !this.#shared.get(file)?.has(name.text);
    return isLocal ? name : name.text.replace(/^[@:$]+/, "");
  }

  /** The names at a token: itself, or those that a string interpolates. */
  at(file: ParsedFile, token: number): readonly Occurrence[] {
    return this.#occurrences.get(file)?.get(token) ?? [];
  }

  /** What a here-document may read. Its names have no scope, so each stands for all that are spelt so. */
  inHereDocument(file: ParsedFile, token: number): Location[] {
    const text = file.tokens.text(token);
    if (!text.startsWith("<<") || !text.includes("\n")) return [];
    const words = text.match(CODE_IN_HERE_DOCUMENT)?.join(" ").match(/\w+/g) ?? [];
    return [...new Set(words)].flatMap((word) => [word, ...this.#wordsOf(file).get(word) ?? []]);
  }

  #wordsOf(file: ParsedFile): Map<string, Set<Location>> {
    let words = this.#byWord.get(file);
    if (words) return words;
    this.#byWord.set(file, words = new Map());
    for (const { start, end, name } of [...this.#occurrences.get(file)?.values() ?? []].flat()) {
      const word = file.text.slice(start, end).replace(/\W/g, "");
      words.set(word, (words.get(word) ?? new Set()).add(this.locationOf(name, file)));
    }
    return words;
  }

  /** The last name that a bare call calls, or the first word of a call without parentheses. */
  callOf({ file, file: { tokens }, node, tokens: own }: Step): Occurrence | undefined {
    let callee: Occurrence | undefined;
    for (let at = node.first; at <= own.at(-1)!; at = tokens.skip(at)) {
      if (tokens.text(at) === "await" || tokens.text(at) === "defer") continue;
      if (tokens.text(at) === "[" && tokens.text(tokens.skip(at)) === "(") return undefined;
      if (callee && tokens.isSpaced(at) && !isLink(file, at) && !tokens.opens(at)) break;
      if (tokens.kinds[at] === Kind.word) callee = this.at(file, at)[0];
    }
    return callee;
  }

  /**
   * The function whose call is all that a short callback does, as `f` in `rows.each { |a| f(a) }`
   * and `rows.map((a) => f(a))`. `callee` is the token of the function that takes the callback.
   */
  callbackOf(file: ParsedFile, callee: number): Occurrence | undefined {
    const { tokens } = file;
    if (!tokens.opens(callee + 1)) return undefined;
    const atoms = tokens.atoms(callee + 2, tokens.partner(callee + 1));
    const arrow = atoms.findLastIndex((at) => /^(?:=>|\|)$/.test(tokens.text(at)));
    return this.#soleCall(file, atoms.slice(arrow + 1));
  }

  /** The `f` of a statement `[f(a) for a in rows]`. */
  comprehendedBy({ file, file: { tokens }, node }: Step): Occurrence | undefined {
    if (node.head !== "[" || tokens.skip(node.first) !== node.last) return undefined;
    const atoms = tokens.atoms(node.first + 1, node.last - 1);
    const end = atoms.findIndex((at) => tokens.text(at) === "for");
    return end < 0 ? undefined : this.#soleCall(file, atoms.slice(0, end));
  }

  #soleCall(file: ParsedFile, body: readonly number[]): Occurrence | undefined {
    const { tokens } = file;
    const isOneCall = body.every((at, index) =>
      (index === 0 || !tokens.isSpaced(at)) &&
      (tokens.kinds[at] === Kind.word || tokens.opens(at) || isLink(file, at) ||
        tokens.text(at) === "$")
    );
    const name = body.findLast((at) => tokens.kinds[at] === Kind.word);
    return isOneCall && name ? this.at(file, name)[0] : undefined;
  }

  /** What a step assigns to. */
  targetsOf({ file, file: { tokens }, tokens: own }: Step): Path[] {
    return own.flatMap((token) => {
      const text = tokens.text(token);
      if (text === "++" || text === "--") {
        const before = this.pathEndingAt(file, token - 1);
        return [before.length ? before : this.pathFrom(file, token + 1)];
      }
      if (
        text === "=" && tokens.partner(token - 1) === own[Number(tokens.text(own[0]) === "list")]
      ) {
        return file.nodeAt(token - 1).items.map(({ last }) => this.pathEndingAt(file, last - 1));
      }
      // The tree marks no target in `a //= b`, nor in parentheses: `a || (a = b)`.
      if (file.text.startsWith("//=", tokens.start(token))) {
        return [this.pathEndingAt(file, token - 1)];
      }
      const open = file.nodeAt(token).enclosure;
      const isInExpression = tokens.text(open) === "(" &&
        /^(?:[|&?(!]+|if|while)$/.test(tokens.text(open - 1));
      if (/^(?:\|\||&&|\?\?|\.)=$/.test(text) || text === "=" && isInExpression) {
        return [this.pathEndingAt(file, token - 1)];
      }
      const target = file.nodeAt(token).closest((node) =>
        node.first !== token || node.role === "target"
      );
      const isTarget = target?.role === "target" && target.first === token;
      return isTarget ? [this.pathEndingAt(file, target.last - 1)] : [];
    });
  }

  /** A call's receiver. Without one, or if that is a module as in `table.insert(a, b)`, its first argument. */
  subjectOf(file: ParsedFile, callee: number): Path[] {
    const { tokens } = file;
    const receiver = isLink(file, callee - 1) ? this.pathEndingAt(file, callee - 2) : [];
    const isModule = receiver.length <= 1 &&
      receiver.every(({ name }) =>
        name.definitions.every(({ role }) => role === "import") && !/^[@$]/.test(name.text)
      );
    if (!isModule) return [receiver];
    const next = callee + 1 + Number(tokens.text(callee + 1) === "!");
    const argument = this.pathFrom(file, next + Number(tokens.text(next) === "("));
    return [argument.length ? argument : receiver];
  }

  /** What a variable may be another name for, or for a part of, by the step that defines it. */
  sourcesOf({ file, file: { tokens }, tokens: own }: Step): Occurrence[] {
    const isCalled = (token: number) =>
      tokens.text(token + 1) === "(" ||
      !!file.language.profile.runtime?.hasBareCalls && /^(?:\{|do)$/.test(tokens.text(token + 1));
    return own.flatMap((token) => {
      const isSubscript = tokens.text(file.nodeAt(token).enclosure) === "[";
      // In `a.b`, it is the field that counts.
      const isOwner = isLink(file, token + 1) && !isCalled(token + 2);
      const isField = isLink(file, token - 1) && !isCalled(token);
      if (isSubscript || isOwner) return [];
      return this.at(file, token).filter(({ defines, name }) =>
        !defines && (isField || name.definitions.length)
      );
    });
  }

  pathEndingAt(file: ParsedFile, last: number): Path {
    const { tokens } = file;
    const path: Occurrence[] = [];
    for (let at = last, isCalled = false; at >= 0;) {
      if (tokens.kinds[at] === Kind.close) {
        const open = tokens.partner(at);
        // Perl's `$a->{b}` is a field.
        const isField = tokens.text(open) === "{" && open + 2 === at &&
          tokens.text(open - 1) === "->";
        if (isField) path.unshift(...this.at(file, open + 1));
        isCalled = tokens.text(open) === "(" || tokens.isSpaced(open);
        // In `return [...a].sort()`, the path starts with its bracket.
        if (tokens.isSpaced(open) && !tokens.isName(open - 1)) break;
        at = open - 1 - Number(isLink(file, open - 1));
        continue;
      }
      if (tokens.kinds[at] !== Kind.word) break;
      const isMember = isLink(file, at - 1);
      if (!isCalled || !isMember) path.unshift(...this.at(file, at));
      if (!isMember) break;
      [at, isCalled] = [at - 2, false];
    }
    return path;
  }

  pathFrom(file: ParsedFile, first: number): Path {
    const { tokens } = file;
    while (/^(?:[&*@%$\\{]|mut)$/.test(tokens.text(first))) first++;
    if (tokens.kinds[first] !== Kind.word) return [];
    let end = first + 1;
    while (isLink(file, end) || tokens.opens(end) && !tokens.isSpaced(end)) {
      end = tokens.skip(end + Number(isLink(file, end)));
    }
    return tokens.text(end - 1) === ")" ? [] : this.pathEndingAt(file, end - 1);
  }
}

export function isLink({ tokens, language }: ParsedFile, token: number): boolean {
  const text = tokens.text(token);
  return language.links.has(text) || text === "::";
}

/** Parts the name of an undeclared local variable from that of its function. */
export const LOCAL_TO = " in ";

/** PHP declares no variables, yet each function has its own: `$sum` becomes `$sum in total`. */
function undeclaredLocal({ file, token, start, name }: Occurrence): string | undefined {
  if (file.language.profile.name !== "php" || name.definitions[0]?.scope) return undefined;
  const routine = outlineOf(file).owners[token]?.routine;
  const text = name.text.replace(/^\$/, "");
  const isVariable = file.text[start - 1] === "$" || text !== name.text;
  if (!routine || !isVariable || /^(?:this|GLOBALS|_[A-Z]+)$/.test(text)) return undefined;
  if (/\b(?:global|static) \$|::\$/.test(routine.node.text)) return undefined;
  return `$${text}${LOCAL_TO}${routine.definitions[0]?.name}`;
}

/** The `a` of Perl's `$self->{a}` is a field, also where a variable `$a` is in scope. */
function hashKey({ file: { tokens, language }, token }: Occurrence): string | undefined {
  const isKey = language.profile.name === "perl" && tokens.kinds[token] === Kind.word &&
    tokens.text(token - 1) === "{" && tokens.text(token + 1) === "}" &&
    !tokens.isSpaced(token - 1) && !/^[$@%]$/.test(tokens.text(token - 2));
  return isKey ? tokens.text(token) : undefined;
}

/**
 * Names that look local where they are made, but are not: `global a`, `@a`, Lua's `a = 1`, and a
 * Ruby method that a block defines.
 */
function sharedNamesIn(file: ParsedFile): Set<string> {
  const [isLua, isRuby] = ["lua", "ruby"].map((name) => name === file.language.profile.name);
  return new Set(
    outlineOf(file).steps.flatMap(({ node, definitions, words }) =>
      /^(?:global|nonlocal)$/.test(node.head)
        ? words
        : definitions.filter(({ name, role }) =>
          name.startsWith("@") || isRuby && role === "function" ||
          isLua && role === "variable" && !/^(?:local|for)$/.test(node.head)
        ).map(({ name }) => name)
    ),
  );
}
