import { safeLine } from "../safe_text.ts";

/** GitHub's parser miscounts longer runs of backticks, which would let text out of its code. */
const LONGEST_FENCE = 80;

export function codeBlock(text: string, language: string): string {
  const body = text.replace(/\n$/, "");
  const fence = fenceFor(body, 3);
  if (fence.length > LONGEST_FENCE) return body.replace(/^/gm, "    ");
  return `${fence}${language}\n${body}\n${fence}`;
}

export function codeSpan(text: string): string {
  const line = safeLine(text);
  const fence = fenceFor(line, 1);
  if (fence.length > LONGEST_FENCE) return codeSpan(line.replaceAll("`", "\\x60"));
  const pad = /^$|^[` ]|[` ]$/.test(line) ? " " : "";
  return `${fence}${pad}${line}${pad}${fence}`;
}

/** The first few of some names, and how many more there are. */
export function codeSpans(names: readonly string[], most = 20): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).map(codeSpan).join(", ") + more;
}

/** More backticks than any run of them in the text. */
function fenceFor(text: string, least: number): string {
  let longest = least - 1;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(longest + 1);
}
