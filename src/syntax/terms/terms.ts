import { firstIndex } from "../../source/first_index.ts";
import { ASSIGNMENT_LEVEL } from "../language.ts";
import { definitionsOf } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Runtime } from "../runtime.ts";
import { Kind } from "../scan/scanner.ts";
import { endsOperand, isMember, Stance, stancesOf, wordSet } from "./bindings.ts";

/** A name with some or all of the members, subscripts and calls after it: `a`, `a.b`, `a.b[c]`. */
export interface Term {
  readonly file: ParsedFile;
  readonly first: number;
  readonly last: number;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The token of the first name, or of the literal or parentheses that stand for it. */
  readonly root: number;
  /** The most that evaluating it does. */
  readonly reach: "path" | "subscript" | "call";
  /** More steps follow it. */
  readonly isReceiver: boolean;
  /** It is assigned to, or stands for a place in some other way, so no mere value will do. */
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
  readonly stances: Uint8Array;
  /** Every spelling that is given a value somewhere. */
  readonly variables = new Set<string>();
  readonly #placeTakers: ReadonlySet<string>;
  readonly #suffixes: ReadonlySet<string>;

  constructor(readonly file: ParsedFile, readonly runtime: Runtime) {
    const { tokens, language } = file;
    this.stances = stancesOf(file, runtime);
    this.#placeTakers = wordSet(`++ -- ${runtime.placeTakers ?? ""}`);
    this.#suffixes = wordSet(runtime.suffixes);
    for (const [token, stance] of this.stances.entries()) {
      if (stance && this.isBound(token)) this.variables.add(tokens.text(token));
    }
    for (const { name, role, token } of definitionsOf(file)) {
      // A tag is no rival of a variable: `struct node *node`.
      const isTag = /^(type|enum)$/.test(role) && this.#isTag(token) && !language.profile.angles;
      if (/import|type|namespace|macro/.test(role) && !isTag) this.variables.delete(name);
    }
    for (const word of [...language.words.receivers, "this"]) this.variables.add(word);
    for (let token = 0; token < tokens.count; token++) {
      const [first, ...others] = this.#isRoot(token) ? this.#chainAt(token) : [];
      if (first) this.chains.push([first, ...others]);
    }
  }

  /** Whether this token is a name that gets a value there, and no type, field or function. */
  isBound(token: number): boolean {
    const { tokens, language } = this.file;
    if (!this.stances[token] || !tokens.isName(token) || isMember(this.file, token)) return false;
    const next = tokens.text(token + 1);
    const isType = !!language.profile.minimalTypes &&
      /^[A-Z][a-z]|^[A-Z]$/.test(tokens.text(token));
    const isOwner = isMember(this.file, token + 2) ||
      (next === "[" && this.stances[token] === Stance.assigned);
    const leadsName = language.profile.declarators && (next === "*" || tokens.isName(token + 1));
    const isCalled = next === "(" && !this.runtime.hasSigils;
    return !isCalled && !isType && !isOwner && !leadsName;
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

  #isTag(token: number): boolean {
    const { tokens, language: { profile, definers } } = this.file;
    return !!profile.declarators &&
      /^(type|enum)$/.test(definers.get(tokens.text(token - 1)) ?? "");
  }

  #isRoot(token: number): boolean {
    const { file, file: { tokens, language } } = this;
    if (this.stances[token] === Stance.declared || isMember(file, token)) return false;
    if (this.#isTag(token)) return false;
    const [text, before] = [tokens.text(token), tokens.text(token - 1)];
    if (tokens.kinds[token] === Kind.word) {
      const isSymbol = before === ":" && !tokens.isSpaced(token) && this.runtime.hasBareCalls;
      const isOwner = language.types.has(text) && isMember(file, token + 2);
      return !isSymbol && (tokens.isName(token) || isOwner || this.variables.has(text));
    }
    const follows = endsOperand(file, token - 1) && !tokens.startsLine[token];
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
    const isVariable = this.variables.has(text) && (hasPrefix || !this.runtime.hasSigils);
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

  /** Whether the expression ends here, and is no key, label, type or call without parentheses. */
  #isWhole(first: number, last: number): boolean {
    const { tokens, language } = this.file;
    const [before, after] = [tokens.text(first - 1), tokens.text(last)];
    if (last === tokens.count || tokens.startsLine[last]) return true;
    const leadsItem = /^[{,(;]$/.test(before) || tokens.startsLine[first];
    if (after === ":" && leadsItem && last === first + 1) return false;
    if (after === "=" && /^[(,]$/.test(before) && last === first + 1) {
      const around = this.file.nodeAt(first).enclosure;
      if (/^[({]$/.test(tokens.text(around)) && !language.profile.declarators) return false;
    }
    if (
      after === "=" && before === "{" && !language.profile.minimalTypes && !language.conditions.size
    ) {
      return false;
    }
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
    const isPrefix = tokens.startsLine[first - 1] || !endsOperand(file, first - 2) ||
      tokens.text(first - 2) === "}" || (tokens.text(first - 2) === ")" && !tokens.isSpaced(first));
    if (this.#placeTakers.has(before) && (isPrefix || before !== "&")) return true;
    const around = file.nodeAt(first).enclosure;
    if (tokens.text(around) === "(" && /\w/.test(tokens.text(around - 1))) {
      if (this.#placeTakers.has(tokens.text(around - 1))) return true;
    }
    if (/^(\+\+|--|~|=~)$/.test(after) && !tokens.startsLine[last]) return true;
    const isAssigned = this.stances[root] === Stance.assigned ||
      language.precedence.get(after) === ASSIGNMENT_LEVEL || isSplitUpdate(file, last);
    const isShorthand = last === first + 1 && tokens.text(around) === "{" &&
      /^[{,]$/.test(before) &&
      /^[,}]$/.test(after) && (before + after !== "{}" || !this.runtime.entry) &&
      !language.profile.declarators && !language.blockWords.size;
    return isShorthand || (isAssigned && !(before === "*" && isPrefix));
  }
}

/** An operator such as `//=` or `>>=`, which is scanned as several symbols. */
function isSplitUpdate({ tokens, text }: ParsedFile, at: number): boolean {
  const start = tokens.start(at);
  return at < tokens.count && /^(\/\/|>>>?|[.@]|&\^)=(?!=)/.test(text.slice(start, start + 5));
}
