import { isSpace } from "../source/byte_string.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { BYTE_ORDER_MARK, Kind } from "../syntax/scan/scanner.ts";
import type { Change } from "./pass.ts";

/** The blanks before a token, back to the token or comment before them. */
export interface Gap {
  readonly text: string;
  readonly hasComment: boolean;
}

/** Changes that give each gap the text that `wanted` says. The last is before token `count`. */
export function gapChanges(
  file: ParsedFile,
  wanted: (token: number, gap: Gap) => string,
): Change[] {
  const { starts, ends, count, comments } = file.tokens;
  const changes: Change[] = [];
  const textStart = file.text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  for (let token = 0, comment = 0; token <= count; token++) {
    const end = starts[token] ?? file.size;
    const previous = ends[token - 1] ?? textStart;
    while (comments[comment]?.end <= end) comment++;
    const start = Math.max(previous, comments[comment - 1]?.end ?? 0);
    const old = file.text.slice(start, end);
    const text = wanted(token, { text: old, hasComment: start > previous });
    if (text !== old) changes.push({ file, start, end, text });
    const first = comments[0]?.start;
    if (token === 0 && first < end && isSpace(file.text.charCodeAt(0))) {
      changes.push({ file, start: 0, end: first, text: "" });
    }
  }
  return changes;
}

/** Whether the line break before this token means something. */
export function needsLineBreak(file: ParsedFile, token: number): boolean {
  const { kinds, texts, starts } = file.tokens;
  const { statements, directive } = file.language.profile;
  if (statements === "lines" || texts[token] === directive) return true;
  if (kinds[token - 1] === Kind.line || kinds[token - 1] === Kind.attribute) return true;
  if (directive && token > 0) {
    let first = token - 1;
    while (!file.tokens.startsLine[first]) first--;
    if (texts[first] === directive) return true;
  }
  if (statements !== "newline" && statements !== "indentation") return false;
  if (statements === "newline" && texts[token - 1] === ";") return false;
  for (let node = file.nodeAt(token); node.parent && node.start === starts[token];) {
    const { shape } = node.parent;
    if (shape === "statements" && (node.index > 0 || statements === "indentation")) return true;
    if (shape === "clauses" && node.index > 0 && statements === "indentation") return true;
    node = node.parent;
  }
  return statements === "indentation" && file.nodeAt(token).enclosure < 0;
}
