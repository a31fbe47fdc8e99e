import type { Status } from "../../model/status.ts";
import type { SourceFile } from "../../source/file_set.ts";
import type { Excerpt } from "../excerpt.ts";
import { formatBytes } from "../quantities.ts";
import { safeLine } from "../safe_text.ts";
import { numberedLines } from "./code.ts";
import { type Markup, markup } from "./markup.ts";
import { STYLE } from "./style.ts";

interface Page {
  readonly title: string;
  readonly status: Status;
  /** What the status means. */
  readonly sentence: string;
  readonly figures: readonly (Markup | false)[];
  readonly sections: readonly (Markup | false)[];
  readonly footer: string;
}

/** A whole report, with no script and nothing to fetch. */
export function page({ title, status, sentence, figures, sections, footer }: Page): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · mbr</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p><span class="status ${status}">${status}</span> ${sentence}</p>
<div class="figures">${figures}</div>
</header>
<main>
${sections}
</main>
<footer>${footer}</footer>
</body>
</html>
`.text;
}

export function figure(value: string, label: string): Markup {
  return markup`<div><b>${value}</b><span>${label}</span></div>`;
}

export function section(id: string, title: string, body: Markup | false): Markup | false {
  return body && markup`<section id="${id}"><h2>${title}</h2>\n${body}</section>\n`;
}

export function row(label: string, text: string | undefined): Markup | false {
  return !!text && markup`<dt>${label}</dt><dd><pre>\n${text}</pre></dd>`;
}

/** `notes` are by line number. */
export function fileCard(
  { path, bytes }: SourceFile,
  { text, length, binary }: Excerpt,
  notes: ReadonlyMap<number, string> = new Map(),
): Markup {
  const rest = bytes.length - length;
  return markup`<div class="card"><h3><code>${safeLine(path)}</code><span>${
    formatBytes(bytes.length)
  }</span></h3>${length > 0 && (binary ? markup`<pre>${text}</pre>` : numberedLines(text, notes))}${
    rest > 0 && markup`<div class="gap">${formatBytes(rest)} more in reduced/</div>`
  }</div>\n`;
}
