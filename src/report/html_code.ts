import { type Markup, markup } from "./markup.ts";

/** Past this, the tags of the lines would outweigh their text. */
const NUMBERED_LIMIT = 5000;

/** A line of code. Its number is drawn by the style sheet, so that it is never copied. */
export function codeLine(number: number, content: Markup | string, kept = false): Markup {
  return markup`<span data-line="${number}"${kept && markup` class="kept"`}>${content}\n</span>`;
}

export function numberedLines(text: string): Markup {
  const lines = text.replace(/\n$/, "").split("\n");
  if (lines.length > NUMBERED_LIMIT) return markup`<pre>\n${text}</pre>`;
  return markup`<pre class="lines">${lines.map((line, index) => codeLine(index + 1, line))}</pre>`;
}
