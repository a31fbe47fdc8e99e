import { wrappers } from "../../predicate/formats/wrappers.ts";
import { findErrors, linesOf } from "../../predicate/output/find_errors.ts";
import { crashOf } from "../../predicate/output/reported_signal.ts";
import type { Transcript } from "../../predicate/output/transcript.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { FileSet } from "../../source/file_set.ts";
import { encode } from "../../source/utf8.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { parsed } from "./project_files.ts";

/** What `go run` prints after a program's output. */
const RUNNER = /^exit status \d+$/;
/** How a compiler or a linker ends when it gives up, so that the program has never run. */
const NOT_BUILT =
  /^\S*\b(?:collect2|ld|clang|cc1\w*|gcc|g\+\+)\S*: |^error: (?:could not compile|aborting due to)|\berrors? generated\.$|^compilation terminated/;
/** What ends the fixed text of a string: a quote, a placeholder or an escape. */
const NOT_FIXED = /^\w*["'`]+|["'`]|\\?\{[^}]*\}?|%[-\d.l]*\w?|[$#]\w*|\\./;
/** Compilers and linkers start their own messages so too. */
const LABEL = /^(?:fatal|error|warning|note|\W)+$/i;
/** Text this long is the program's own anywhere in a line, as after a logger's timestamp. */
const PHRASE = /^(?=.{10}).*\w \w/;

/** Whether a program has given up with a message of its own: its last line holds one of its strings. */
export function endsInOwnWords(transcript: Transcript, code: FileSet, isBuilt: boolean): boolean {
  const { outcome, stderr, stdout } = transcript;
  if (outcome.kind !== "exit" || crashOf(transcript)) return false;
  const last = lastLine(`${stdout}\n${stderr}`);
  if (isBuilt && NOT_BUILT.test(last)) return false;
  // The compiler's warnings come before all that the program prints, though in another stream.
  const onlyWarns = isBuilt && /\bwarning\b/i.test(stderr) && findErrors(transcript).length === 0;
  const lines = onlyWarns ? [last, lastLine(stdout)] : [last];
  const isPrinted = (string: string) => {
    const [, head = "", ...rest] = string.split(NOT_FIXED);
    return lines.some((line) =>
      head.length >= 4 && line.startsWith(head) && !(isBuilt && LABEL.test(head)) ||
      [head, ...rest].some((text) => PHRASE.test(text) && line.includes(text.trim()))
    );
  };
  return code.map(parsed).some(({ tokens: { kinds, texts } }) =>
    texts.some((text, at) => kinds[at] === Kind.string && isPrinted(text))
  );
}

function lastLine(output: string): string {
  const last = linesOf(output)
    .findLast((line) => line && !wrappers.noise?.test(line) && !RUNNER.test(line));
  return toByteString(encode(last?.trim() ?? ""));
}
