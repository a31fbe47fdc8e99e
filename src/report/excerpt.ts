import { splitsCharacter } from "../source/utf8.ts";
import { looksBinary, shownText } from "./safe_text.ts";

/** As much of a file as a report has room for. */
export interface Excerpt {
  readonly text: string;
  readonly binary: boolean;
  /** The number of bytes of the file that `text` stands for. */
  readonly length: number;
}

const ROW_BYTES = 16;
/** The characters that a hex dump spends on a byte. */
const DUMP_COST = 5;

/** The start of a file in about `room` characters: safe text, or a hex dump of a binary file. */
export function excerpt(bytes: Uint8Array, room: number): Excerpt {
  const binary = looksBinary(bytes);
  const length = characterStart(bytes, Math.max(0, Math.floor(binary ? room / DUMP_COST : room)));
  const head = bytes.subarray(0, length);
  const text = binary ? hexDump(head) : shownText(head);
  // Controls grow when they are spelled out.
  if (!binary && length && text.length > room) return excerptOfControls(bytes, room);
  return { text, binary, length };
}

function excerptOfControls(bytes: Uint8Array, room: number): Excerpt {
  const length = characterStart(bytes, Math.floor(room / "\\x00".length));
  return { text: shownText(bytes.subarray(0, length)), binary: false, length };
}

/** The nearest offset up to `at` where a cut leaves UTF-8 whole. */
export function characterStart(bytes: Uint8Array, at: number): number {
  let cut = Math.min(at, bytes.length);
  while (cut > at - 3 && splitsCharacter(bytes, cut)) cut--;
  return cut;
}

function hexDump(bytes: Uint8Array): string {
  let dump = "";
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    const row = Array.from(bytes.subarray(at, at + ROW_BYTES));
    const hex = row.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
    const letters = String.fromCharCode(...row).replace(/[^ -~]/g, ".");
    dump += `${at.toString(16).padStart(8, "0")}  ${hex.padEnd(3 * ROW_BYTES)} ${letters}\n`;
  }
  return dump;
}
