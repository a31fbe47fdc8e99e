import { toByteString } from "../source/byte_string.ts";
import { type FileSet, type SourceFile, totalBytes } from "../source/file_set.ts";
import { utf16Newline } from "../source/utf16.ts";
import { decodeStrict } from "../source/utf8.ts";
import { Language } from "./language.ts";
import * as c from "./languages/c.ts";
import * as commands from "./languages/commands.ts";
import * as data from "./languages/data.ts";
import * as functional from "./languages/functional.ts";
import * as javascript from "./languages/javascript.ts";
import * as lisp from "./languages/lisp.ts";
import * as llvm from "./languages/llvm.ts";
import * as lowLevel from "./languages/low_level.ts";
import * as managed from "./languages/managed.ts";
import * as markup from "./languages/markup.ts";
import * as moonbit from "./languages/moonbit.ts";
import * as python from "./languages/python.ts";
import * as scientific from "./languages/scientific.ts";
import * as scripting from "./languages/scripting.ts";
import * as sql from "./languages/sql.ts";
import * as systems from "./languages/systems.ts";
import * as text from "./languages/text.ts";
import * as web from "./languages/web.ts";
import { learnProfile } from "./learn/learn.ts";
import { learnRecords } from "./records/learn_records.ts";
import type { Profile } from "./profile.ts";

/** Every profile that one of these modules exports. */
export const PROFILES: readonly Profile[] = [
  moonbit,
  c,
  javascript,
  python,
  systems,
  managed,
  scripting,
  commands,
  functional,
  lowLevel,
  scientific,
  web,
  lisp,
  llvm,
  sql,
  data,
  markup,
  text,
].flatMap((module) => Object.values<Profile>(module));

const SAMPLE_BYTES = 8192;
/** A project may have hundreds of odd extensions, and few of them matter. */
const MOST_LEARNT = 16;
const languages = new WeakMap<Profile, Language>();
const byExtension = index((profile) => profile.extensions);
const byFileName = index((profile) => profile.fileNames);

function index(list: (profile: Profile) => string | undefined): Map<string, Profile> {
  return new Map(
    PROFILES.flatMap((profile) => list(profile)?.match(/\S+/g)?.map((key) => [key, profile]) ?? []),
  );
}

function languageFor(profile: Profile): Language {
  if (!languages.has(profile)) languages.set(profile, new Language(profile));
  return languages.get(profile)!;
}

/** The language with this name, or with this extension. */
export function languageNamed(name: string): Language | undefined {
  const wanted = name.toLowerCase();
  const profile = PROFILES.find((known) => known.name === wanted) ?? byExtension.get(wanted);
  return profile && languageFor(profile);
}

/**
 * The language of each file: the one with this name, or else that of its extension. Where there is
 * none, or the name is of no profile, one is learnt from all the files that share the extension.
 * A user's own profile is for the files that it names or, if it names none of them, for all text.
 */
export function languagesOf(files: FileSet, choice?: string | Profile): Language[] {
  const [name, own] = typeof choice === "string" ? [choice] : [undefined, choice];
  const named = name === undefined ? undefined : languageNamed(name);
  const isNamed = files.map((file) => own !== undefined && isFor(own, file));
  const isForAll = !isNamed.includes(true);
  const known = files.map((file, at) => {
    if (own && (isNamed[at] || isForAll && !isBinary(file.bytes))) return languageFor(own);
    if (named) return named;
    const profile = isBinary(file.bytes) ? text.binary : name ? undefined : profileOf(file);
    return profile && languageFor(profile);
  });
  const families = Map.groupBy(files.filter((_, at) => !known[at]), familyOf);
  const learnt = new Map(
    [...families].sort((a, b) => totalBytes(b[1]) - totalBytes(a[1])).slice(0, MOST_LEARNT)
      .map(([family, own]) => [family, languageFor(learnProfile(own))]),
  );
  return files.map((file, at) =>
    known[at] ?? learnt.get(familyOf(file)) ?? languageFor(text.generic)
  );
}

function nameOf({ path }: SourceFile): string {
  return path.slice(path.lastIndexOf("/") + 1).toLowerCase();
}

/** A file's extension with its dot, or its name if it has none. */
export function familyOf(file: SourceFile): string {
  return nameOf(file).replace(/^.*(?=\.)/s, "");
}

function isFor({ extensions, fileNames = "" }: Profile, file: SourceFile): boolean {
  const name = nameOf(file);
  return fileNames.toLowerCase().split(/\s+/).includes(name) ||
    (extensions.match(/\S+/g) ?? []).some((extension) => name.endsWith(`.${extension}`));
}

function profileOf(file: SourceFile): Profile | undefined {
  const extension = /^\.(.*)/s.exec(familyOf(file))?.[1] ?? extensionOfScript(file);
  const profile = byFileName.get(nameOf(file)) ?? byExtension.get(extension);
  const other = profile?.lookalikes?.[extension];
  return other?.test(toByteString(file.bytes.subarray(0, SAMPLE_BYTES))) ? undefined : profile;
}

/** The extension that a script without one would have, by its `#!` line. */
function extensionOfScript({ bytes }: SourceFile): string {
  const line = /^#!.*\b(python|ruby|node|perl|lua|php)[\d.]*\b/.exec(
    toByteString(bytes.subarray(0, 80)),
  );
  return line ? { python: "py", ruby: "rb", node: "js", perl: "pl" }[line[1]] ?? line[1] : "";
}

function isControl(byte: number): boolean {
  return byte < 9 || (byte > 13 && byte < 32 && byte !== 27);
}

/** A stray NUL does not make text binary, and neither does Latin-1. */
function isBinary(bytes: Uint8Array): boolean {
  if (utf16Newline(bytes)) return true;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  let controls = 0;
  for (const byte of sample) if (isControl(byte)) controls++;
  return controls > 2 + sample.length / 20 ||
    (controls > sample.length / 20 && decodeStrict(bytes) === undefined) ||
    // Records that hold mostly text have few control bytes, but start with some.
    (controls > 2 && sample.subarray(0, 16).some(isControl) && !!learnRecords(bytes).list);
}

/** The built-in language of a file, for questions that are not worth learning one. */
export function languageOf(file: SourceFile): Language {
  return languageFor(isBinary(file.bytes) ? text.binary : profileOf(file) ?? text.generic);
}
