import { commonLines } from "../../report/common_lines.ts";
import { fromByteString } from "../../source/byte_string.ts";

const TOKEN = /"[^"\n]*"|'[^'\n]*'|[\w\x80-\xff]+|[-+*<>=!&|:]+|[ \t]+|[^]/g;

export interface Difference {
  /** The index of the first old piece that differs. */
  readonly at: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The stretches in which two lists of lines or of tokens differ. */
export function differences(before: readonly string[], after: readonly string[]): Difference[] {
  // Each distinct piece becomes a line of one width, so that an offset gives an index.
  const numbers = new Map<string, number>();
  const width = 7;
  const coded = (pieces: readonly string[]) =>
    fromByteString(
      pieces.map((piece) => {
        if (!numbers.has(piece)) numbers.set(piece, numbers.size);
        return `${numbers.get(piece)?.toString(36).padStart(width - 1)}\n`;
      }).join(""),
    );
  const end = { before: before.length * width, after: after.length * width, length: 0 };
  const found: Difference[] = [];
  let [at, next] = [0, 0];
  for (const run of [...commonLines(coded(before), coded(after)), end]) {
    const removed = before.slice(at, run.before / width);
    const added = after.slice(next, run.after / width);
    if (removed.length || added.length) found.push({ at, removed, added });
    [at, next] = [(run.before + run.length) / width, (run.after + run.length) / width];
  }
  return found;
}
