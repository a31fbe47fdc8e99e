import { Refusal } from "../../model/refusal.ts";

const PIECE = /(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)|./gs;
const OPERATOR = /^(?:&&|\|\|?|;|&|\d?>>?.*|<)$/;

/** The words of a command, with a POSIX shell's quoting but none of its expansions. */
export function splitWords(line: string, windows = Deno.build.os === "windows"): string[] {
  const words: string[] = [];
  let inWord = false;
  for (const [piece, space, single, double, escaped, plain] of line.matchAll(PIECE)) {
    if (space) {
      inWord = false;
      continue;
    }
    if (plain && !inWord && OPERATOR.test(plain)) {
      throw new Refusal(`no shell runs this command, so ${plain} would be an argument: ${line}`, {
        hint: `put it in a script, or write it as: sh -c "..."`,
      });
    }
    // On Windows a backslash separates folders.
    const text = windows
      ? single ?? double ?? plain ?? (piece.startsWith("\\") ? piece : undefined)
      : single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain;
    if (text === undefined) {
      throw new Refusal(`a quote or backslash is left open in: ${line}`, {
        hint: "the command is split into words as a shell would split it",
      });
    }
    words.push(inWord ? words.pop() + text : text);
    inWord = true;
  }
  return words;
}
