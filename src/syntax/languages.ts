import type { SourceFile } from "../source/file_set.ts";
import { utf16Newline } from "../source/utf16.ts";
import { decodeStrict } from "../source/utf8.ts";
import { Language } from "./language.ts";
import * as c from "./languages/c.ts";
import * as data from "./languages/data.ts";
import * as javascript from "./languages/javascript.ts";
import * as lisp from "./languages/lisp.ts";
import * as managed from "./languages/managed.ts";
import * as markup from "./languages/markup.ts";
import * as moonbit from "./languages/moonbit.ts";
import * as python from "./languages/python.ts";
import * as scripting from "./languages/scripting.ts";
import * as sql from "./languages/sql.ts";
import * as systems from "./languages/systems.ts";
import * as text from "./languages/text.ts";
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
  lisp,
  sql,
  data,
  markup,
  text,
].flatMap((module) => Object.values<Profile>(module));

const SAMPLE_BYTES = 8192;
const languages = new Map<Profile, Language>();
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

export function languageOf({ path, bytes }: SourceFile): Language {
  if (isBinary(bytes)) return languageFor(text.binary);
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const extension = name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "";
  return languageFor(byFileName.get(name) ?? byExtension.get(extension) ?? text.generic);
}

/** A stray NUL does not make text binary, and neither does Latin-1. */
function isBinary(bytes: Uint8Array): boolean {
  if (utf16Newline(bytes)) return true;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  let controls = 0;
  for (const byte of sample) if (byte < 9 || (byte > 13 && byte < 32 && byte !== 27)) controls++;
  return controls > 2 + sample.length / 20 ||
    (controls > sample.length / 20 && decodeStrict(bytes) === undefined);
}
