import { Language } from "../language.ts";
import { ParsedFile } from "../parsed_file.ts";

const known = new WeakMap<Language, Language[]>();

/**
 * A file as it would be read if the guesses about it were wrong: by indentation and brackets alone,
 * and with `;` as the end of a statement and nothing as a comment or a string.
 */
export function otherReadings({ source, language, newline }: ParsedFile): ParsedFile[] {
  const { name, extensions, lineComments, blockComment, quotes, literals } = language.profile;
  const marks = { lineComments, blockComment, quotes, literals };
  const languages = known.get(language) ?? [
    new Language({ name, extensions, ...marks, statements: "indentation" }),
    new Language({ name, extensions, statements: "semicolon" }),
  ];
  known.set(language, languages);
  return languages.map((other) => new ParsedFile(source, other, newline));
}
