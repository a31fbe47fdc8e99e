import type { Position } from "../../model/hints.ts";

/** `a.c:3:7`, `a.ts(3,7)` and `"a.py", line 3`; or `line 3 column 7` with no path. */
const PLACE =
  /([^\s:'"`([]+\.\w+)(?::|\(|"?,? line )([1-9]\d*)(?:[:,.](\d+))?|\bline ([1-9]\d*)(?:,? col(?:umn)? (\d+))?/;
/** Some tools put the place a little below the message, and a traceback puts it above. */
const NEAR = [0, 1, -1, -2, -3];
const MOST_ERRORS = 8;

/**
 * Where the errors on these lines of an output are. A path is as printed, or empty. They are sorted
 * by path, since a parallel build reports its files in any order.
 */
export function errorPositions(lines: readonly string[], errors: readonly number[]): Position[] {
  const found = new Map<string, Position>();
  for (const at of errors.slice(0, 8 * MOST_ERRORS)) {
    const match = NEAR.map((distance) => PLACE.exec(lines[at + distance] ?? "")).find(Boolean);
    if (!match || match[1]?.includes("<tmp>")) continue;
    const path = (match[1] ?? "").replace(/^.*<workspace>[/\\]|^\.\//, "").replaceAll("\\", "/");
    const [line, column] = [match[2] ?? match[4], match[3] ?? match[5]].map(Number);
    found.set(`${line} ${column} ${path}`, { path, line, ...column && { column } });
  }
  const byPath = (a: Position, b: Position) => Number(a.path > b.path) - Number(a.path < b.path);
  return [...found.values()].sort(byPath).slice(0, MOST_ERRORS);
}
