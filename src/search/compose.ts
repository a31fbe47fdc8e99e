import type { Change } from "../edit/pass.ts";
import { fromByteString } from "../source/byte_string.ts";
import { type Edit, NOTHING } from "../source/edit.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";

/**
 * Turns changes into sorted, disjoint edits. A change inside another is left out, changes that
 * touch become one, and a space goes wherever two tokens would otherwise run together.
 */
export function compose(
  changes: readonly Change[],
  indexOf: (file: ParsedFile) => number,
): Edit[] {
  const sorted = changes.filter(({ start, end, text }) => start < end || text !== "").sort((a, b) =>
    indexOf(a.file) - indexOf(b.file) || Number(b.text === null) - Number(a.text === null) ||
    a.start - b.start || Number(b.start === b.end) - Number(a.start === a.end) || b.end - a.end
  );
  const joined: Change[] = [];
  for (const change of sorted) {
    const last = joined.at(-1);
    if (last?.file !== change.file || change.start > last.end) joined.push(change);
    else if (last.text !== null && (change.end > last.end || change.start === last.end)) {
      const exact = last.exact && change.exact;
      joined[joined.length - 1] = {
        ...last,
        end: change.end,
        text: last.text + change.text,
        exact,
      };
    }
  }
  return joined.map((change) => {
    const { file, start, end } = change;
    const text = change.exact || change.text === null ? change.text : unglued(change, change.text);
    return {
      file: indexOf(file),
      start,
      end,
      text: text ? fromByteString(text) : text === null ? null : NOTHING,
    };
  });
}

function unglued({ file, start, end }: Change, text: string): string {
  const { bytes } = file.source;
  const space = (left: number | undefined, right: number | undefined): string =>
    left !== undefined && right !== undefined && file.language.wouldGlue(left, right) ? " " : "";
  if (!text) return space(bytes[start - 1], bytes[end]);
  return space(bytes[start - 1], text.charCodeAt(0)) + text +
    space(text.charCodeAt(text.length - 1), bytes[end]);
}
