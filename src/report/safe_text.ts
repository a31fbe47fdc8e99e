// Controls move the cursor or start escape sequences; the rest reorder or break a line unseen.
const UNSAFE_IN_LINE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const decoder = new TextDecoder();

function spelled(character: string): string {
  const code = character.charCodeAt(0);
  const hex = code.toString(16);
  return NAMED[character] ?? (code < 0x100 ? `\\x${hex.padStart(2, "0")}` : `\\u${hex}`);
}

/** Text that stays on one line and cannot steer a terminal: controls are spelled out. */
export function safeLine(text: string): string {
  return text.replace(UNSAFE_IN_LINE, spelled);
}

/** As `safeLine`, but tabs and line ends stay, and CRLF becomes LF. */
export function safeText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(
    UNSAFE_IN_LINE,
    (character) => character === "\n" || character === "\t" ? character : spelled(character),
  );
}

/** Bytes as safe text, for reading only: what is not UTF-8 becomes U+FFFD. */
export function shownText(bytes: Uint8Array): string {
  return safeText(decoder.decode(bytes));
}

export function looksBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 8000).includes(0);
}
