import type { Snapshot } from "../../workspace/snapshot.ts";
import { redactorOf } from "./redactor.ts";
import { isUsedVariable, sourcesOf } from "./sources.ts";

const WORD = /[\p{L}\p{N}]+/gu;
const WORD_PART = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\p{N}+/gu;
/** The parts of a literal that hold data, in any language. */
const PIECE = new RegExp(
  [
    String.raw`(?<quote>["'])(?<text>(?:\\.|(?!\k<quote>)[^\\])*)\k<quote>`,
    // A field, as in `{a:1}` and `{a=1}`; Ruby's `:a`; and JavaScript's `/a/`.
    String.raw`(?<name>(?<![\w.])[a-z_]\w*(?=:(?!:))|(?<=[{,])[a-z_]\w*(?==)|` +
    String.raw`(?<=(?:^|[[{(, ])[:/])\w[^\s,/\]})]*)`,
    String.raw`(?<![\w.])(?<bytes>\d{1,3}(?:, ?\d{1,3}){7,})(?![\w.])`,
    String.raw`(?<![\w.])(?<number>\d+)`,
  ].join("|"),
  "gi",
);
const ESCAPE = /\\(?:x([\da-f]{2})|[ux]\{([\da-f]{1,5})}|u([\da-f]{4})|([0-7]{1,3})|(.))/gis;
/** A word or a number of fewer characters tells nothing. */
const TELLING = 4;
/** A program may make a word of so many of its own, as in `item12`. */
const MOST_JOINED = 3;
/** A longer number may be a key or an account's. No integer of 64 bits has more than 20 digits. */
const MOST_DIGITS = { ifRead: 5, ifComputed: 20 };
/** How a program in any language gets at a file or a variable. */
const READS_DATA =
  /\b(?:f?open|read(?:_?(?:file|text|to_|lines?|all)\w*)?|(?:get)?env(?:iron)?|load)\b/i;
/** Larger sources are known by their words alone, since each search of them would take too long. */
const MOST_SEARCHED = 256 * 1024;

/**
 * Tells what a probe may write into a result. A program can read anything, such as a key in the
 * home folder, so a text is let through only if the exported files or the command have its words.
 */
export class ProbedValues {
  readonly #exported: string;
  readonly #ownWords = new Set<string>();
  readonly #privateWords: ReadonlySet<string>;
  readonly #mostDigits: number;
  readonly #redact: (text: string) => string;

  constructor(snapshot: Snapshot) {
    const { exported, privateFiles, variables } = sourcesOf(snapshot);
    this.#redact = redactorOf(snapshot);
    const commands = this.#redact(snapshot.commands.flatMap(({ argv }) => argv).join(" "));
    this.#exported = `${exported}\n${commands}`;
    const own = `${this.#exported}\n${unescaped(this.#exported)}`;
    this.#mostDigits = READS_DATA.test(exported) ? MOST_DIGITS.ifRead : MOST_DIGITS.ifComputed;
    for (const word of new Set(own.match(WORD))) {
      for (const part of [word, ...word.match(WORD_PART) ?? []]) {
        this.#ownWords.add(part.toLowerCase());
      }
    }
    const hidden = [
      ...Object.keys(variables).flatMap((name) =>
        isUsedVariable(name, snapshot) ? variables[name] : []
      ),
      ...privateFiles.map(({ text }) => text),
    ];
    this.#privateWords = new Set(hidden.join("\n").toLowerCase().match(WORD));
  }

  /** Whether a text has a secret, or a word that only a variable or a private file has. */
  #isPrivate(text: string): boolean {
    return this.#redact(text) !== text ||
      wordsOf(text).some((word) => this.#privateWords.has(word) && !this.#ownWords.has(word));
  }

  /**
   * A literal with stand-ins for the texts that may be private: `"sk-9Zq1"` → `"aa-1Aa1"`. It is
   * empty if a part has no stand-in, so that the expression stays.
   */
  harmless(literal: string): string {
    let isUsable = !this.#hasToday(literal);
    const kept: string[] = [];
    const changed = literal.replace(PIECE, (piece, ...rest) => {
      const { text, name, bytes, number } = rest.at(-1);
      if (number) isUsable &&= this.#isOwnNumber(number);
      else if (bytes) isUsable &&= this.#areOwnBytes(bytes.split(",").map(Number));
      else if (!this.#isOwn(name ?? unescaped(text))) return standIn(piece);
      else if (text) kept.push(unescaped(text));
      return piece;
    });
    isUsable &&= !this.#isInPieces(kept.join(" "));
    return isUsable && this.#redact(changed) === changed ? changed : "";
  }

  #isOwn(text: string): boolean {
    if (this.#exported.length <= MOST_SEARCHED && this.#exported.includes(text)) return true;
    const isBinary = new Set(text.match(/[^\P{Cc}\s]/gu)).size >= TELLING;
    return !isBinary && !this.#isPrivate(text) && !this.#isInPieces(text) &&
      wordsOf(text).every((word) => new Set(word).size <= 2 || this.#isJoined(word, MOST_JOINED));
  }

  /** Whether words that are too short to judge add up to a key, as in `k3-9x-Tq-m7` or `["k","3"]`. */
  #isInPieces(text: string): boolean {
    const strangers = text.match(WORD)?.filter((word) =>
      word.length < TELLING && /\D/.test(word) && !this.#ownWords.has(word.toLowerCase())
    );
    return new Set(strangers?.join("")).size >= 2 * TELLING;
  }

  #isJoined(word: string, most: number): boolean {
    const isPart = (part: string) => this.#ownWords.has(part) || /^\d{1,4}$/.test(part);
    if (isPart(word)) return true;
    for (let end = 1; most > 1 && end < Math.min(word.length, 40); end++) {
      if (isPart(word.slice(0, end)) && this.#isJoined(word.slice(end), most - 1)) return true;
    }
    return false;
  }

  /** Numbers that read as text are judged as text. */
  #areOwnBytes(numbers: readonly number[]): boolean {
    const text = String.fromCharCode(...numbers);
    const isText = /^[ -~\s]+$/.test(text);
    if (isText) return this.#isOwn(text) || numbers.every((one) => this.#ownWords.has(`${one}`));
    // Those of a binary key are all over the range, and few of them are in the program.
    const strangers = new Set(numbers.filter((one) => one > 127 && !this.#ownWords.has(`${one}`)));
    return strangers.size < Math.max(2, numbers.length / 5) || numbers.some((one) => one > 255);
  }

  /** Two runs on one day agree on the date. */
  #hasToday(literal: string): boolean {
    const now = new Date();
    const [year, month] = [now.getFullYear(), now.getMonth() + 1];
    return !this.#ownWords.has(`${year}`) &&
      new RegExp(String.raw`(?<!\d)${year}\D{0,2}0?${month}\D{0,2}\d`).test(literal);
  }

  #isOwnNumber(digits: string): boolean {
    const isKey = digits.length > this.#mostDigits && new Set(digits).size > 2 &&
      !isNearPowerOfTwo(digits);
    return this.#ownWords.has(digits) || !isKey && !isClock(digits) && !this.#isPrivate(digits);
  }
}

/** The limits of integer types are, and many failures need one. */
function isNearPowerOfTwo(digits: string): boolean {
  return /^1(?:0*|1*)[01]{0,4}$/.test(BigInt(digits).toString(2));
}

/** The present, in seconds since 1970 or a finer unit. Two runs in one second would agree on it. */
function isClock(digits: string): boolean {
  return [10, 13, 16, 19].includes(digits.length) &&
    Math.abs(Number(digits.slice(0, 10)) - Date.now() / 1000) < 24 * 3600;
}

function wordsOf(text: string): string[] {
  // The letters of `2024-03-08T00:00Z` only part its numbers.
  const words = text.replace(/(?<=-\d\d)T|(?<=[:.]\d{2,3})Z/g, " ").toLowerCase().match(WORD);
  return words?.filter(({ length }) => length >= TELLING) ?? [];
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, byte, braced, unit, octal) => {
    const hex = byte ?? braced ?? unit;
    return hex || octal ? String.fromCodePoint(parseInt(hex ?? octal, hex ? 16 : 8)) : " ";
  });
}

/** As long as the text, with letters, digits and marks in the same places. It is valid hex too. */
export function standIn(text: string): string {
  return text.replace(new RegExp(`${ESCAPE.source}|[^\\0-/:-@[-\`{-\\x7f]`, "gis"), (piece) => {
    if (/^\\[^x\d]$/.test(piece)) return piece;
    return /^\d$/.test(piece) ? "1" : /^[A-Z]$/.test(piece) ? "A" : "a";
  });
}
