import { isSpace, toByteString } from "../source/byte_string.ts";
import type { SourceFile } from "../source/file_set.ts";
import type { Change } from "../edit/pass.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import type { Range } from "../syntax/scan/tokens.ts";

const BEGIN = "mbr:keep-begin";
const END = "mbr:keep-end";
const known = new WeakMap<ParsedFile, Range[]>();

export function hasKeepRegion({ bytes }: SourceFile): boolean {
  return toByteString(bytes).includes(BEGIN);
}

/** From the line break before each opening marker's line to the one after its closing marker's. */
export function keepRegions(file: ParsedFile): Range[] {
  let regions = known.get(file);
  if (regions) return regions;
  known.set(file, regions = []);
  const { text } = file;
  for (let at = text.indexOf(BEGIN); at >= 0;) {
    const lineStart = file.lineStart(at);
    const closing = text.indexOf(END, at);
    const end = (closing >= 0 && text.indexOf("\n", closing) + 1) || text.length;
    const lineBreak = text[lineStart - 2] === "\r" ? 2 : 1;
    regions.push({ start: Math.max(0, lineStart - lineBreak), end });
    at = text.indexOf(BEGIN, end);
  }
  return regions;
}

/** The changes, less any blanks that they take from a keep region; none if they take more. */
export function outsideKeepRegions(changes: readonly Change[]): Change[] | undefined {
  const allowed: Change[] = [];
  for (const change of changes) {
    const { file, text } = change;
    const regions = keepRegions(file);
    let { start, end } = change;
    const touches = (): boolean => regions.some((kept) => start < kept.end && kept.start < end);
    if (touches()) {
      if (text === null) return undefined;
      const isKeptBlank = (at: number): boolean =>
        isSpace(file.text.charCodeAt(at)) &&
        regions.some((kept) => kept.start <= at && at < kept.end);
      if (/^[ \t\r\n]*$/.test(file.text.slice(start, end) + text)) continue;
      while (start < end && isKeptBlank(start)) start++;
      while (start < end && isKeptBlank(end - 1)) end--;
      if (touches()) return undefined;
    }
    allowed.push({ ...change, start, end });
  }
  return allowed;
}
