import { mangledParts } from "./mangled.ts";

export interface File {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** The files in the copy: those that are reduced, and those that stay as they are. */
export interface Subject {
  readonly inputs: readonly File[];
  /** What is inside the inputs that are archives, notebooks or the like. */
  readonly decoded?: readonly File[];
  readonly support?: readonly File[];
}

export const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

const MAX_INPUT_BYTES = 8 << 20;
const MAX_SUPPORT_BYTES = 1 << 20;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*[ *]|# |-- |;).*/gm;
/** Code that has no file: standard input, a string, or a numbered piece such as `<cell 4>`. */
const NO_FILE =
  /^(?:[<[](?:stdin|string|eval|anon)[>\]]|-e?|stdin|\$deno\$.*|<(?!frozen)[^<>]*\d[^<>]*>|(?:Cell )?In ?\[\d+\])$/;
/** Such as `#line 3 "a.y"`, `# 3 "a.h"` and `//line a.go:3`. The groups are the path. */
const LINE_DIRECTIVE = /^[ \t]*(?:[#`][ \t]*(?:line[ \t]+)?\d+[ \t]+"(.+?)"|\/\/line (\S+?):\d)/gm;
/** The second group is the title of a test, or of a group of tests. */
const TITLE =
  /\b(?:it|(?:sub)?test(?:set|_that)?|describe|context|suite|Run)[ (]+(["'`])(.{1,200}?)\1/g;
/** What stands before a name where it is defined: a keyword, or a built-in type. */
const DEFINER =
  "(?:def(?:ine|un|n)?|fn|func?|function|sub|proc|class|struct|enum|union|interface|trait|type|" +
  "module|namespace|table|let|var|val|const|local|my|mut|auto|void|int|long|char|float|double|bool)";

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
  /** Names that trials have shown must stay. */
  readonly pinned: ReadonlySet<string>;
  #input: { text: string; words: Set<string>; partial: boolean } | undefined;
  #allWords: Set<string> | undefined;
  #titles: Set<string> | undefined;
  #lines: Set<string> | undefined;
  #support: { text: string; words: Set<string> } | undefined;
  #names: { inputs: Set<string>; baseNames: Set<string>; support: Set<string> } | undefined;

  constructor(subject: Subject, pinned: ReadonlySet<string> = new Set()) {
    this.subject = subject;
    this.pinned = pinned;
  }

  /** Whether the input has this word, if only in a comment. */
  has(word: string): boolean {
    return (this.#allWords ??= new Set(this.#readInput().text.match(WORD))).has(word);
  }

  /** Whether the input or a support file has this word. */
  isInSomeFile(word: string): boolean {
    return this.has(word) || this.isInSupport(word);
  }

  isInSupport(word: string): boolean {
    return this.#readSupport().words.has(word);
  }

  /** Whether a word can only be the tool's own. */
  isForeign(word: string): boolean {
    return word.length > 2 && !BUILT_IN.has(word) && !this.has(word);
  }

  /** Whether a word is a test, whose name its runner prints. */
  isTestName(word: string): boolean {
    return /^[Tt]est(?!s$|ing$|ed$)./.test(word) && this.isInSomeFile(word);
  }

  /** Whether a text is only titles that the input gives its tests and their groups. */
  isTitle(text: string): boolean {
    this.#titles ??= new Set(
      Array.from(this.#readInput().text.matchAll(TITLE), (match) => match[2].match(WORD) ?? [])
        .flat(),
    );
    return /^\p{L}[\p{L}\d\s>›-]*:?$/u.test(text) &&
      (text.match(WORD)?.every((word) => this.#titles!.has(word)) ?? false);
  }

  /** Whether the input seems to define this name. */
  defines(name: string): boolean {
    const forms = [
      `\\b${DEFINER}(?:[ \\t*&$@%(]+${name}\\b| [^;(){}\\n]{1,200} ${name} ?=)`,
      `^[ \\t$@%]*${name} *(?::?=(?!=)|<-)`,
      // As in `message Item {` and `Colour shade =`.
      `(?:^|[;{])[ \\t]*(?!if|else|while|for|switch|match|case|return|set)\\w+ ${name} *(?:\\{|=(?!=))`,
    ];
    return new RegExp(forms.join("|"), "m").test(this.#readInput().text);
  }

  /** Whether reduction could rename or shorten this word. */
  mayChange(word: string): boolean {
    if (BUILT_IN.has(word) || /^_+$|(?:Error|Exception)$/.test(word)) return false;
    const { words, partial } = this.#readInput();
    return (partial || words.has(word)) && !this.#readSupport().words.has(word);
  }

  /** Whether a frame with no file is that of a function of the input, mangled or not. */
  isOwnFunction(name: string): boolean {
    return this.mayChange(name) ||
      mangledParts(name, (part) => this.mayChange(part)).some(({ kind }) => kind === "name");
  }

  /** The first few of some names that a support file seems to define as a function or class. */
  definedBySupport(names: readonly string[]): string[] {
    return names.slice(0, 50).filter((name) => this.#supportDefines(name)).slice(0, 3);
  }

  #supportDefines(name: string): boolean {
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
      inputs: new Set([...this.subject.inputs.map((file) => file.path), ...this.#directedPaths()]),
      baseNames: new Set(this.#files.map((file) => baseName(file.path))),
      support: new Set(this.subject.support?.flatMap(({ path }) => [path, baseName(path)])),
    };
    const place = path.replace(/\\+/g, "/").replace(
      /^(?:file:\/\/)?(?:<workspace>\/)?(?:\.\/)*/,
      "",
    );
    if (inputs.has(place) || NO_FILE.test(place)) return true;
    if (support.has(place)) return false;
    return /<workspace>|<tmp>/.test(path) ||
      (!/^\/|:/.test(place) && baseNames.has(baseName(place)));
  }

  get #files(): File[] {
    return [...this.subject.decoded ?? [], ...this.subject.inputs];
  }

  /** The paths under which line directives make a tool report the input. */
  #directedPaths(): string[] {
    const directives = this.#readInput().text.matchAll(LINE_DIRECTIVE);
    return Array.from(directives, ([, quoted, bare]) => (quoted ?? bare).replace(/^(?:\.\/)+/, ""));
  }

  #readSupport(): { text: string; words: Set<string> } {
    if (this.#support) return this.#support;
    const text = readText(this.subject.support ?? [], MAX_SUPPORT_BYTES).replace(COMMENT_LINE, "");
    return this.#support = { text, words: new Set(text.match(WORD)) };
  }

  #readInput(): { text: string; words: Set<string>; partial: boolean } {
    if (this.#input) return this.#input;
    const inputs = this.#files;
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
