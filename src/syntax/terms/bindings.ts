import { ASSIGNMENT_LEVEL } from "../language.ts";
import { definitionsOf, isParameter } from "../names/definitions.ts";
import type { ParsedFile } from "../parsed_file.ts";
import type { Runtime } from "../runtime.ts";
import { Kind } from "../scan/scanner.ts";

/** What a token does there. Only a `used` name is an expression. */
export const Stance = { used: 0, declared: 1, assigned: 2 } as const;

/** What ends a pattern, and what shows that there was none. */
const PATTERN_ENDS = /^(=|:=|:|;|=>|\{|in|of|if|else|do|then|&&|\|\|)$/;
const COMPARISONS = /^([<>]=?|[=!]=)$/;
const BEFORE_BARS = /^(do|move|\{|\(|,|=)$/;

export function wordSet(list: string | undefined): ReadonlySet<string> {
  return new Set(list?.match(/\S+/g));
}

/** Whether a token can be the last of an operand, so that a symbol after it is no prefix. */
export function endsOperand({ tokens, language }: ParsedFile, token: number): boolean {
  const kind = tokens.kinds[token];
  return kind === Kind.word
    ? tokens.isName(token) || language.words.constants.has(tokens.text(token))
    : kind === Kind.close || kind === Kind.number || kind === Kind.string;
}

/** The stance of each token: parameters, patterns and the targets of assignments are no uses. */
export function stancesOf(file: ParsedFile, runtime: Runtime): Uint8Array {
  const { tokens, language } = file;
  const stances = new Uint8Array(tokens.count);
  const declare = (first: number, last: number) => stances.fill(Stance.declared, first, last);
  const [binders, arrows] = [wordSet(runtime.binders), wordSet(runtime.arrows)];
  for (let token = 0; token < tokens.count; token++) {
    const text = tokens.text(token);
    if (binders.has(text) && !isMember(file, token)) declare(token, patternEnd(file, token));
    else if (arrows.has(text)) declare(...armPattern(file, token));
    else if (text === "|" && BEFORE_BARS.test(tokens.text(token - 1))) {
      const close = tokens.texts.indexOf("|", token + 1);
      if (close > 0) declare(token, (token = close) + 1);
    } else if (text === "(" && isHeader(file, token)) declare(token - 1, tokens.skip(token));
    else if (language.precedence.get(text) === ASSIGNMENT_LEVEL && /^:?=$/.test(text)) {
      const stance = text === "=" ? Stance.assigned : Stance.declared;
      for (const target of targetsBefore(file, token)) stances[target] ||= stance;
    } else if (language.profile.declarators && followsType(file, token)) declare(token, token + 1);
  }
  for (const definition of definitionsOf(file)) {
    const { node, token } = definition;
    if (isParameter(definition)) declare(node.first, node.last);
    else if (language.profile.declarators) declare(token, tokens.skip(token));
  }
  return stances;
}

export function isMember({ tokens, language }: ParsedFile, token: number): boolean {
  const before = tokens.text(token - 1);
  if (before === "." && language.profile.runtime?.hasSigils) return false;
  const isLink = language.links.has(before) && !(before === "->" && tokens.isSpaced(token));
  return isLink || before === "::" || (before === "#" && tokens.text(token - 2) === ".");
}

/** Where the names after a keyword such as `let`, `for` or `function` end. */
function patternEnd(file: ParsedFile, keyword: number): number {
  const { tokens, language } = file;
  const isFunction = language.definers.get(tokens.text(keyword)) === "function";
  const stepsIn = language.conditions.has(tokens.text(keyword)) && tokens.opens(keyword + 1);
  const first = keyword + (stepsIn ? 2 : 1);
  let at = first;
  for (; at < tokens.count && tokens.kinds[at] !== Kind.close; at = tokens.skip(at)) {
    const text = tokens.text(at);
    const isInName = (at === first && text === "{") || isMember(file, at + 1);
    const isEnd = (PATTERN_ENDS.test(text) && !isInName) || language.blockWords.has(text);
    if (tokens.startsLine[at] || isEnd) break;
    // In `for my $a (@b)` the list has no keyword before it.
    if (text === "(" && at > first && language.profile.runtime?.hasSigils) break;
    if (COMPARISONS.test(text) && !tokens.opens(at) && !isFunction) return first;
    if (isFunction && text === "(" && !language.profile.minimalTypes) return tokens.skip(at);
  }
  return at;
}

/** The tokens before an arrow that are a pattern or parameters, without a guard. */
function armPattern({ tokens }: ParsedFile, arrow: number): [first: number, last: number] {
  let [first, last] = [arrow, arrow];
  while (first > 0 && !(tokens.startsLine[first] && first < arrow)) {
    const before = first - 1;
    if (tokens.opens(before) || /^([,;=?]|=>|return)$/.test(tokens.text(before))) break;
    first = tokens.partner(before) < 0 ? before : tokens.partner(before);
    if (tokens.text(first) === "if") last = first;
  }
  return [first, last];
}

/** The parameters in `area(scale) {`, which no keyword leads. */
function isHeader({ tokens, language }: ParsedFile, open: number): boolean {
  if (!language.conditions.size || !(tokens.isName(open - 1) || tokens.text(open - 1) === "]")) {
    return false;
  }
  const after = tokens.text(tokens.skip(open));
  const hasResultType = after === ":" && tokens.startsLine[open - 1] === true;
  return hasResultType || /^(\{|const|mutable|throws)$/.test(after);
}

function followsType({ tokens, language }: ParsedFile, token: number): boolean {
  const before = token - 1;
  const endsType = tokens.isName(before) || language.types.has(tokens.text(before)) ||
    (/^[>\]]$/.test(tokens.text(before)) && tokens.partner(before) >= 0 &&
      tokens.text(before - 2) !== "delete");
  return endsType && tokens.isName(token);
}

/** The bare names, and the first token of each path, that `a, (b, c), d.e =` assigns to. */
function targetsBefore(file: ParsedFile, operator: number): number[] {
  const { tokens } = file;
  const isArgument = tokens.text(file.nodeAt(operator).enclosure) === "(";
  const targets: number[] = [];
  for (let at = operator - 1; at >= 0; at -= 2) {
    const last = at;
    while (at > 0) {
      if (tokens.kinds[at] === Kind.close) at = tokens.partner(at);
      const isStep = tokens.opens(at) && !tokens.isSpaced(at) && endsOperand(file, at - 1);
      if (!isStep && !isMember(file, at)) break;
      at -= isStep ? 1 : 2;
    }
    const isPattern = tokens.partner(at) === last;
    for (let token = at; token <= (isPattern ? last : at); token++) targets.push(token);
    if (isArgument || tokens.text(at - 1) !== ",") break;
  }
  return targets;
}
