// A term is an expression whose value a running program can be made to report, and a chain is all
// the terms that start at one token. The chain of `a.b[i].c()` is `a`, `a.b`, `a.b[i]`, `a.b[i].c()`.

import { firstIndex } from "../../source/first_index.ts";
import { wordSet } from "../language.ts";
import { definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Runtime } from "../runtime.ts";
import { Kind } from "../scan/scanner.ts";
import { isMember, isTarget, type Write, writesOf } from "./bindings.ts";

/** A name with some or all of the members, subscripts and calls after it: `a`, `a.b`, `a.b[c]`. */
export interface Term {
  readonly file: ParsedFile;
  readonly first: number;
  readonly last: number;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The token that its steps start from: a name, a string, or the `(` of `(a + b).c`. */
  readonly root: number;
  /** Its costliest step. Reading a path has no effect, a subscript may fail, a call may do anything. */
  readonly reach: "path" | "subscript" | "call";
  /** More steps follow it, as they follow the `a` of `a.b`. */
  readonly isReceiver: boolean;
  /** It is an lvalue, as in `a = 1`, `a++` and `&a`, so a plain value cannot replace it. */
  readonly isPlace: boolean;
}

/** The terms that start at one token, shortest first. */
export type Chain = readonly [Term, ...Term[]];

/** Any other keyword after a name starts an argument or a block of it. */
const ENDS_BARE_CALL = /^(if|unless|while|until|and|or|then|else|elsif|when|in|rescue|end|\W+)$/;

const known = new WeakMap<ParsedFile, Terms>();

export function termsOf(file: ParsedFile): Terms | undefined {
  const { runtime } = file.language.profile;
  if (runtime && !known.has(file)) known.set(file, new Terms(file, runtime));
  return known.get(file);
}

/** Finds the expressions of a file that have a value of their own when it runs. */
export class Terms {
  /** In the order of the text. */
  readonly chains: Chain[] = [];
  /** By token, the names that get a value there. */
  readonly writes: ReadonlyMap<number, Write>;
  /** The names that get a value anywhere in the file. */
  readonly variables = new Set<string>();
  readonly #placeTakers: ReadonlySet<string>;
  readonly #suffixes: ReadonlySet<string>;

  constructor(readonly file: ParsedFile, readonly runtime: Runtime) {
    const { tokens, language } = file;
    this.writes = writesOf(file);
    this.#placeTakers = wordSet(`++ -- ${runtime.placeTakers ?? ""}`);
    this.#suffixes = wordSet(runtime.suffixes);
    for (const token of this.writes.keys()) this.variables.add(tokens.text(token));
    for (const { name, role, token } of definitionsOf(file)) {
      // C's tags have a namespace of their own: `struct node *node`.
      const isTag = language.profile.declarators && !language.profile.angles &&
        language.definers.has(tokens.text(token - 1));
      if (/^(import|namespace|macro)$/.test(role) || (/^type/.test(role) && !isTag)) {
        this.variables.delete(name);
      }
    }
    for (const word of [...language.words.receivers, "this"]) this.variables.add(word);
    for (let token = 0; token < tokens.count; token++) {
      const [first, ...others] = this.#isRoot(token) ? this.#chainAt(token) : [];
      if (first) this.chains.push([first, ...others]);
    }
  }

  get all(): Term[] {
    return this.chains.flat();
  }

  /** The chains whose first terms lie among these tokens. */
  within({ first, last }: { first: number; last: number }): Chain[] {
    const { chains } = this;
    const indexOf = (token: number): number =>
      firstIndex(chains.length, (index) => (chains[index]?.[0].first ?? token) >= token);
    return chains.slice(indexOf(first), indexOf(last)).filter(([term]) => term.last <= last);
  }

  /** The term before the link that leads to the member at this token. */
  receiverOf(member: number): Term | undefined {
    return this.within(this.file.statementAt(member)).flat()
      .find(({ last, isReceiver }) => isReceiver && last === member - 1);
  }

  /** Whether a token lies in an expression or is assigned to, and is no key, type or new name. */
  #isEvaluated(token: number): boolean {
    const { role, parent, before } = this.file.nodeAt(token);
    const own = role ?? (parent?.shape === "phrase" ? parent.role : undefined);
    return own === "expression" || own === "target" || before === "new" ||
      this.writes.get(token) === "assigned";
  }

  #isRoot(token: number): boolean {
    const { file, file: { tokens, language } } = this;
    if (!this.#isEvaluated(token) || isMember(file, token)) return false;
    const [text, before] = [tokens.text(token), tokens.text(token - 1)];
    if (tokens.kinds[token] === Kind.word) {
      const isSymbol = before === ":" && !tokens.isSpaced(token) && this.runtime.hasBareCalls;
      const isOwner = language.types.has(text) && isMember(file, token + 2);
      return !isSymbol && (tokens.isName(token) || isOwner || this.variables.has(text));
    }
    const follows = tokens.endsOperand(token - 1) && !tokens.startsLine[token];
    const isArguments = language.keywords.has(before) && !tokens.isSpaced(token) ||
      language.conditions.has(before) || tokens.partner(token - 1) >= 0 && before === ">" ||
      this.#suffixes.has(before);
    return (tokens.kinds[token] === Kind.string || text === "(") && !follows && !isArguments;
  }

  #chainAt(root: number): Term[] {
    const { file, file: { tokens, language } } = this;
    const text = tokens.text(root);
    const hasPrefix = tokens.text(root - 1) === "new" ||
      language.words.sigils.has(tokens.text(root - 1));
    const first = hasPrefix ? root - 1 : root;
    const isCallable = !!this.runtime.hasBareCalls && /^[a-z@$]/.test(text);
    const isVariable = this.variables.has(text) && (hasPrefix || !this.runtime.hasSigils) &&
      !language.words.qualifiers.has(tokens.text(root + 1));
    let hasValue = (isVariable || isCallable) && tokens.text(first) !== "new";
    let reach: Term["reach"] = "path";
    const ends: [last: number, reach: Term["reach"]][] = [];
    let last = this.#nameEnd(root);
    for (let step; (step = this.#stepAt(last)); last = step.last) {
      if (hasValue && step.reach !== "call") ends.push([last, reach]);
      if (step.reach === "call" || reach === "path") reach = step.reach;
      hasValue ||= reach === "call";
      if (tokens.text(step.last) === "?.") hasValue = false;
    }
    if (hasValue && this.#isWhole(first, last)) ends.push([last, reach]);
    const isPlace = this.#isPlace(first, root, last);
    return ends.map(([end, reach]) => ({
      file,
      first,
      last: end,
      start: tokens.start(first),
      end: tokens.end(end - 1),
      text: file.text.slice(tokens.start(first), tokens.end(end - 1)),
      root,
      reach,
      isReceiver: end < last,
      isPlace: isPlace && end === last,
    }));
  }

  #nameEnd(token: number): number {
    const { tokens } = this.file;
    const next = tokens.skip(token);
    return this.#suffixes.has(tokens.text(next)) && !tokens.isSpaced(next) ? next + 1 : next;
  }

  #stepAt(at: number): { last: number; reach: Term["reach"] } | undefined {
    const { file, file: { tokens, language } } = this;
    const text = tokens.text(at);
    const name = tokens.text(at + 1) === "#" ? at + 2 : at + 1;
    if (isMember(file, at + 1) && tokens.kinds[at] === Kind.symbol) {
      if (name >= tokens.count) return undefined;
      if (tokens.opens(name)) {
        return this.#stepAt(name) ?? { last: tokens.skip(name), reach: "path" };
      }
      return { last: this.#nameEnd(name), reach: "path" };
    }
    if (!tokens.opens(at) || tokens.startsLine[at]) return undefined;
    const last = tokens.skip(at);
    const isBlock = text === "{" && this.runtime.hasBareCalls;
    if (isBlock || (text === "<" && /^(\(|::)$/.test(tokens.text(last)))) {
      return { last, reach: "call" };
    }
    if (tokens.isSpaced(at) && !language.profile.declarators) return undefined;
    if (text === "(") return { last: this.#nameEnd(at), reach: "call" };
    const isKey = text === "{" && language.words.sigils.has(tokens.text(at - 2)) ||
      (text === "{" && tokens.text(at - 1) === "}");
    return text === "[" || isKey ? { last, reach: "subscript" } : undefined;
  }

  /** Whether the expression ends here. Ruby's `a b` and `a b: c` are calls that go on. */
  #isWhole(first: number, last: number): boolean {
    const { tokens, language } = this.file;
    const after = tokens.text(last);
    if (last === tokens.count || tokens.startsLine[last]) return true;
    if (
      after === ":" && last === first + 1 && !tokens.isSpaced(last) && this.runtime.hasBareCalls
    ) return false;
    if (this.runtime.hasBareCalls) {
      const startsArgument = tokens.isSpaced(last) && !tokens.isSpaced(last + 1);
      const isArgument = language.keywords.has(after) && !ENDS_BARE_CALL.test(after);
      if (isArgument || (startsArgument && tokens.kinds[last] !== Kind.close)) return false;
    }
    const kind = tokens.kinds[last];
    if (kind === Kind.word) {
      return !tokens.isName(last) || language.blockWords.size > 0 && !this.runtime.hasBareCalls;
    }
    if (after === "{") return tokens.isSpaced(last) && !language.profile.declarators;
    return kind === Kind.symbol || kind === Kind.close;
  }

  #isPlace(first: number, root: number, last: number): boolean {
    const { file, file: { tokens, language } } = this;
    const [before, after] = [tokens.text(first - 1), tokens.text(last)];
    const isPrefix = tokens.startsLine[first - 1] || !tokens.endsOperand(first - 2) ||
      tokens.text(first - 2) === "}" || (tokens.text(first - 2) === ")" && !tokens.isSpaced(first));
    if (this.#placeTakers.has(before) && (isPrefix || before !== "&")) return true;
    const around = file.nodeAt(first).enclosure;
    if (tokens.text(around) === "(" && /\w/.test(tokens.text(around - 1))) {
      if (this.#placeTakers.has(tokens.text(around - 1))) return true;
    }
    if (/^(\+\+|--|~|=~)$/.test(after) && !tokens.startsLine[last]) return true;
    // The `a` of JavaScript's `{ a }` is a key as well as a value.
    const isShorthand = last === first + 1 && tokens.text(around) === "{" &&
      /^[{,]$/.test(before) &&
      /^[,}]$/.test(after) && (before + after !== "{}" || !this.runtime.entry) &&
      !language.profile.declarators && !language.blockWords.size;
    return isShorthand || isTarget(file, first, last) || this.writes.has(root);
  }
}
