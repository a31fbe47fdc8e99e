import { dropFile, erase } from "../../edit/changes.ts";
import type { Change, Place } from "../../edit/pass.ts";
import { fromByteString } from "../../source/byte_string.ts";
import { addedStart } from "../../source/change_list.ts";
import { languagesOf } from "../../syntax/languages.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";

/** In quoted text: a string, a word, an operator or another character, with the blanks after it. */
const TOKEN =
  /(?:\\"(?:[^\\]|\\[^"])*\\"|[\w\x80-\xff]+|[-+*<>=!&|:]+|\\u.{4}|\\.|[^ ])(?: |\\t)*/g;
const BLANK = /^\\[tnr]/;
const LONGEST_SPLIT_BYTES = 2000;

/** The ways to cut up lists of changes, from coarse to fine. Each cuts up the parts of the last. */
export const LEVELS: readonly { name: string; partsOf(whole: Place): Place[] }[] = [
  { name: "hunks", partsOf: (file) => endingIn(file, "\n\n") },
  { name: "definitions", partsOf: definitionsOf },
  { name: "statements", partsOf: (hunk) => stretchesOf(hunk).flatMap(statementsOf) },
  { name: "lines", partsOf: linesOf },
  { name: "edits", partsOf: (line) => endingIn(line, "\n") },
  { name: "tokens", partsOf: tokensOf },
];

export function wholeOf(file: ParsedFile): Place {
  return { file, start: 0, end: file.size };
}

export function editsIn(file: ParsedFile): Place[] {
  return endingIn(wholeOf(file), "\n\n").flatMap((hunk) => endingIn(hunk, "\n"));
}

/** Deletes parts, which are in order. A hunk goes with its last edit, and a list with its last hunk. */
export function deletions(parts: readonly Place[]): Change[] {
  return [...Map.groupBy(parts, ({ file }) => file)].flatMap(([file, own]) => {
    const startsHunk = (at: number) => at === 0 || file.text.startsWith("\n\n", at - 2);
    const runs: Place[] = [];
    let isFromHunkStart = false;
    for (const { start, end } of own) {
      const joined = runs.at(-1)?.end === start ? runs.pop() : undefined;
      isFromHunkStart = startsHunk(start) || Boolean(joined) && isFromHunkStart;
      const emptiesHunk = isFromHunkStart && file.text[end] === "\n";
      runs.push({ file, start: joined?.start ?? start, end: emptiesHunk ? end + 1 : end });
    }
    return runs.map((run) =>
      run.end - run.start === file.size ? dropFile(file) : erase(withBlanks(run))
    );
  });
}

/** A token owns the blanks after it, so those before the last would end the line. */
function withBlanks(run: Place): Place {
  const { text } = run.file;
  let { start } = run;
  if (/^(?:\\r)?\\n|^"\n/.test(text.slice(run.end, run.end + 4))) {
    while (text[start - 1] === " ") start--;
  }
  return { ...run, start };
}

function endingIn({ file, start, end }: Place, ending: string): Place[] {
  const parts: Place[] = [];
  for (let at = start; at < end && file.text[at] !== "\n";) {
    const next = file.text.indexOf(ending, at) + ending.length;
    parts.push({ file, start: at, end: next });
    at = next;
  }
  return parts;
}

/** The lines of a part that only adds lines, all in one place. */
function addedLines(part: Place): string[] | undefined {
  const texts = endingIn(part, "\n").map(({ file, start, end }) => file.text.slice(start, end));
  if (!texts.every((text) => text.startsWith(`${parseInt(texts[0])}:0 -"" `))) return undefined;
  return texts.map((text) => JSON.parse(text.slice(addedStart(text))));
}

/** Splits new code, as that of a new file, unless it is indented and so a part of older code. */
function definitionsOf(hunk: Place): Place[] {
  return /^\s*[ \t]\S/.test(addedLines(hunk)?.join("") ?? "") ? [hunk] : statementsOf(hunk);
}

/** The stretches between the unchanged lines of a hunk. */
function stretchesOf(hunk: Place): Place[] {
  const stretches: Place[] = [];
  let lastLine = -Infinity;
  for (const record of endingIn(hunk, "\n")) {
    const line = parseInt(record.file.text.slice(record.start, record.end));
    const start = line <= lastLine + 1 ? stretches.pop()?.start : undefined;
    stretches.push({ ...record, start: start ?? record.start });
    lastLine = line;
  }
  return stretches;
}

/** The outermost statements of a part that only adds some. Any other is whole. */
function statementsOf(hunk: Place): Place[] {
  const lines = addedLines(hunk);
  if (!lines) return [hunk];
  const records = endingIn(hunk, "\n");
  const source = { path: hunk.file.path, bytes: fromByteString(lines.join("")) };
  const statements = new ParsedFile(source, languagesOf([source])[0]).nodes[0]?.children ?? [];
  const parts: Place[] = [];
  let [offset, next, start] = [0, 0, hunk.start];
  for (const [at, { end }] of records.entries()) {
    offset += lines[at].length;
    const first = next;
    while (statements[next]?.end <= offset) next++;
    // Comments and blank lines go with the statement after them.
    const isJoint = next > first && statements[next]?.start >= offset;
    if (!isJoint && at < records.length - 1) continue;
    parts.push({ ...hunk, start, end });
    start = end;
  }
  return parts;
}

/** A line that comes or goes is one record. An edited one has several, with the same number. */
function linesOf(hunk: Place): Place[] {
  const lines: Place[] = [];
  let open: string | undefined;
  for (const record of endingIn(hunk, "\n")) {
    const text = record.file.text.slice(record.start, record.end);
    const number = text.slice(0, text.indexOf(":"));
    const start = number === open ? lines.pop()?.start : undefined;
    lines.push({ ...record, start: start ?? record.start });
    open = text.endsWith('\\n"\n') ? undefined : number;
  }
  return lines;
}

/** Of the new text. Its indentation and its line break stay. */
function tokensOf({ file, start, end }: Place): Place[] {
  if (end - start > LONGEST_SPLIT_BYTES) return [];
  const record = file.text.slice(start, end);
  if (record.includes("\\u0000")) return [];
  const from = addedStart(record) + 1;
  return [...record.slice(from, -'"\n'.length).matchAll(TOKEN)]
    .filter(([token]) => !BLANK.test(token))
    .map(({ 0: token, index }) => {
      const at = start + from + index;
      return { file, start: at, end: at + token.length };
    });
}
