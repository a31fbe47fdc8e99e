import type { Position } from "../../model/hints.ts";
import type { Trigger } from "../../predicate/failure.ts";
import { baseName } from "../../predicate/masking/vocabulary.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { type Candidate, unedited } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { findExcerpt } from "./limits.ts";
import { isData, parsed, statementsUpTo } from "./project_files.ts";

/** Each try is a run of the command before the search starts. */
const MOST = { dataFiles: 6, statements: 24 };

type Passes = (candidate: Candidate) => Promise<boolean>;

/**
 * Finds the piece of input that sets the failure off: the first record of a data file, or else a
 * statement on the way to the failure, without which the command succeeds.
 */
export async function findTrigger(
  files: FileSet,
  positions: readonly Position[],
  command: readonly string[],
  passes: Passes,
): Promise<Trigger | undefined> {
  const texts = [...command, ...files.map(({ bytes }) => toByteString(bytes))];
  const isNamed = ({ path }: SourceFile) => texts.some((text) => text.includes(baseName(path)));
  const data = files.filter(isData).sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
  for (const file of data.slice(0, MOST.dataFiles)) {
    const trigger = await triggerIn(file, files, passes);
    if (trigger) return trigger;
  }
  // The outermost function is the likeliest to hold the data.
  const steps = positions.toReversed().flatMap((at) => statementsUpTo(at, files).slice(0, -1));
  for (const { file: { path }, start, end, text } of steps.slice(0, MOST.statements)) {
    if (await passes(without(files, path, { start, end }))) {
      return { path, text: text.replace(/;$/, "") };
    }
  }
}

/** A candidate's code with input that lacks the trigger. It must succeed, as the original's did. */
export function controlOf(files: FileSet, trigger: Trigger, original: FileSet): Candidate {
  const { path, cut } = trigger;
  const own = files.find((file) => file.path === path)!;
  if (!cut) return without(files, path, findExcerpt(toByteString(own.bytes), trigger)!);
  const whole = original.find((file) => file.path === path)!;
  return without(files.map((file) => file === own ? whole : file), path, cut);
}

async function triggerIn(
  file: SourceFile,
  files: FileSet,
  passes: Passes,
): Promise<Trigger | undefined> {
  const { path } = file;
  const records = recordsOf(file);
  if (records.length === 0) return undefined;
  /** The records from `first` up to `last`, with the separators that go with them. */
  const span = (first: number, last: number): Range =>
    last < records.length ? { start: records[first].start, end: records[last].start } : {
      start: records[first - 1]?.end ?? records[0].start,
      end: records[last - 1].end,
    };
  const passesWith = (count: number) => passes(without(files, path, span(count, records.length)));

  // A program may refuse a file that is too short, as one without its header.
  let good: number | undefined;
  for (const count of new Set([0, 1, records.length >> 1, records.length - 1])) {
    if (good === undefined && count < records.length && await passesWith(count)) good = count;
  }
  if (good === undefined) return undefined;
  for (let bad = records.length; bad - good > 1;) {
    const middle: number = (good + bad) >> 1;
    if (await passesWith(middle)) good = middle;
    else bad = middle;
  }
  const alone = span(good, good + 1);
  const cut = await passes(without(files, path, alone)) ? alone : span(good, records.length);
  const { start, end } = records[good];
  return { path, text: toByteString(file.bytes).slice(start, end), cut };
}

/** The items of a file's longest list: its lines, or the elements of an array. */
function recordsOf(source: SourceFile): readonly Range[] {
  const file = parsed(source);
  const lists = file.language.profile.statements === "lines"
    ? [file.nodes[0]?.children ?? []]
    : file.nodes.filter(({ shape }) => shape === "statements" || shape === "commas")
      .map(({ children }) => children);
  return lists.reduce((longest, list) => list.length > longest.length ? list : longest, []);
}

function without(files: FileSet, path: string, { start, end }: Range): Candidate {
  return unedited(files.map((file) => {
    if (file.path !== path) return file;
    const text = toByteString(file.bytes);
    return { path, bytes: fromByteString(text.slice(0, start) + text.slice(end)) };
  }));
}
