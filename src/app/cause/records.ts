import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { parsed } from "./project_files.ts";

/** An item that ends in a bracket is this much likelier to be a row. */
const TABLE_WEIGHT = 16;

/** A question that a run of the command answers. */
export type Experiment = (candidate: Candidate) => Promise<boolean>;

/** The records of a data file: its lines, or the items of its longest list. */
export function recordsOf(source: SourceFile): readonly Node[] {
  const file = parsed(source);
  if (file.language.profile.statements === "lines") return file.nodes[0]?.children ?? [];
  return rowsAmong(file.nodes.filter(({ shape }) => shape === "statements" || shape === "commas"));
}

/** The items of the list that is likeliest to be a table. A row may be longer than its table. */
export function rowsAmong(lists: readonly Node[]): readonly Node[] {
  const rank = ({ children }: Node): number => {
    const bracketed = children.filter(({ file, last }) => file.tokens.partner(last - 1) >= 0);
    const isTable = children.length > 1 && bracketed.length === children.length;
    return children.length * (isTable ? TABLE_WEIGHT : 1);
  };
  return lists.reduce<Node | undefined>(
    (best, list) => !best || rank(list) > rank(best) ? list : best,
    undefined,
  )?.children ?? [];
}

/** The files with only the first `count` of a list's records, and those at the indexes `later`. */
export function keeping(
  files: FileSet,
  records: readonly Node[],
  count: number,
  later: readonly number[] = [],
): Candidate {
  const [{ file: { path, text }, start }] = records;
  const { end, parent } = records[records.length - 1];
  const kept = [...Array(count).keys(), ...later].map((at, index) => {
    const isLast = index === count + later.length - 1;
    // A line takes along what looks like a comment, but no comma may be left over.
    if (isLast && parent?.shape === "commas") return records[at].text;
    const whole = text.slice(records[at].start, records[at + 1]?.start ?? end);
    return isLast ? whole.trimEnd() : whole;
  });
  return replacing(files, path, { start, end }, kept.join(""));
}

export function replacing(files: FileSet, path: string, range: Range, text = ""): Candidate {
  return unedited(files.map((file) => {
    if (file.path !== path) return file;
    const whole = toByteString(file.bytes);
    return {
      path,
      bytes: fromByteString(whole.slice(0, range.start) + text + whole.slice(range.end)),
    };
  }));
}

/** The index of the record at which `holds` turns true, between counts where it is false and true. */
export async function turningRecord(
  low: number,
  high: number,
  holds: (count: number) => Promise<boolean>,
): Promise<number> {
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (await holds(middle)) high = middle;
    else low = middle;
  }
  return low;
}
