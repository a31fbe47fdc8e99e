import { encloses } from "../../edit/places.ts";
import type { SourcePiece, Trigger } from "../../predicate/failure.ts";
import { baseName } from "../../predicate/masking/vocabulary.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { Candidate } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { isWithin } from "../views/layers.ts";
import {
  inputsOf,
  isListOfObjects,
  keepingOnly,
  largestFirst,
  locate,
  type Records,
  spanOf,
} from "./inputs.ts";
import { pieceOf } from "./pieces.ts";
import { isData, isProse } from "./project_files.ts";
import { bisectRecords, type Experiment } from "./records.ts";

/** Each list costs up to four runs of the command before the search starts. */
const MOST = { dataFiles: 6, listsOfFile: 3, listsInCode: 5, prerequisites: 4, history: 32 };
/** A trigger of more bytes than this is searched for a smaller one. */
const LARGEST_RECORD = 120;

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
 * Finds the trigger: the first record of the input without which the command succeeds. It looks in
 * the data files, and then in `inCode`, the lists of the code that the failure may depend on.
 */
export async function findTrigger(
  files: FileSet,
  inCode: readonly Records[],
  command: readonly string[],
  experiments: Experiments,
  packed: FileSet = [],
): Promise<Found | undefined> {
  const texts = [...command, ...[...files, ...packed].map(({ bytes }) => toByteString(bytes))];
  const isNamed = ({ path }: SourceFile) => texts.some((text) => text.includes(baseName(path)));
  const holdsCode = (file: SourceFile) => packed.some(({ path }) => isWithin(path, file.path));
  const data = files.filter((file) => isData(file) && !holdsCode(file))
    .filter((file) => !isProse(file) || isNamed(file))
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || b.bytes.length - a.bytes.length);
  const lists = [
    ...data.slice(0, MOST.dataFiles).flatMap((file) => inputsOf(file).slice(0, MOST.listsOfFile)),
    ...inCode.slice(0, MOST.listsInCode),
  ];
  for (const records of lists) {
    const found = records.length > 0 && await triggerAmong(records, files, experiments);
    if (found) return await narrowed(found, files, experiments);
  }
}

/** In a tree of data, the trigger may be a whole branch. Then a record inside it takes its place. */
async function narrowed(found: Found, files: FileSet, experiments: Experiments): Promise<Found> {
  const { trigger, pinned } = found;
  const file = files.find(({ path }) => path === trigger.path)!;
  if (trigger.text.length <= LARGEST_RECORD || !isData(file)) return found;
  const lists = inputsOf(file);
  const { records, index } = locate(trigger, lists)!;
  const [inner] = lists.filter((list) =>
    list !== records && isListOfObjects(list) && encloses(records[index], spanOf(list))
  ).sort(largestFirst);
  const deeper = inner && await triggerAmong(inner, files, experiments);
  if (!deeper) return found;
  const all = [...pinned.slice(0, -1), ...deeper.pinned];
  return await narrowed({ trigger: deeper.trigger, pinned: all }, files, experiments);
}

/**
 * The control: a candidate without the trigger, which must succeed as the original did. That shows
 * that the trigger is still what it fails on. There is none if the trigger has gone.
 */
export function controlOf(files: FileSet, trigger: Trigger): Candidate | undefined {
  const file = files.find(({ path }) => path === trigger.path);
  const found = file &&
    locate({ ...trigger, text: trigger.cutFrom ?? trigger.text }, inputsOf(file));
  if (!found) return undefined;
  const { records, index } = found;
  return keepingOnly(files, records, (at) => at < index || at > index && !trigger.cutFrom);
}

async function triggerAmong(
  records: Records,
  files: FileSet,
  { passes, fails }: Experiments,
): Promise<Found | undefined> {
  const prefix = (count: number, later: readonly number[] = []) =>
    keepingOnly(files, records, (at) => at < count || later.includes(at));
  // A program may refuse a list that is too short, as one without its header.
  let good: number | undefined;
  for (const count of new Set([0, 1, records.length >> 1, records.length - 1])) {
    if (count >= records.length) continue;
    const candidate = prefix(count);
    if (await passes(candidate)) good = count;
    if (good !== undefined) break;
  }
  if (good === undefined) return undefined;
  const sound = await bisectRecords(good, records.length, async (n) => !await passes(prefix(n)));
  // Data that ends in the middle of a section may fail in another way.
  const index = await fails(prefix(sound + 1)) ? sound : Math.min(
    records.length - 1,
    await bisectRecords(sound + 1, records.length, (count) => fails(prefix(count))),
  );
  const piece = pieceOf(records[index]);
  for (const trigger of [piece, { ...piece, cutFrom: pieceOf(records[sound]).text }]) {
    const control = controlOf(files, trigger);
    if (!control || !await passes(control)) continue;
    // The earlier records that it needs, as a duplicate needs the first.
    const needed = trigger === piece || sound === index ? [index] : [sound, index];
    const failsWith = (count: number) => fails(prefix(count, needed));
    while (needed[0] > 0 && needed.length <= MOST.prerequisites && !await failsWith(0)) {
      needed.unshift(await bisectRecords(0, needed[0], failsWith));
    }
    // It may fail alone for another reason, as an `add` does on an empty stack. If it succeeds after
    // some of the records before it, then their sequence is the cause, and stays.
    for (let back = 1; needed.length === 1 && back < index && back <= MOST.prerequisites; back++) {
      if (!await passes(prefix(index - back, needed))) continue;
      needed.unshift(...[...Array(index).keys()].slice(-MOST.history));
    }
    return { trigger, pinned: needed.map((at) => pieceOf(records[at])) };
  }
}
