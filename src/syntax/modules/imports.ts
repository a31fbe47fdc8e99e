import type { ParsedFile } from "../parsed_file.ts";
import { Kind } from "../scan/scanner.ts";

/** What an import names, cut at its slashes or dots. */
export interface Specifier {
  readonly parts: readonly string[];
  /** How many folders up from the importer's it starts, if it says so. */
  readonly ascent: number | undefined;
  /** Whether its last parts may be names inside a module, as in `a.b.C`. */
  readonly isDotted: boolean;
}

/** One module that a file imports. */
export interface Import {
  readonly file: ParsedFile;
  /** The keyword, and the token that the specifier starts with. */
  readonly keyword: number;
  readonly token: number;
  readonly specifier: Specifier;
}

/** `#a/b`, `@/a/b` and `~/a/b` start in some folder of the project. */
const ALIAS = /^(?:#\/?|[@~]\/)/;

const known = new WeakMap<ParsedFile, Import[]>();

/** Found from tokens alone, so that a large project needs no trees. */
export function importsOf(file: ParsedFile): readonly Import[] {
  let found = known.get(file);
  if (!found) known.set(file, found = findImports(file));
  return found;
}

/** Reads `../a/b.js`, `a/b` or `a.b`, as source code or an error message spells it. */
export function parseSpecifier(text: string): Specifier {
  const isDotted = !text.includes("/");
  const [, lead = "", rest = ""] = /^((?:\.+\/?)*)(.*)$/s.exec(text.replace(ALIAS, "")) ?? [];
  const ascent = lead.split("/").reduce((sum, dots) => sum + Math.max(0, dots.length - 1), 0);
  const parts = rest.split(isDotted ? /\.|::/ : "/").filter(Boolean);
  return { parts, ascent: lead ? ascent : undefined, isDotted };
}

function findImports(file: ParsedFile): Import[] {
  const { tokens, language: { words } } = file;
  const found: Import[] = [];
  let base = "";
  for (let keyword = 0; keyword < tokens.count; keyword++) {
    if (tokens.startsLine[keyword] && tokens.text(keyword - 1) !== ",") base = "";
    if (!words.importers.has(tokens.text(keyword)) || isMember(file, keyword, base)) continue;
    const named = Array.from(specifiersAfter(file, keyword));
    for (const [token, text] of named) {
      found.push({ file, keyword, token, specifier: parseSpecifier(base + text) });
    }
    // In `from a import b`, `b` may be a module inside `a`.
    base = named[0]?.[1].replace(/[^.]$/, "$&.") ?? "";
  }
  return found;
}

function isMember({ tokens, language }: ParsedFile, token: number, base: string): boolean {
  return !base && (language.links.has(tokens.text(token - 1)) || tokens.text(token - 1) === "::");
}

/** A string, the strings in a pair of brackets, or a list of dotted names. */
function* specifiersAfter(file: ParsedFile, keyword: number): Generator<[number, string]> {
  const { tokens, language: { words } } = file;
  const next = keyword + 1;
  if (tokens.text(next) === "<") {
    const text = /^<([^>\n]*)>/.exec(file.text.slice(tokens.start(next), tokens.start(next) + 200));
    if (text?.[1]) yield [next, text[1]];
    return;
  }
  // A path may follow the name of the file's own folder: `__DIR__ . "/a"`.
  if (tokens.text(next + 1) === "." && tokens.kinds[next + 2] === Kind.string) {
    return yield [
      next + 2,
      tokens.text(next + 2).slice(1, -1).replace(/^\/(\.\.)?/, (_, up) => up ?? "./"),
    ];
  }
  for (let token = next; token < tokens.skip(next); token++) {
    if (tokens.kinds[token] === Kind.string) yield [token, tokens.text(token).slice(1, -1)];
  }
  for (let token = next; token < tokens.count; token++) {
    const first = token;
    let text = "";
    while (isInPath(file, token, text)) text += tokens.text(token++);
    // In `import a from "b"`, `a` is no module.
    const isBinding = words.importers.has(tokens.text(token)) &&
      tokens.kinds[token + 1] === Kind.string;
    if (text && !isBinding) yield [first, text];
    if (tokens.text(token) !== ",") return;
  }
}

function isInPath({ tokens, language }: ParsedFile, token: number, before: string): boolean {
  const text = tokens.text(token);
  if (tokens.startsLine[token] && before) return false;
  if (/^(\.+|::)$/.test(text)) return true;
  return tokens.kinds[token] === Kind.word && !/[^.:]$/.test(before) &&
    !language.words.importers.has(text);
}
