import type { Position } from "../../model/hints.ts";
import type { SourcePiece, Trigger } from "../../predicate/failure.ts";
import { baseName } from "../../predicate/masking/vocabulary.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { findPieces, pieceOf, type Stretch } from "./pieces.ts";
import { isData, parsed, statementsUpTo } from "./project_files.ts";
import { type Experiment, keeping, recordsOf, replacing, turningRecord } from "./records.ts";

/** Each try is a run of the command before the search starts. */
const MOST = { dataFiles: 6, statements: 24, companions: 4 };

export interface Experiments {
  readonly passes: Experiment;
  /** Whether it fails as the original does. */
  readonly fails: Experiment;
}

interface Found {
  readonly trigger: Trigger;
  /** The trigger, after the earlier records without which it does no harm. */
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
    const found = await triggerIn(file, files, experiments);
    if (found) return found;
  }
  // The outermost function is the likeliest to hold the data.
  const steps = positions.toReversed().flatMap((at) => statementsUpTo(at, files).slice(0, -1));
  for (const step of steps.slice(0, MOST.statements)) {
    if (await experiments.passes(replacing(files, step.file.path, step))) {
      return { trigger: pieceOf(step), pinned: [pieceOf(step)] };
    }
  }
}

/** A candidate's code with input that lacks the trigger. It must succeed, as the original's did. */
export function controlOf(files: FileSet, trigger: Trigger, original: FileSet): Candidate {
  const { path, cut } = trigger;
  const own = files.find((file) => file.path === path)!;
  if (!cut) return replacing(files, path, findPieces(parsed(own), [trigger])[0]);
  const whole = original.find((file) => file.path === path)!;
  return replacing(files.map((file) => file === own ? whole : file), path, cut);
}

async function triggerIn(
  file: SourceFile,
  files: FileSet,
  { passes, fails }: Experiments,
): Promise<Found | undefined> {
  const { path } = file;
  const records = recordsOf(file);
  if (records.length === 0) return undefined;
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
  const at = await turningRecord(good, records.length, async (count) => !await passesWith(count));
  const alone = span(at, at + 1);
  const cut = await passes(replacing(files, path, alone)) ? alone : span(at, records.length);
  const needed = await withCompanions(at, records, files, fails);
  return {
    trigger: { ...pieceOf(records[at]), cut },
    pinned: needed.map((index) => pieceOf(records[index])),
  };
}

/** A record may be at fault only beside earlier ones, as a duplicate or the end of a cycle is. */
async function withCompanions(
  trigger: number,
  records: readonly Stretch[],
  files: FileSet,
  fails: Experiment,
): Promise<number[]> {
  const needed = [trigger];
  const failsWith = (count: number) => fails(keeping(files, records, count, needed));
  while (needed[0] > 0 && needed.length <= MOST.companions && !await failsWith(0)) {
    needed.unshift(await turningRecord(0, needed[0], failsWith));
  }
  return needed;
}
