import { mangledParts } from "./mangled.ts";

export interface File {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** The files in the copy: those that are reduced, and those that stay as they are. */
export interface Subject {
  readonly inputs: readonly File[];
  readonly support?: readonly File[];
}

export const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

const MAX_INPUT_BYTES = 8 << 20;
const MAX_SUPPORT_BYTES = 1 << 20;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*[ *]|# |-- |;).*/gm;
const STANDARD_INPUT = /^(?:[<[](?:stdin|string|eval|anon)[>\]]|-e?|stdin|\$deno\$.*)$/;

/** Words that languages give a meaning, so that no renaming changes them. */
const BUILT_IN = new Set(
  `int long short char float double void bool boolean byte signed unsigned const volatile static
  struct union enum class interface typename template auto operator extern typedef virtual
  i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 str mut dyn impl fn self Self
  int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 rune map chan func
  string number bigint symbol object any unknown never undefined null nil None NULL NaN
  true false True False list dict set tuple bytes return if else for while let var
  break continue case switch match await yield goto sizeof new delete this super std core java lang
  Int Int64 UInt UInt64 Double Float Bool Boolean Char Byte Bytes Unit String Integer Long Object
  Array FixedArray List Map HashMap Set Vec Box Rc Arc Ref Option Result Iter Promise BitVec Real`
    .split(/\s+/),
);

/** Knows which words and places in a command's output come from the reducible files. */
export class Vocabulary {
  readonly subject: Subject;
  #input: { text: string; words: Set<string>; partial: boolean } | undefined;
  #lines: Set<string> | undefined;
  #support: { text: string; words: Set<string> } | undefined;
  #names: { inputs: Set<string>; baseNames: Set<string>; support: Set<string> } | undefined;

  constructor(subject: Subject) {
    this.subject = subject;
  }

  /** Whether reduction could rename or shorten this word. */
  mayChange(word: string): boolean {
    if (BUILT_IN.has(word) || /(?:Error|Exception)$/.test(word)) return false;
    const { words, partial } = this.#readInput();
    return (partial || words.has(word)) && !this.#readSupport().words.has(word);
  }

  /** Whether a frame with no file is that of a function of the input, mangled or not. */
  isOwnFunction(name: string): boolean {
    return this.mayChange(name) ||
      mangledParts(name, (part) => this.mayChange(part)).some(({ kind }) => kind === "name");
  }

  /** Whether a support file seems to define a function or class of this name. */
  supportDefines(name: string): boolean {
    const { text, words } = this.#readSupport();
    if (!words.has(name) || BUILT_IN.has(name)) return false;
    return [
      `\\b(?:function|def|fn|func|fun|sub|class) (?:\\([^()]*\\) |\\w+(?:\\.|::))?${name}\\b`,
      `\\b${name} ?[=:] ?(?:async )?(?:function\\b|(?:\\([^()]*\\)|\\w+) ?=>)`,
      `[^.\\w(]${name}\\([^()]*\\)[^;\\n()]{0,80}\\n?\\{`,
    ].some((form) => new RegExp(form).test(text));
  }

  /** Whether the input has these very characters. */
  spells(phrase: string): boolean {
    return this.#readInput().text.includes(phrase);
  }

  /** Whether a text of several words is a whole line of the input, as in quoted source. */
  hasLine(text: string): boolean {
    this.#lines ??= new Set(this.#readInput().text.split("\n").map((line) => line.trim()));
    return /\w\W+\w/.test(text) && this.#lines.has(text);
  }

  /** Whether a path in the output is a reducible file, or something built from one. */
  isInput(path: string): boolean {
    const { inputs, baseNames, support } = this.#names ??= {
      inputs: new Set(this.subject.inputs.map((file) => file.path)),
      baseNames: new Set(this.subject.inputs.map((file) => baseName(file.path))),
      support: new Set(this.subject.support?.flatMap(({ path }) => [path, baseName(path)])),
    };
    const place = path.replace(/\\+/g, "/").replace(
      /^(?:file:\/\/)?(?:<workspace>\/)?(?:\.\/)*/,
      "",
    );
    if (inputs.has(place) || STANDARD_INPUT.test(place)) return true;
    if (support.has(place)) return false;
    return /<workspace>|<tmp>/.test(path) ||
      (!/^\/|:/.test(place) && baseNames.has(baseName(place)));
  }

  #readSupport(): { text: string; words: Set<string> } {
    if (this.#support) return this.#support;
    const text = readText(this.subject.support ?? [], MAX_SUPPORT_BYTES).replace(COMMENT_LINE, "");
    return this.#support = { text, words: new Set(text.match(WORD)) };
  }

  #readInput(): { text: string; words: Set<string>; partial: boolean } {
    if (this.#input) return this.#input;
    const { inputs } = this.subject;
    const text = readText(inputs, MAX_INPUT_BYTES);
    const words = new Set(text.replace(COMMENT_LINE, "").match(WORD));
    const partial = inputs.reduce((sum, file) => sum + file.bytes.length, 0) > MAX_INPUT_BYTES;
    return this.#input = { text, words, partial };
  }
}

/** The first `limit` bytes of some files, as one text. */
export function readText(files: readonly File[], limit: number): string {
  const decoder = new TextDecoder();
  const texts: string[] = [];
  for (const { bytes } of files) {
    if (limit <= 0) break;
    texts.push(decoder.decode(bytes.subarray(0, limit)));
    limit -= bytes.length;
  }
  return texts.join("\n");
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1)!;
}
