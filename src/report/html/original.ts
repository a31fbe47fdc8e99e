import type { Origin } from "../../model/origin.ts";
import { byPosition, type Span } from "../../source/edit.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { characterStart } from "../excerpt.ts";
import { codeLine } from "./code.ts";
import { countLines, countNewlines, lineEnd, NEWLINE } from "../lines.ts";
import { type Markup, markup } from "./markup.ts";
import { counted, formatBytes } from "../quantities.ts";
import { looksBinary, safeLine, shownText } from "../safe_text.ts";

const CONTEXT_LINES = 2;
const CONTEXT_BYTES = 240;
/** Characters of the page for the survivors with their context, and for folds that open. */
const SHOWN_ROOM = 600_000;
const FOLDED_ROOM = 600_000;
/** About what the tags of a line take. */
const LINE_COST = 40;
const FILE_LIMIT = 100;
const NAME_LIMIT = 500;
const MAP_CELLS = 500;

interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** A stretch of a file that is shown, and the survivors in it. */
interface ShownStretch {
  readonly start: number;
  end: number;
  readonly marks: ByteRange[];
}

interface Room {
  shown: number;
  folded: number;
}

/** The original files with what survived marked, and the long stretches between folded. */
export function markedOriginal(
  files: FileSet,
  survivors: readonly Span[],
  origins: readonly Origin[] = [],
): Markup {
  const marks = files.map((): ByteRange[] => []);
  const solid = survivors.map((span) => ({
    ...span,
    ...withoutBlankEdges(files[span.file].bytes, span),
  }))
    .filter(({ start, end }) => start < end);
  for (const { file, start, end } of [...solid, ...lineStarts(files, origins)].sort(byPosition)) {
    // Text that was inlined twice survives twice.
    const last = marks[file].at(-1);
    if (!last || last.end <= start) marks[file].push({ start, end });
    else if (last.end < end) marks[file].push({ start: last.end, end });
  }
  const marked = files.map((file, index) => ({ file, marks: marks[index] }));
  const touched = marked.filter(({ marks }) => marks.length);
  const room = { shown: SHOWN_ROOM, folded: FOLDED_ROOM };
  const more = touched.length - FILE_LIMIT;
  return markup`<p>The <mark>marked</mark> parts are in the result, though they may have moved or been renamed. Each line with a bar is where some of the result comes from.</p>\n${[
    touched.slice(0, FILE_LIMIT).map(({ file, marks }) => fileCard(file, marks, room)),
    more > 0 && markup`<p>Parts of ${counted(more, "more file")} survive.</p>`,
    unmarkedFiles(marked.filter(({ marks }) => !marks.length).map(({ file }) => file.path)),
  ]}`;
}

/** An empty span on each line that the result comes from, so that a rewritten one is shown too. */
function* lineStarts(files: FileSet, origins: readonly Origin[]): Generator<Span> {
  const byPath = Map.groupBy(origins, ({ originalFile }) => originalFile);
  for (const [file, { path, bytes }] of files.entries()) {
    const lines = new Set(byPath.get(path)?.map(({ originalLine }) => originalLine));
    for (let line = 1, start = 0; lines.size && start < bytes.length; line++) {
      if (lines.delete(line)) yield { file, start, end: start };
      start = lineEnd(bytes, start);
    }
  }
}

/** A surviving blank or line end says nothing about the bug. */
function withoutBlankEdges(bytes: Uint8Array, { start, end }: ByteRange): ByteRange {
  const blank = (byte: number) => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
  while (start < end && blank(bytes[start])) start++;
  while (start < end && blank(bytes[end - 1])) end--;
  return { start, end };
}

function unmarkedFiles(paths: readonly string[]): Markup | false {
  const names = paths.slice(0, NAME_LIMIT).map(safeLine);
  if (paths.length > NAME_LIMIT) names.push("…");
  return paths.length > 0 &&
    markup`<details class="card"><summary class="gap">Nothing is marked in ${
      counted(paths.length, "file")
    }</summary><pre>${names.join("\n")}</pre></details>`;
}

function fileCard({ path, bytes }: SourceFile, marks: readonly ByteRange[], room: Room): Markup {
  const kept = marks.reduce((sum, { start, end }) => sum + end - start, 0);
  return markup`<div class="card"><h3><code>${safeLine(path)}</code><span>${formatBytes(kept)} of ${
    formatBytes(bytes.length)
  }</span></h3>${fileMap(bytes.length, marks)}${
    looksBinary(bytes) ? offsets(marks) : stretches(bytes, marks, room)
  }</div>\n`;
}

/** The whole file as a strip, with a tick where something survives. */
function fileMap(length: number, marks: readonly ByteRange[]): Markup {
  const cell = (offset: number) => Math.floor(offset * MAP_CELLS / length);
  let path = "";
  let drawn = 0;
  for (const { start, end } of marks) {
    const [from, to] = [Math.max(cell(start), drawn), cell(Math.max(start, end - 1)) + 1];
    if (to > from) path += `M${from} 0H${to}V1H${from}z`;
    drawn = to;
  }
  return markup`<svg class="map" viewBox="0 0 ${MAP_CELLS} 1" preserveAspectRatio="none" role="img" aria-label="Where the surviving parts lie in the file"><path d="${path}"/></svg>`;
}

function offsets(marks: readonly ByteRange[]): Markup {
  const hex = (offset: number) => `0x${offset.toString(16)}`;
  const ranges = marks.slice(0, NAME_LIMIT).map(({ start, end }) =>
    `${hex(start)}–${hex(end - 1)}`
  );
  return markup`<pre>Bytes ${ranges.join(", ")}${marks.length > NAME_LIMIT && ", …"}</pre>`;
}

function stretches(bytes: Uint8Array, marks: readonly ByteRange[], room: Room): Markup[] {
  const parts: Markup[] = [];
  let at = 0;
  let line = 1;
  const advanceTo = (end: number) => {
    line += countNewlines(bytes, at, end);
    at = end;
  };
  for (const window of windows(bytes, marks)) {
    if (room.shown <= 0) break;
    if (window.start > at) parts.push(fold(bytes, { start: at, end: window.start }, line, room));
    advanceTo(window.start);
    const { lines, end } = markedLines(bytes, window, line, room.shown);
    room.shown -= lines.text.length;
    parts.push(lines);
    advanceTo(end);
  }
  if (at < marks[marks.length - 1].end) {
    parts.push(markup`<div class="gap">${formatBytes(bytes.length - at)} more, not shown</div>`);
  } else if (at < bytes.length) {
    parts.push(fold(bytes, { start: at, end: bytes.length }, line, room));
  }
  return parts;
}

/** Each mark with its context. Windows merge when a fold between them would hide next to nothing. */
function* windows(bytes: Uint8Array, marks: readonly ByteRange[]): Generator<ShownStretch> {
  let window: ShownStretch | undefined;
  for (const mark of marks) {
    const start = contextStart(bytes, mark.start);
    if (window && start > contextEnd(bytes, window.end, 1)) {
      yield window;
      window = undefined;
    }
    window ??= { start, end: start, marks: [] };
    window.end = contextEnd(bytes, mark.end, CONTEXT_LINES);
    // No more than these fit, so the rest of a huge file need not be looked at.
    if (window.marks.push(mark) > SHOWN_ROOM / "<mark></mark>".length) break;
  }
  if (window) yield window;
}

function contextStart(bytes: Uint8Array, from: number): number {
  let start = characterStart(bytes, Math.max(0, from - CONTEXT_BYTES));
  const limit = start;
  for (let at = from - 1, lines = 0; at >= limit; at--) {
    if (bytes[at] !== NEWLINE) continue;
    if (lines++ === CONTEXT_LINES) return at + 1;
    start = at + 1;
  }
  return limit === 0 ? 0 : start;
}

function contextEnd(bytes: Uint8Array, from: number, extraLines: number): number {
  let end = characterStart(bytes, Math.min(bytes.length, from + CONTEXT_BYTES));
  const limit = end;
  for (let at = from, lines = 0; at < limit; at++) {
    if (bytes[at] !== NEWLINE) continue;
    if (lines++ === extraLines) return at + 1;
    end = at + 1;
  }
  return limit === bytes.length ? limit : end;
}

/** A removed stretch. It opens while the page has room for its text. */
function fold(bytes: Uint8Array, { start, end }: ByteRange, line: number, room: Room): Markup {
  const lineCount = countLines(bytes, start, end);
  const label = `${lineCount > 1 ? `${counted(lineCount, "line")}, ` : ""}${
    formatBytes(end - start)
  } removed`;
  const fits = end - start + LINE_COST * lineCount <= room.folded / 2;
  if (!fits) return markup`<div class="gap">${label}</div>`;
  const { lines } = markedLines(bytes, { start, end, marks: [] }, line, Infinity);
  room.folded -= lines.text.length;
  return markup`<details><summary class="gap">${label}</summary>${lines}</details>`;
}

/** The lines of a window, as far as about `room` characters go, and the offset that they reach. */
function markedLines(
  bytes: Uint8Array,
  window: ShownStretch,
  firstLine: number,
  room: number,
): { lines: Markup; end: number } {
  const lines: Markup[] = [];
  let pieces: (Markup | string)[] = [];
  let at = window.start;
  let next = 0;
  let kept = false;
  while (at < window.end && room > 0) {
    const mark = window.marks[next] as ByteRange | undefined;
    const marked = mark !== undefined && mark.start <= at;
    const boundary = marked ? mark.end : mark?.start ?? window.end;
    const rest = bytes.subarray(at, Math.min(boundary, characterStart(bytes, at + room + 4)));
    const newline = rest.indexOf(NEWLINE);
    const piece = newline < 0 ? rest : rest.subarray(0, newline + 1);
    const text = shownText(piece).replace(/\n$/, "");
    if (text) pieces.push(marked ? markup`<mark>${text}</mark>` : text);
    kept ||= marked;
    at += piece.length;
    room -= text.length + LINE_COST;
    if (marked && at >= mark.end) next++;
    if (newline < 0 && at < window.end && room > 0) continue;
    lines.push(codeLine(firstLine + lines.length, markup`${pieces}`, { kept }));
    [pieces, kept] = [[], false];
  }
  return { lines: markup`<pre class="lines">${lines}</pre>`, end: at };
}
