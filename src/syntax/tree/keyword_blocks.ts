import type { BlockForm, Heading } from "../block_forms.ts";
import { Kind } from "../scan/scanner.ts";
import type { Tokens } from "../scan/tokens.ts";

/** An opener or a middle. Its header runs up to `headerEnd`, and its body starts at `body`. */
export interface Branch {
  readonly keyword: number;
  readonly headerEnd: number;
  readonly body: number;
}

/** Tokens that words enclose as brackets would: `if a then b else c end`. */
export interface KeywordBlock {
  readonly branches: readonly Branch[];
  readonly closer: number;
  /** After the closer and its label. */
  readonly last: number;
}

interface Opening {
  readonly form: BlockForm;
  readonly branches: Branch[];
}

/** How many openers without a closer one closer may skip. */
const RECOVERY_DEPTH = 64;
const LONGEST_HEADER = 400;

/**
 * The keyword blocks of a file, by their openers. A word may open a block in one place and not in
 * another, so where the words alone do not balance, indentation says which belong together.
 */
export function pairKeywords(tokens: Tokens): ReadonlyMap<number, KeywordBlock> {
  if (!tokens.language.blockForms.size) return new Map();
  const byBalance = new Pairing(tokens, false);
  return (byBalance.isBalanced ? byBalance : new Pairing(tokens, true)).blocks;
}

class Pairing {
  readonly blocks = new Map<number, KeywordBlock>();
  isBalanced = true;
  readonly #tokens: Tokens;
  /** For each token, the indentation of its line, if that is to be heeded. */
  readonly #indents: number[] | undefined;

  constructor(tokens: Tokens, heedsIndents: boolean) {
    this.#tokens = tokens;
    let indent = 0;
    this.#indents = heedsIndents
      ? tokens.startsLine.map((starts, token) => starts ? indent = tokens.indentOf(token) : indent)
      : undefined;
    // No block crosses a bracket.
    this.#pairBetween(0, tokens.count);
    for (let token = 0; token < tokens.count; token++) {
      if (tokens.opens(token)) this.#pairBetween(token + 1, tokens.partners[token]);
    }
  }

  #pairBetween(first: number, limit: number): void {
    const tokens = this.#tokens;
    const { language } = tokens;
    const open: Opening[] = [];
    for (let at = first; at < limit;) {
      const isKeyword = language.blockWords.has(tokens.texts[at]) &&
        !(language.links.has(tokens.text(at - 1)) && !tokens.isSpaced(at));
      const next = isKeyword &&
        (this.#close(open, at, limit) ?? this.#branch(open, at, limit) ??
          this.#open(open, at, limit));
      at = next || tokens.skip(at);
    }
    if (open.length) this.isBalanced = false;
  }

  // Each of these three gives the token to go on at, if the word plays that part.

  #open(open: Opening[], at: number, limit: number): number | undefined {
    const word = this.#tokens.texts[at];
    const form = this.#tokens.language.blockForms.get(word);
    const heading = form?.openers.get(word);
    if (!form || !this.#counts(open, at, heading)) return undefined;
    const branch = this.#header(form, at, heading, limit);
    if (branch) open.push({ form, branches: [branch] });
    return branch?.body;
  }

  #branch(open: Opening[], at: number, limit: number): number | undefined {
    const { texts, startsLine, language } = this.#tokens;
    const word = texts[at];
    // Pascal's `begin` starts a procedure's last branch, and after that only blocks of its own.
    const opensToo = language.blockForms.has(word);
    const depth = this.#owner(open, at, ({ form, branches }) => {
      if (!this.#counts(open, at, form.middles.get(word))) return false;
      return !opensToo || branches.every(({ keyword }) => texts[keyword] !== word);
    });
    const maySkip = startsLine[at] && (!opensToo || this.#indents);
    if (depth < 0 || (depth < open.length - 1 && !maySkip)) return undefined;
    const { form, branches } = open[depth];
    const branch = this.#header(form, at, form.middles.get(word)!, limit);
    if (!branch) return undefined;
    this.#unwind(open, depth + 1);
    branches.push(branch);
    return branch.body;
  }

  #close(open: Opening[], at: number, limit: number): number | undefined {
    const { texts, startsLine, language } = this.#tokens;
    if (!language.closers.has(texts[at])) return undefined;
    const named = startsLine[at + 1] ? undefined : language.blockForms.get(texts[at + 1]);
    const label = named?.closers.get(texts[at])?.header === "line" ? texts[at + 1] : undefined;
    const fits = ({ form, branches }: Opening): boolean =>
      this.#counts(open, at, form.closers.get(texts[at])) &&
      (!label || texts[branches[0].keyword] === label);
    // A closer that names the innermost block ends it, however it is indented.
    const isNamed = label && open.length > 0 && fits(open[open.length - 1]);
    let depth = this.#owner(open, at, fits);
    if (depth < 0 && isNamed) depth = open.length - 1;
    if (depth < 0) {
      this.isBalanced = false;
      return label ? at + 2 : undefined;
    }
    const { form, branches } = open[depth];
    this.#unwind(open, depth + 1);
    open.pop();
    const isLabelled = form.closers.get(texts[at])?.header === "line";
    const last = isLabelled ? this.#labelEnd(label ? at + 2 : at + 1, limit) : at + 1;
    this.blocks.set(branches[0].keyword, { branches, closer: at, last });
    return last;
  }

  #counts(open: readonly Opening[], at: number, heading: Heading | undefined): heading is Heading {
    const { kinds, startsLine } = this.#tokens;
    if (!heading?.mustLead) return heading !== undefined;
    const isNumbered = kinds[at - 1] === Kind.number && startsLine[at - 1];
    return startsLine[at] || isNumbered || kinds[at - 1] === Kind.symbol ||
      kinds[at - 1] === Kind.open ||
      open.at(-1)?.branches.at(-1)?.body === at;
  }

  /** The depth of the open block that a middle or a closer belongs to, or -1. */
  #owner(open: readonly Opening[], at: number, fits: (opening: Opening) => boolean): number {
    const indents = this.#tokens.startsLine[at] ? this.#indents : undefined;
    let deeper = -1;
    for (let depth = open.length - 1; depth >= Math.max(0, open.length - RECOVERY_DEPTH); depth--) {
      if (!fits(open[depth])) continue;
      const offset = indents ? indents[open[depth].branches[0].keyword] - indents[at] : 0;
      if (offset === 0) return depth;
      if (offset < 0) break;
      deeper = depth;
    }
    return deeper;
  }

  #unwind(open: Opening[], depth: number): void {
    if (open.length > depth) this.isBalanced = false;
    open.length = depth;
  }

  #labelEnd(first: number, limit: number): number {
    const tokens = this.#tokens;
    const { language } = tokens;
    const ends = (at: number): boolean =>
      tokens.startsLine[at] || language.terminators.has(tokens.texts[at]) ||
      language.blockWords.has(tokens.texts[at]) || language.continuations.has(tokens.texts[at]);
    let last = first;
    while (last < limit && !ends(last)) last = tokens.skip(last);
    return last;
  }

  #header(form: BlockForm, keyword: number, heading: Heading, limit: number): Branch | undefined {
    const tokens = this.#tokens;
    const { language } = tokens;
    const { texts, startsLine } = tokens;
    const { header, leads, needsLead } = heading;
    const ending = (headerEnd: number, body = headerEnd): Branch => ({
      keyword,
      headerEnd,
      body: body < limit && texts[body] === ";" ? body + 1 : body,
    });
    if (header === "none") return ending(keyword + 1);
    let at = keyword + 1;
    for (let atoms = 0; at < limit && atoms < LONGEST_HEADER; atoms++, at = tokens.skip(at)) {
      const text = texts[at];
      if (leads.includes(text)) return ending(texts[at - 1] === ";" ? at - 1 : at, at + 1);
      if (needsLead) {
        const isOver = text === ";"
          ? !leads.includes(texts[at + 1]) && !heading.mustLead
          : startsLine[at] && language.blockWords.has(text);
        if (isOver) return undefined;
      } else if (text === ";" || language.closers.has(text) || form.middles.has(text)) break;
      else if (header === "parentheses" && text === "(") return ending(tokens.skip(at));
      else if (startsLine[at] && !tokens.lineRunsOn(at)) break;
    }
    return needsLead ? undefined : ending(at);
  }
}
