import type { Position } from "../../model/hints.ts";
import type { SourcePiece, Trigger } from "../../predicate/failure.ts";
import { baseName } from "../../predicate/masking/vocabulary.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { type FileRange, findPieces, pieceOf } from "./pieces.ts";
import { isData, parsed, statementsUpTo } from "./project_files.ts";
import {
  bisectRecords,
  type Experiment,
  keeping,
  listsOf,
  replacing,
  tablesAmong,
} from "./records.ts";

/** Each try is a run of the command before the search starts. */
const MOST = { dataFiles: 6, lists: 3, statements: 24, prerequisites: 4 };

export interface Experiments {
  readonly passes: Experiment;
  /** Whether it fails as the original does. */
  readonly fails: Experiment;
}

interface Found {
  readonly trigger: Trigger;
  /** The earlier records that the failure also needs, and then the trigger. */
  readonly pinned: SourcePiece[];
}

/**
 * Finds the piece of input that sets the failure off: the first record of a data file, or else a
 * statement on the way to the failure, without which the command succeeds.
 */
export async function findTrigger(
  files: FileSet,
  positions: readonly Position[],
  command: readonly string[],
  experiments: Experiments,
): Promise<Found | undefined> {
  const texts = [...command, ...files.map(({ bytes }) => toByteString(bytes))];
  const isNamed = ({ path }: SourceFile) => texts.some((text) => text.includes(baseName(path)));
  const data = files.filter(isData).sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
  for (const file of data.slice(0, MOST.dataFiles)) {
    for (const records of listsOf(file).slice(0, MOST.lists)) {
      const found = await triggerAmong(records, files, experiments);
      if (found) return found;
    }
  }
  // The outermost function is the likeliest to hold the data.
  const routes = positions.toReversed().map((at) => statementsUpTo(at, files));
  const steps = routes.flatMap((route) => route.slice(0, -1)).slice(0, MOST.statements);
  for (const step of steps) {
    if (await experiments.passes(replacing(files, step.file.path, step))) {
      return { trigger: pieceOf(step), pinned: [pieceOf(step)] };
    }
  }
  const lists = steps.flatMap((step) => step.nearest(isListOfValues));
  for (const rows of tablesAmong(lists).slice(0, MOST.lists)) {
    const found = await triggerAmong(rows, files, experiments);
    if (found) return inCode(found, rows);
  }
}

function isListOfValues({ shape, file, enclosure }: Node): boolean {
  return shape === "commas" && /^[[{]$/.test(file.tokens.text(enclosure));
}

/**
 * For a trigger that is a row of a table in the code. A control run can restore the other rows of a
 * data file but not those, so one harmless row is pinned for it to run on.
 */
function inCode({ trigger: { path, text }, pinned }: Found, rows: readonly FileRange[]): Found {
  const all = rows.map(pieceOf);
  const isNeeded = (row: SourcePiece) => pinned.some((piece) => piece.text === row.text);
  const sound = all.find((row) => !isNeeded(row));
  return { trigger: { path, text }, pinned: all.filter((row) => row === sound || isNeeded(row)) };
}

/**
 * The control: a candidate's code on input without the trigger. It must succeed, as the original
 * did.
 */
export function controlOf(files: FileSet, trigger: Trigger, original: FileSet): Candidate {
  const { path, cut } = trigger;
  const own = files.find((file) => file.path === path)!;
  if (!cut) {
    const file = parsed(own);
    const [{ start, end }] = findPieces(file, [trigger]);
    const comma = /^\s*,/.exec(file.text.slice(end))?.[0] ?? "";
    return replacing(files, path, { start, end: end + comma.length });
  }
  const whole = original.find((file) => file.path === path)!;
  return replacing(files.map((file) => file === own ? whole : file), path, cut);
}

/** A candidate whose trigger is a little different, where that made the original succeed. */
export function nearMissOf(files: FileSet, trigger: Trigger): Candidate | undefined {
  if (!trigger.hasNearMiss) return undefined;
  const file = parsed(files.find(({ path }) => path === trigger.path)!);
  return nearMiss(files, { file, ...findPieces(file, [trigger])[0] });
}

async function triggerAmong(
  records: readonly FileRange[],
  files: FileSet,
  { passes, fails }: Experiments,
): Promise<Found | undefined> {
  if (records.length === 0) return undefined;
  const { path } = records[0].file;
  /** The records from `first` up to `last`, with the separators that go with them. */
  const span = (first: number, last: number): Range =>
    last < records.length ? { start: records[first].start, end: records[last].start } : {
      start: records[first - 1]?.end ?? records[0].start,
      end: records[last - 1].end,
    };
  const passesWith = (count: number) => passes(replacing(files, path, span(count, records.length)));

  // A program may refuse a file that is too short, as one without its header.
  let good: number | undefined;
  for (const count of new Set([0, 1, records.length >> 1, records.length - 1])) {
    if (good === undefined && count < records.length && await passesWith(count)) good = count;
  }
  if (good === undefined) return undefined;
  const sound = await bisectRecords(good, records.length, async (n) => !await passesWith(n));
  // Data that ends in the middle of a section may fail in another way.
  const failsWith = (count: number) => fails(keeping(files, records, count));
  const at = await failsWith(sound + 1)
    ? sound
    : Math.min(records.length - 1, await bisectRecords(sound + 1, records.length, failsWith));
  const alone = span(at, at + 1);
  const cut = await passes(replacing(files, path, alone)) ? alone : span(sound, records.length);
  const near = nearMiss(files, records[at]);
  const hasNearMiss = !!near && await passes(near);
  const needed = await withPrerequisites(at, records, files, fails);
  return {
    trigger: { ...pieceOf(records[at]), cut, hasNearMiss },
    pinned: needed.map((index) => pieceOf(records[index])),
  };
}

/**
 * The files with one record's last letter or digit changed: `proxy=` → `proxa=`. Code that fails on
 * the record but not on this still reads its content, and does not fail on just any record.
 */
function nearMiss(files: FileSet, { file, start, end }: FileRange): Candidate | undefined {
  const last = /[A-Za-z\d](?=[^A-Za-z\d]*$)/.exec(file.text.slice(start, end));
  if (!last) return undefined;
  const [first, second] = /\d/.test(last[0]) ? "12" : "ab";
  const at = start + last.index;
  return replacing(
    files,
    file.path,
    { start: at, end: at + 1 },
    last[0] === first ? second : first,
  );
}

/**
 * The indexes of the trigger and the earlier records that it needs, as a duplicate needs the first.
 */
async function withPrerequisites(
  trigger: number,
  records: readonly FileRange[],
  files: FileSet,
  fails: Experiment,
): Promise<number[]> {
  const needed = [trigger];
  const failsWith = (count: number) => fails(keeping(files, records, count, needed));
  while (needed[0] > 0 && needed.length <= MOST.prerequisites && !await failsWith(0)) {
    needed.unshift(await bisectRecords(0, needed[0], failsWith));
  }
  return needed;
}
