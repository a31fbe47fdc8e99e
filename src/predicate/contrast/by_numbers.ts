import type { Transcript } from "../output/transcript.ts";
import { readLines } from "./lines.ts";
import { shapeOf } from "./roles.ts";
import type { KeptLine } from "./telling_lines.ts";

const POSITION = /\b(?:line|row|col(?:umn)?|char|offset) \d+/g;

/**
 * Holds the numbers of each line that the run on empty files prints with other numbers. A position
 * moves as the input shrinks, so it only has to differ from the one in that run.
 */
export function withNumbers(lines: readonly KeptLine[], empty: Transcript): KeptLine[] {
  const alike = new Map(readLines(empty).map((line) => [shapeOf(line), line.text]));
  return lines.map((line) => {
    const other = alike.get(shapeOf(line));
    if (other === undefined || other === line.text) return line;
    const own = new Set(line.text.match(POSITION));
    const notAt = other.match(POSITION)?.findLast((position) => !own.has(position));
    const isOnlyMoved = other.replace(POSITION, "") === line.text.replace(POSITION, "");
    return isOnlyMoved ? { ...line, notAt } : { ...line, isExact: true };
  });
}
