import type { Edit } from "../source/edit.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";

/** What may stand before a word of a command. At the start of a file, nothing does. */
const BEFORE_WORD = /^[ \t\r\n"'`=<>(;&|]?$/;

/**
 * Whether these edits, in the order of the text, leave a word of a script starting with a `/` that
 * did not. `rm ./a` would become `rm /a`, and reach out of the copy.
 */
export function makesAbsolutePath(files: readonly ParsedFile[], edits: readonly Edit[]): boolean {
  let before = "";
  return edits.some(({ file, start, end, text }, index) => {
    const script = files[file];
    if (!script.language.profile.runsCommands || !text) return false;
    const previous = edits[index - 1];
    if (previous?.file !== file || previous.end !== start) before = script.text.charAt(start - 1);
    if (text.length) before = String.fromCharCode(text[text.length - 1]);
    return script.text[end] === "/" && BEFORE_WORD.test(before) &&
      !BEFORE_WORD.test(script.text.charAt(end - 1));
  });
}
