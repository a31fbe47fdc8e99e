import { WORD } from "./vocabulary.ts";

/** A part of a message that is source text, a type or a value, rather than the tool's prose. */
export interface CodeSpan {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The regex of a character that could stand in it. */
  readonly filler: string;
  /** Whether it says nothing about the bug. */
  readonly isFree: boolean;
}

/** An apostrophe inside a word opens nothing, and a long message may be cut inside a quote. */
const QUOTED =
  /‘([^’\n]*)(?:’|$)|“([^”\n]*)”|`([^`'\n]*)[`']|(?<!\w)'([^'\n]*)'(?!\w)|"([^"\n]*)"/dg;
const QUOTE_FILLERS = ["[^’]", "[^”]", "[^`']", "[^']", '[^"]'];
/** Such as `a.b`, `a::b`, `N\a::b`, `a->b`, `f(x)` and `List<T>`. */
const COMPOUND =
  /(?<![\w./<-])(?!error\[)([A-Za-z_$@][\w$]*(?:(?:\\\w+)+(?=::))?(?:(?:\.|::|->)[\w$]|[(<[])\S*?)(?=[,:;.]?(?:\s|$))/dg;
/** A record, a list with several items, or a chain of them that ends the message. */
const DUMP =
  /(?<![\w\]])(?:\[([^\],\n]*,.*)\]|\{([^},\n]*,.*|[^{},\n]*(?::|=>)[^{},\n]*)\})|: (\w+(?:(?:,| ->| =>) \w+){2,})$/dg;
const FILE = /\.\w+:\d|^<(?:workspace|tmp)>/;

/**
 * Messages that say a name is missing. Deleting any definition gives the same message about
 * another name, so here the name is what tells the bug from its neighbours. So is the token in a
 * syntax error that says nothing else.
 */
const ABSENT = [
  /(\w+)['’`"]? (?:is not (?:defined|a function|a constructor|iterable|a member)|(?<!\bof )undeclared|(?:was not|has not been) declared|does not (?:name a type|exist)|is (?:unbound|undefined)|not found in|undefined \(type |requires explicit package)/,
  /(?:[Uu]ndefined|[Uu]ndeclared|[Uu]nknown|[Uu]nresolved|[Uu]nbound|[Nn]o such|[Cc]annot find|[Cc]an't locate|implicit declaration of)(?: [a-z]+){0,4}?(?::? ['‘`"]|: )(?:[\w$]+(?:\.|::))*[$@%&]?(\w+)/,
  /(?:[Uu]nknown (?:constant|sort|function)|Undefined subroutine|undefined (?:variable|method)|uninitialized constant) &?(?:\w+::)*(\w+)/,
  /\b[Nn]o (?:attribute|member|method|field|module|type|key|variant)(?: or \w+)?(?: named)? ['‘`"]?(\w+)/,
  /(?:\((?:reading|setting)|KeyError:|[Pp]roperty|local variable|nil value \(\w+) ['"](\w+)['"](?:\)|$| does not| where| referenced)/,
  /call method "(\w+)" on an undefined/,
  /\bsymbol: +\w+ (\w+)/,
  /\bnear ['"](\w+)['"]/,
  /No rule to make target ['`](\w+)'/,
  /(\w+): (?:(?:command )?not found|unbound variable)$/,
];

/** The name that a message says is missing. */
export function absentName(message: string): string | undefined {
  for (const pattern of ABSENT) {
    const name = pattern.exec(message)?.[1];
    if (name) return name;
  }
}

/** Data that a message prints whole. Kept, it would pin the number of items in the input. */
export function dumpSpans(message: string): CodeSpan[] {
  const quotes = [...message.matchAll(QUOTED)].map((match) => match.indices![0]!);
  return [...message.matchAll(DUMP)].flatMap((match) => {
    if (quotes.some(([start, end]) => start < match.index && match.index < end)) return [];
    const [start, end] = match.indices!.slice(1).find((range) => range)!;
    return [{ start, end, text: message.slice(start, end), filler: ".", isFree: true }];
  });
}

/** A line of the input with which a message ends, after a colon. */
export function sourceSpans(message: string, isSourceLine: (text: string) => boolean): CodeSpan[] {
  for (const { index, 0: colon } of message.matchAll(/: +/g)) {
    const start = index + colon.length;
    const text = message.slice(start);
    if (isSourceLine(text)) {
      return [{ start, end: message.length, text, filler: ".", isFree: true }];
    }
  }
  return [];
}

/** An expression of the input with which a message starts, as in `a / b: division by 0`. */
export function expressionSpans(message: string, isSpelt: (text: string) => boolean): CodeSpan[] {
  const text = /^[^:"'`‘]* [-+*/%<>&|]+ [^:"'`‘]*(?=: )/.exec(message)?.[0];
  return text && isSpelt(text)
    ? [{ start: 0, end: text.length, text, filler: ".", isFree: true }]
    : [];
}

/** The code in a message, in order. `known` are the tool's own ways to give it without quotes, and `sources` the spans that are known to be source. */
export function codeSpans(
  message: string,
  known: readonly RegExp[],
  sources: readonly CodeSpan[],
): CodeSpan[] {
  const spans = [...sources];
  const isTaken = (start: number, end: number) =>
    spans.some((span) => span.start < end && start < span.end);
  const claim = (pattern: RegExp, fillerOf: (group: number) => string) => {
    for (const match of message.matchAll(pattern)) {
      for (const [group, range] of match.indices!.slice(1).entries()) {
        if (!range) continue;
        const [start, end] = range;
        const text = message.slice(start, end);
        if (FILE.test(text) || isTaken(start, end)) continue;
        const isFree = match.indices!.groups?.any?.[0] === start;
        spans.push({ start, end, text, filler: fillerOf(group), isFree });
      }
    }
  };
  for (const pattern of known) claim(new RegExp(pattern, "dgm"), () => ".");
  spans.push(...dumpSpans(message).filter(({ start, end }) => !isTaken(start, end)));
  claim(QUOTED, (group) => QUOTE_FILLERS[group]);
  claim(COMPOUND, () => "\\S");
  return spans.sort((a, b) => a.start - b.start);
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}
