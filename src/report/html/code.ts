import { type Markup, markup } from "./markup.ts";

/** Past this, the tags of the lines would outweigh their text. */
const NUMBERED_LIMIT = 5000;

/** A line of code. Its number and its note are drawn by the style sheet, and so are never copied. */
export function codeLine(
  number: number,
  content: Markup | string,
  { kept = false, note }: { kept?: boolean; note?: string } = {},
): Markup {
  return markup`<span data-line="${number}"${kept && markup` class="kept"`}>${
    note !== undefined && markup`<i data-note="${note}"></i>`
  }${content}\n</span>`;
}

/** `notes` are by line number. */
export function numberedLines(text: string, notes: ReadonlyMap<number, string>): Markup {
  const lines = text.replace(/\n$/, "").split("\n");
  if (lines.length > NUMBERED_LIMIT) return markup`<pre>\n${text}</pre>`;
  const numbered = lines.map((line, at) => codeLine(at + 1, line, { note: notes.get(at + 1) }));
  return markup`<pre class="lines">${numbered}</pre>`;
}
