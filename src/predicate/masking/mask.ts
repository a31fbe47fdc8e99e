import {
  absentName,
  type CodeSpan,
  codeSpans,
  dumpSpans,
  expressionSpans,
  sourceSpans,
  wordsOf,
} from "./code_spans.ts";
import { MAX_LINE } from "../output/find_errors.ts";
import type { Clue, Finding } from "../output/finding.ts";
import { gcc } from "../formats/gcc.ts";
import { mangledParts, type SymbolPart } from "./mangled.ts";
import { BEFORE_ID, CLOCK, DATE, DURATION, EPOCH, LOOSE_TIME, TIME_FIELD, UUID } from "./shapes.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A text with holes where it may vary: as a regex, and for people. */
export interface Mask {
  readonly pattern: string;
  readonly shown: string;
  /** The names from the input that it lets change. */
  readonly names: readonly string[];
}

const TOKEN = new RegExp(
  [
    /(?<aside> [{(]aka [^})]*[})])/,
    /(?<advice>[;,] (?:maybe|perhaps|try|consider) )/,
    new RegExp(
      `\\b(?:(?<clock>${CLOCK})|(?<date>${DATE})|(?<uuid>${UUID})|(?<duration>${DURATION}))`,
    ),
    /(?<path>(?:file:\/\/)?(?:<workspace>|<tmp>|<stdin>)[^\s:'"`’),]*|(?<![\w./-])(?:(?:[A-Za-z]:|[\w.-]+)(?:\\{1,2}[\w.~-]+)*\\{1,2})?[\w./-]*\w\.(?:[A-Za-z]\w{0,5}\b|[a-z]{7,10}(?=:\d)))(?<position>(?::\d+){1,2}(?:-\d+(?::\d+)?)?)?/,
    /(?<address>\b0x[\da-fA-F]+\b|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}(?:-[\da-f]{4,}){0,4}\b)/,
    /(?<word>[\p{L}_][\p{L}\p{N}_]*)/u,
    /(?<number>\d+(?:\.\d+)?(?:e[-+]?\d+)?)/,
    /(?<space>\s+)/,
    /(?<padding>(?<pad>[-=*#~.━─⎯])\k<pad>{3,})/,
    /[^]/,
  ].map(({ source }) => source).join("|"),
  "gu",
);

/** What renaming and shrinking leave of a name or a string. */
const SHORT = "\\w{0,2}";
/** The last number of a diagnostic's code, as in `[4014]`, names it and is no count. */
const CODE_BEFORE = /^Error: \[$|\berror[ #(]$|(?:errno|code|signal|status|HTTP)(?:[ =#(]|"?: ?)$/i;
/** So is that in `ORA-00942`, and one whose being wrong is the error, as in `unknown opcode 17`. */
const WRONG_BEFORE =
  /\b[A-Z]{2,}-$|\b(?:[Ii]nvalid|[Ii]llegal|[Bb]ad|[Uu]n(?:known|supported|handled|implemented|recogni[sz]ed|expected)) (?:[a-z]+ )?(?:\w*code|op|tag|type|kind|id|version|instruction|byte|flags?|mode|state|relocation):? #?$/;
/** A word here may change its number with the count. */
const AFTER_COUNT = /\b\d+ (?:[a-z]+ ){0,2}$/;
const AFTER_ONE = /(?<!line |column )\b1 (?:[a-z]+ ){0,2}$/;
/** The values in such an assertion are the bug. In any other they only show the data. */
export const COMPARISON =
  /^\W|\n|[!=<>]=|\b(?:expect|actual|got|want|equal|differ|not found in|left|right)|^assert /i;
/** Prose that inputs often happen to contain as well. */
const COMMON = new Set(
  `a an and are as at be but by can cannot error for from has have if in is it no not of on or out
  than that the to type was with`.split(/\s+/),
);
/** Such as `Option<`, `Map[` or `const std::map<`. */
const GENERIC_HEAD = /^(?:const |&(?:mut )?)?(?:\w+::)*\w+[<[]/;
/** What comes before the arguments, as in `Hash.Not_found(`. */
const CALL_HEAD = /^[^<[({]+[<[({]?/;
/** Says that there was an error, and no more. */
const GENERIC = /^(?:\w*(?:error|exception)|fatal|panic|failed|file|n|hex|any|time)$/i;
/** More wildcards than this in one regex could backtrack for long. */
const MAX_LOOSE_HOLES = 4;

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/**
 * Masks what reduction may change in a clue. `varying` are words that another run did not print.
 *
 * A name from the input matches itself or a short name, never another long one: that admits every
 * renaming, yet keeps the error on the same thing while there are still others to slip to.
 */
export function maskClue(
  clue: Pick<Clue, "text" | "keep">,
  finding: Pick<Finding, "rank" | "code"> & { readonly family?: string },
  vocabulary: Vocabulary,
  varying: ReadonlySet<string> = new Set(),
): Mask {
  const { text, keep } = clue;
  if (keep === "source") return maskSpacing(text);
  const sources = sourceSpans(text, (tail) => vocabulary.hasLine(tail));
  const expressions = expressionSpans(text, (start) => vocabulary.spells(start));
  const all = keep !== "exact"
    ? codeSpans(text, finding.code, [...expressions, ...sources])
    : COMPARISON.test(text)
    ? sources
    : dumpSpans(text);
  const spans = all.filter((span) => !(span.isFree && isMessage(span, text, vocabulary)));
  const mask = maskSpans(clue, spans, finding, vocabulary, varying);
  // Masking must leave something that tells this message from another.
  const isEmptied = wordsOf(mask.shown).every((word) => GENERIC.test(word));
  return isEmptied ? maskSpans(clue, sources, finding, vocabulary, varying) : mask;
}

/** Whether a list or record is no mere data: it has the tool's own words, or is compared with another. */
function isMessage({ start, text }: CodeSpan, message: string, vocabulary: Vocabulary): boolean {
  const opener = message[start - 1];
  if (opener === "{") return wordsOf(text).some((word) => vocabulary.isForeign(word));
  return opener === "[" && /\bexpected\b.*\b(?:got|found)\b/i.test(message);
}

function maskSpans(
  { text, keep }: Pick<Clue, "text" | "keep">,
  spans: readonly CodeSpan[],
  finding: Pick<Finding, "rank"> & { readonly family?: string },
  vocabulary: Vocabulary,
  varying: ReadonlySet<string>,
): Mask {
  const exact = keep === "exact";
  const absent = absentName(text);
  // A crash that names a file of the tool's own gives the line in that file.
  const namesSite = finding.rank === "crash" &&
    (text.match(/(?<![\w./<>-])[\w./<>-]+\.[a-z]\w*/g) ?? []).some((path) =>
      !vocabulary.isInput(path)
    );
  const holes = new Set<string>();
  const words = wordsOf(text);
  const groups = new Map<string, number>();
  let pattern = "";
  let shown = "";
  let looseHoles = 0;
  /** Advice comes and goes with the rest of the input, so the mask ends where it starts. */
  let isAdvice = false;
  const times = [...text.matchAll(LOOSE_TIME)].filter(([time]) => !vocabulary.spells(time));
  /** Whether the token at hand has a part of one of those. */
  let isInTime = false;

  const emit = (regex: string, display: string) => {
    pattern += regex;
    shown += display;
  };
  // The locale decides whether gcc's quotes are curly, and a worker or a replay may have another.
  const quotes = finding.family === gcc.name ? /['‘’]/g : /[‘’]/g;
  const verbatim = (token: string) => emit(escapeRegex(token).replace(quotes, "['‘’]"), token);
  const literal = (token: string) => isInTime ? timeFields(token) : verbatim(token);
  const mayChange = (word: string) => !exact && word !== absent && vocabulary.mayChange(word);

  function timeFields(token: string): void {
    for (const [at, part] of token.split(TIME_FIELD).entries()) {
      if (at % 2 === 0) verbatim(part);
      else emit(/\d/.test(part) ? "\\d+" : "[A-Za-z]+", "<time>");
    }
  }

  /** The same text in two places must stay the same in both. */
  function tied(key: string, regex: string): void {
    const isNew = !groups.has(key);
    if (isNew) groups.set(key, groups.size + 1);
    const group = groups.get(key)!;
    emit(isNew ? `(${regex})` : `\\${group}`, `<${"TUVWXYZ"[(group - 1) % 7]}>`);
  }

  function name(word: string): void {
    if (vocabulary.pinned.has(word)) return literal(word);
    holes.add(word);
    const regex = `${word}|${SHORT}`;
    if (words.indexOf(word) !== words.lastIndexOf(word)) tied(word, regex);
    else emit(`(?:${regex})`, `<${word}>`);
  }

  function symbolPart({ kind, text }: SymbolPart): void {
    if (kind === "fixed") literal(text);
    else if (kind === "hash") emit(text.startsWith("C") ? "Cs[^\\W_]+_" : "17h\\w{16}", "<hex>");
    else emit(`\\d+(?:${text}|${SHORT})`, `<${text}>`);
  }

  function proseWord(word: string, before: string, after: string): void {
    // Words that stand together in the input are a message of its own, not names.
    const phrases = [
      /\w+ $/.exec(before)?.[0].concat(word),
      /^ \w+/.exec(after)?.[0].replace(/^/, word),
    ];
    const isWholeMessage = after === "" && (before === "" ||
      /^\w+: $/.test(before) && [`"${word}"`, `'${word}'`].some((text) => vocabulary.spells(text)));
    const isName = mayChange(word) &&
      !COMMON.has(word.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())) &&
      !isWholeMessage &&
      !phrases.some((phrase) => phrase && vocabulary.spells(phrase));
    if (isName && (/[_\d]|.[A-Z]/.test(word) || before.endsWith(": ") && after === "")) name(word);
    else if (isName && !vocabulary.pinned.has(word)) {
      holes.add(word);
      emit(`(?:${word}|\\w\\w?)`, word);
    } else if (exact || !AFTER_COUNT.test(before)) literal(word);
    else if (word === "was" || word === "were") emit("(?:was|were)", word);
    else if (COMMON.has(word) || !(word.endsWith("s") || AFTER_ONE.test(before))) literal(word);
    else emit(`${word.replace(/s$/, "")}s?`, word);
  }

  function tokens(start: number, end: number, inCode: boolean): void {
    for (const match of text.slice(start, end).matchAll(TOKEN)) {
      const { aside, path, position, address, word, number, space } = match.groups!;
      const { clock, date, uuid, duration, advice, padding } = match.groups!;
      if (advice && !exact && !inCode) {
        isAdvice = true;
        return emit(".*", "");
      }
      const at = start + match.index;
      const before = text.slice(Math.max(0, at - 40), at);
      const after = text.slice(at + match[0].length, at + match[0].length + 40);
      const isCompared = exact && !path && COMPARISON.test(text);
      isInTime = !isCompared && !vocabulary.isInSomeFile(match[0]) &&
        times.some(({ 0: time, index }) =>
          index < at + match[0].length && at < index + time.length
        );
      const symbol = word && word !== absent ? mangledParts(word, mayChange) : [];
      if (symbol.length > 0) symbol.forEach(symbolPart);
      else if (aside) emit("(?: [{(]aka [^})]*[})])?", "");
      else if ((clock ?? date ?? uuid ?? duration) && isValue(match.groups!, before, after)) {
        literal(match[0]);
      } else if (clock ?? date) emit(shapeOf(match[0]), "<time>");
      else if (duration) emit("[\\d.hm]+ ?[a-zµμ]+", "<time>");
      else if (uuid) emit("[\\da-fA-F-]+", "<hex>");
      else if (word && vocabulary.isTestName(word) && vocabulary.has(word) && word !== absent) {
        emit(`(?:${word}|(?:[Tt]est_?)?${SHORT})`, `<${word}>`);
      } else if (path) place(path, position, inCode);
      else if (address) {
        (exact || WRONG_BEFORE.test(before)) && address.length < 10 && !varying.has(address)
          ? literal(address)
          : emit("[\\da-fA-Fx-]+", "<hex>");
      } else if (varying.has(match[0])) emit("[\\w.]+", "<any>");
      else if (word && inCode) mayChange(word) ? name(word) : literal(word);
      else if (word) proseWord(word, before, after);
      else if (
        number && (exact || CODE_BEFORE.test(before) || WRONG_BEFORE.test(before)) &&
        !EPOCH.test(number) &&
        (namesSite && /line $/.test(before) || !BEFORE_ID.test(before))
      ) {
        literal(number);
      } else if (number) emit(number.includes(".") ? "[\\d.e+-]+" : "\\d+", "<n>");
      else if (padding && !exact) emit(`${escapeRegex(padding[0])}+`, padding.slice(0, 4));
      else if (space) emit(space === " " ? " " : "\\s+", " ");
      else literal(match[0]);
    }
  }

  /** Whether what has the shape of a time or an id is rather a value of a failed comparison. */
  function isValue(groups: Record<string, string>, before: string, after: string): boolean {
    const { clock, date, uuid, duration } = groups;
    const token = clock ?? date ?? uuid ?? duration;
    if (
      !exact || !COMPARISON.test(text) ||
      token.match(/\d+\.\d+|\w+|\d+/g)!.some((part) => varying.has(part))
    ) return false;
    if (duration) return !/(?:[([]|\b(?:in|after|took) )$/.test(before) && !/^[)\]]/.test(after);
    return date ? before !== "" : vocabulary.spells(token);
  }

  function place(path: string, position: string | undefined, inCode: boolean): void {
    if (vocabulary.isInput(path)) return emit(position ? "\\S+" : "[^\\s:]+", "<file>");
    if (position) {
      // Where a tool crashed in its own source is the best name that the crash has.
      const isSite = finding.rank === "crash" || exact;
      literal(path);
      return isSite ? verbatim(position) : emit("[\\d:-]+", ":<n>");
    }
    // Not a file after all, but such as `a.b`.
    for (const [piece] of path.matchAll(/\w+|[^]/g)) {
      if (varying.has(piece)) emit("\\w+", "<any>");
      else if (inCode && mayChange(piece)) name(piece);
      else literal(piece);
    }
  }

  function anyCode({ filler }: CodeSpan): void {
    emit(`${filler === "." && ++looseHoles > MAX_LOOSE_HOLES ? "\\S" : filler}*`, "…");
  }

  function code(span: CodeSpan): void {
    if (span.isFree) return anyCode(span);
    const isRepeated = /\w::\w/.test(span.text) && !span.text.includes(absent ?? "\n") &&
      spans.some((other) => other !== span && other.text === span.text);
    if (isRepeated && wordsOf(span.text).some(mayChange)) {
      return tied(`code ${span.text}`, `${span.filler}+`);
    }
    const inner = spans.find((other) => offsetWithin(span, other) >= 0);
    if (
      spans.some((other) => offsetWithin(other, span) >= 0) && !span.text.includes(absent ?? "\n")
    ) {
      return tied(`code ${span.text}`, `${span.filler}+`);
    }
    if (inner && !inner.text.includes(absent ?? "\n")) {
      const at = span.start + offsetWithin(span, inner);
      tokens(span.start, at, true);
      tied(`code ${inner.text}`, `${span.filler}+`);
      return tokens(at + inner.text.length, span.end, true);
    }
    const own = wordsOf(span.text);
    const names = own.filter(mayChange).length;
    // A member of the receiver gets hoisted out of its class, and so does a qualified name.
    const isMember =
      own.some((word) => word === "this" || word === "self") && span.text !== own[0] ||
      names > 0 && own.includes(absent ?? "") && /\w(?:\.|::|->)\w/.test(span.text);
    const isSimple = own.length <= 3 && !/\((?!\))|,/.test(span.text);
    const head = GENERIC_HEAD.exec(span.text)?.[0];
    if (!isMember && (names <= 1 && isSimple || names === 0 && !head)) {
      return tokens(span.start, span.end, true);
    }
    // A message may quote a sentence of the tool's own.
    const foreign = own.filter((word) => vocabulary.isForeign(word)).length;
    const isSentence = finding.rank === "crash" ? own.length - names > names : foreign > 1;
    if (isSentence && !/[<(]/.test(span.text)) {
      return tokens(span.start, span.end, false);
    }
    if (absent && own.includes(absent)) {
      anyCode(span);
      emit(`\\b${absent}\\b`, absent);
      if (!span.text.endsWith(absent)) anyCode(span);
      return;
    }
    // The input's own generic type may lose its parameters.
    if (head && !wordsOf(head).some(mayChange)) tokens(span.start, span.start + head.length, true);
    else if (span.filler === "\\S") ownHead(span);
    anyCode(span);
  }

  /** Keeps the start of an unquoted term if that is the tool's own, such as its exception. */
  function ownHead({ start, text }: CodeSpan): void {
    const head = CALL_HEAD.exec(text)?.[0] ?? "";
    if (wordsOf(head).some((word) => vocabulary.isForeign(word))) {
      tokens(start, start + head.length, true);
    }
  }

  let at = 0;
  for (const span of spans) {
    tokens(at, span.start, false);
    if (isAdvice) break;
    code(span);
    at = span.end;
  }
  if (!isAdvice) tokens(at, text.length, false);
  if (text.length > MAX_LINE - 200) emit(".*", "…");
  return { pattern, shown, names: [...holes] };
}

/** Any digits for the digits, and any word for a month or a day. */
function shapeOf(time: string): string {
  return escapeRegex(time).replace(
    /\d+|[A-Z][a-z]{2,}|[AP]M| +/g,
    (part) => /\d/.test(part) ? "\\d+" : part.trim() ? "\\w+" : " +",
  );
}

function maskSpacing(source: string): Mask {
  const tokens = source.match(/\w+|\S/g) ?? [];
  return { pattern: tokens.map(escapeRegex).join("\\s*"), shown: source, names: [] };
}

/** Where `inner` stands in `outer` with only a little around it, as `T` does in `T?`; else -1. */
function offsetWithin(outer: CodeSpan, inner: CodeSpan): number {
  const extra = outer.text.length - inner.text.length;
  if (outer.isFree || inner.isFree || extra <= 0 || extra > 24 || !/\p{L}/u.test(inner.text)) {
    return -1;
  }
  return outer.text.search(new RegExp(`(?<!\\w)${escapeRegex(inner.text)}(?!\\w)`));
}
