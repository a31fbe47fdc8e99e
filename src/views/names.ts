import { toByteString } from "../source/byte_string.ts";
import type { SourceFile } from "../source/file_set.ts";
import { languageNamed } from "../syntax/languages.ts";

/** How the text of a format begins. */
const BEGINNINGS: readonly (readonly [extension: string, RegExp])[] = [
  ["json", /^\s*(?:\{\s*"|\[\s*[[{"])/],
  ["html", /^\s*<(?:!doctype html|html)\b/i],
  ["xml", /^\s*<(?:\?xml|[\w:]+ xmlns)/],
];

export function baseName({ path }: SourceFile): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A decoded file. If its name tells no language and its text does, it gets that extension. */
export function named(path: string, bytes: Uint8Array): SourceFile {
  if (languageNamed(/\.(\w+)$/.exec(path)?.[1] ?? "?")) return { path, bytes };
  const head = toByteString(bytes.subarray(0, 200));
  const extension = BEGINNINGS.find(([, beginning]) => beginning.test(head))?.[0];
  return { path: extension ? `${path}.${extension}` : path, bytes };
}

/** The extension for a language's name or extension: `python` and `py` give `py`. */
export function extensionOf(language: string): string | undefined {
  const extensions = languageNamed(language)?.profile.extensions.match(/\S+/g);
  return extensions?.find((one) => one === language.toLowerCase()) ?? extensions?.[0];
}
