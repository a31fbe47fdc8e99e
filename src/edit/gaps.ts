import { isSpace } from "../source/byte_string.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { BYTE_ORDER_MARK } from "../syntax/scan/scanner.ts";
import { needsLineBreak } from "../syntax/tree/line_breaks.ts";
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
  const { tokens } = file;
  const { count, comments } = tokens;
  const changes: Change[] = [];
  const textStart = file.text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  for (let token = 0, comment = 0; token <= count; token++) {
    const end = tokens.start(token);
    const previous = Math.max(tokens.end(token - 1), textStart);
    while ((comments[comment]?.end ?? Infinity) <= end) comment++;
    const start = Math.max(previous, comments[comment - 1]?.end ?? 0);
    const old = file.text.slice(start, end);
    const text = wanted(token, { text: old, hasComment: start > previous });
    if (text !== old) changes.push({ file, start, end, text });
    const firstComment = comments[0]?.start ?? Infinity;
    if (token === 0 && firstComment < end && isSpace(file.text.charCodeAt(0))) {
      changes.push({ file, start: 0, end: firstComment, text: "" });
    }
  }
  return changes;
}

/** Whether a gap has a line break that must stay. */
export function keepsLineBreak(file: ParsedFile, token: number, gap: Gap): boolean {
  return !!file.tokens.startsLine[token] && (gap.hasComment || needsLineBreak(file, token));
}
