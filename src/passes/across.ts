import type { Range } from "../syntax/records/record.ts";

/** The first range, stretched to the end of the last. Nothing if the run is empty. */
export function across<Item extends Range>(run: readonly Item[]): Item[] {
  const [first, last] = [run[0], run.at(-1)];
  return first && last ? [{ ...first, end: last.end }] : [];
}
