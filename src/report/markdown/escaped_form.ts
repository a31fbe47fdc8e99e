import { shellQuote } from "../../model/shell.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { decodeStrict } from "../../source/utf8.ts";
import { safeLine } from "../safe_text.ts";

const LARGEST_BYTES = 2000;
/** Controls, characters without ink, blanks at the end of a line, and tabs among spaces. */
const UNSEEN = /[^\P{Cc}\t\n]|\p{DI}|[^\P{Z} ]|[ \t]$|\t | \t/mu;
const NAMED: Record<string, string> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\\": "\\\\",
  "%": "%%",
};

/** A shell command that writes a short file exactly, if its text would not survive being copied. */
export function escapedForm({ path, bytes }: SourceFile): string | undefined {
  if (bytes.length === 0 || bytes.length > LARGEST_BYTES || safeLine(path) !== path) return;
  const text = decodeStrict(bytes);
  if (text?.trim() && text.endsWith("\n") && !UNSEEN.test(text)) return;
  // Octal is the one escape that every `printf` has. A leading dash would be taken for an option.
  const format = toByteString(bytes).replace(
    /[^ -~]|['\\%]|^-/g,
    (byte) => NAMED[byte] ?? `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return `printf '${format}' > ${shellQuote(path)}`;
}
