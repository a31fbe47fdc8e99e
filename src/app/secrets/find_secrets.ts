import { isAbsolute } from "@std/path";
import type { FileSet } from "../../source/file_set.ts";
import { MOST_SECRET_BYTES } from "../../workspace/listing/secret_files.ts";
import { mayBeSeen } from "../../workspace/looking.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { isUsedVariable, type PrivateFile, sourcesOf } from "./sources.ts";

const SECRET_NAME =
  /key(?!word|map|board)|token(?!i[sz])|secret|passw|passphrase|(?<![a-z])(?:pass|pwd|pin|dsn|salt)(?![a-z])|credential|auth(?!or(?!iz))|cookie/i;
/** `NAME=value`, `"name": "value"` and `<name>value`. */
const SETTING =
  /(?<![\w.-])([\w.-]+)["']?[ \t]*[=:>][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'<,;]+))/g;
/** What stands before the host in a URL, and after the scheme in an HTTP header. */
const CREDENTIALS =
  /:\/\/(?:[^\s/@:"']*:([^\s/@"']+)|([^\s/@:"']{16,}))@|\b(?:Bearer|Basic) (?![A-Z]?[a-z]+\W?(?:\s|$))([\w.~+/=-]+)/g;
/** A shorter value would be found in other words. */
const SHORTEST = 6;
/** A larger ignored file is a build product or data, whose odd words are no keys. */
export const MOST_SETTINGS_BYTES = 4096;
/** Each is looked for in all that is exported or printed. */
const MOST_SECRETS = 1000;

/**
 * The keys and passwords that a command is given by its arguments, its variables and the private
 * files. What stands in an exported file is no secret.
 */
export function findSecrets(snapshot: Snapshot): string[] {
  const { exported, privateFiles } = sourcesOf(snapshot);
  const found = [
    ...Object.values(secretVariables(snapshot)).flat(),
    ...snapshot.commands.flatMap(({ argv }) => secretsInCommand(argv)),
    ...privateFiles.toSorted((a, b) => +b.isSecret - +a.isSecret).flatMap(secretsInFile),
  ];
  return [...new Set(found.filter(isLong))].slice(0, MOST_SECRETS)
    .filter((secret) => !exported.includes(secret));
}

/** The secret parts of each variable that has any. */
export function secretVariables(snapshot: Snapshot): Record<string, string[]> {
  const { variables } = sourcesOf(snapshot);
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => {
      // A key in base 64 may begin with a slash.
      if (isAbsolute(value) && (!SECRET_NAME.test(name) || mayBeSeen(value))) return [];
      const keys = keyLikeWords(value);
      const isUsed = keys.length > 0 && isUsedVariable(name, snapshot);
      const parts = SECRET_NAME.test(name)
        ? [value]
        : [...credentials(value), ...isUsed ? keys : []];
      return parts.some(isLong) ? [[name, parts.filter(isLong)]] : [];
    }),
  );
}

/** Whether a text sets a key or a password to something that is no ordinary word. */
export function hasKey(text: string): boolean {
  return credentials(text).length > 0 ||
    settings(text, false).some((value) => isLong(value) && /^(?=.*\d)[\w+/=!@#$%.-]+$/.test(value));
}

/** The keys and passwords in secret files that no snapshot lists, as those inside an archive. */
export function secretsIn(files: FileSet): string[] {
  const texts = files.map(({ bytes }) =>
    new TextDecoder().decode(bytes.subarray(0, MOST_SECRET_BYTES))
  );
  return texts.flatMap((text) => secretsInFile({ text, isSecret: true })).filter(isLong)
    .slice(0, MOST_SECRETS);
}

function secretsInFile({ text, isSecret }: PrivateFile): string[] {
  if (!isSecret && text.length > MOST_SETTINGS_BYTES) return credentials(text);
  return [
    // An unquoted value in such a file may hold blanks and commas.
    ...isSecret ? text.match(/(?<=^[\w. -]{1,80}[=:][ \t]{0,9})[^\s"'{[].*[^\s"',]/gm) ?? [] : [],
    ...settings(text, isSecret),
    ...credentials(text),
    ...keyLikeWords(text),
    // A key alone, or a line of one in base 64.
    ...isSecret ? text.match(/^[^\s=:]+=*(?=\r?$)/gm) ?? [] : [],
  ];
}

function secretsInCommand(argv: readonly string[]): string[] {
  const line = argv.join(" ");
  const afterFlags = Array.from(
    line.matchAll(/(?<!\S)(--[\w-]+)(?= +["']?([^\s"'-][^\s"']*))/g),
    ([, flag, value]) => SECRET_NAME.test(flag) ? value : "",
  );
  // `--key-file a.pem` and `--tokens all` are of another kind.
  const values = [...settings(line, false), ...afterFlags]
    .filter((value) => !/^[a-z_-]*$|^[\w./-]*\.[a-z]{1,4}$/.test(value));
  return [...values.filter((value) => !isAbsolute(value)), ...credentials(line)];
}

function settings(text: string, areAllSecret: boolean): string[] {
  return Array.from(
    text.matchAll(SETTING),
    ([, name, double, single, bare]) =>
      areAllSecret || SECRET_NAME.test(name) ? double ?? single ?? bare : "",
  );
}

function credentials(text: string): string[] {
  return Array.from(text.matchAll(CREDENTIALS), (match) => match[1] ?? match[2] ?? match[3]);
}

/** Long words of both letters and digits. */
function keyLikeWords(text: string): string[] {
  return text.match(/[a-z\d]{8,}/gi)?.filter((word) => /\d/.test(word) && /\D/.test(word)) ?? [];
}

function isLong(value: string): boolean {
  return value.length >= SHORTEST;
}
