import { erase } from "../../edit/changes.ts";
import { type Proposal, unit } from "../../edit/pass.ts";
import { encloses, textOf } from "../../edit/places.ts";
import type { SourcePiece, Trigger } from "../../predicate/failure.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import {
  inputsOf,
  isListOfObjects,
  locate,
  rangesWithout,
  type Records,
  relatedTo,
  spanOf,
} from "./inputs.ts";
import { type FileRange, findPieces } from "./pieces.ts";
import { isData, parsed } from "./project_files.ts";

/** A table of up to this many rows, such as one of tax bands, may be searched by more than a key. */
const SMALL_TABLE = 6;

/**
 * Compiles the edit that drops records: those of the trigger's list, and the rows of other tables of
 * data. What the mended program may need for the trigger stays.
 */
export function compileRecordCuts(
  trigger: Trigger,
  pinned: readonly SourcePiece[],
  original: FileSet,
): (files: readonly ParsedFile[]) => Generator<Proposal> {
  let related: ReadonlyMap<string, (record: FileRange) => boolean> | undefined;
  let branches: ReadonlySet<string> | undefined;
  return function* (files) {
    related ??= findRelated(trigger, pinned, original);
    for (const file of files) {
      const isKept = related.get(file.path);
      const records = isKept && reducibleRecords(file, trigger);
      if (!records) continue;
      const needed = pinned.flatMap((piece) =>
        piece.path === file.path && locate(piece, [records])?.index
      );
      const hasHeader = /\.[ct]sv$/i.test(file.path) && !/\b\d/.test(textOf(records[0]));
      const free = [...records.keys()].filter((index) =>
        !needed.includes(index) && !isKept(records[index]) && !(hasHeader && index === 0)
      );
      yield dropping(records, free);
      for (const around of file.path === trigger.path ? listsAround(records) : []) {
        const others = branches ??= findOtherBranches(trigger, pinned, original);
        const isFree = (one: FileRange) => one !== around.holder && others.has(textOf(one));
        yield dropping(around.records, around.records.flatMap((one, at) => isFree(one) ? at : []));
      }
    }
  };
}

/** In a tree of data: each list with a record, the holder, that the trigger's list is inside. */
function listsAround(inner: Records): { records: Records; holder: FileRange }[] {
  const { file } = inner[0];
  if (!isData(file.source)) return [];
  return inputsOf(file.source, file).filter(isListOfObjects).flatMap((records) => {
    const holder = records.find((one) => one !== inner[0] && encloses(one, spanOf(inner)));
    return holder ? { records, holder } : [];
  });
}

/** The texts of the records beside those holders that may go. */
function findOtherBranches(
  trigger: Trigger,
  pinned: readonly SourcePiece[],
  original: FileSet,
): Set<string> {
  const file = parsed(original.find(({ path }) => path === trigger.path)!);
  const inner = reducibleRecords(file, trigger);
  const needed = findPieces(file, pinned.filter(({ path }) => path === file.path));
  return new Set((inner ? listsAround(inner) : []).flatMap(({ records, holder }) => {
    const isRelated = relatedTo(textOf(holder), records);
    return records.filter((one) =>
      !isRelated(one) && !needed.some((range) => encloses(one, { file, ...range }))
    ).map(textOf);
  }));
}

/** `free` are the indexes of the records that may go. */
function dropping(records: Records, free: readonly number[]): Proposal {
  const { file } = records[0];
  return {
    kind: "items",
    key: [],
    label: file.path,
    units: free.map((index) => unit(records[index])),
    change(from, to) {
      const gone = new Set(free.slice(from, to));
      return rangesWithout(records, (index) => gone.has(index)).map((range) =>
        erase({ file, ...range })
      );
    },
  };
}

/** For each file whose records may go, the test for those that must stay. */
function findRelated(
  trigger: Trigger,
  pinned: readonly SourcePiece[],
  original: FileSet,
): Map<string, (record: FileRange) => boolean> {
  const lists = original.filter((file) => file.path === trigger.path || isData(file))
    .map((file) => reducibleRecords(parsed(file), trigger)).filter((records) =>
      records !== undefined
    );
  const text = pinned.map(({ text }) => text).join("\n");
  const direct = lists.map((records) => records.filter(relatedTo(text, records)));
  return new Map(lists.flatMap((records, at) => {
    const { path } = records[0].file;
    if (path === trigger.path) return [[path, relatedTo(text, records)]];
    // An order names a product, whose row names a supplier.
    const others = direct.filter((_, other) => other !== at).flat().map(textOf);
    const isKept = relatedTo([text, ...others].join("\n"), records);
    return records.length > SMALL_TABLE && records.some(isKept) ? [[path, isKept]] : [];
  }));
}

function reducibleRecords(file: ParsedFile, trigger: Trigger): Records | undefined {
  const lists = inputsOf(file.source, file);
  return file.path === trigger.path
    ? locate(trigger, lists)?.records
    : lists.slice(0, 1).find(isTable);
}

/** Settings, unlike the rows of a table, may each be needed only once the fault is mended. */
function isTable(records: Records): boolean {
  return records.length > 0 && (/\.(?:[ct]sv|jsonl|ndjson|log)$/i.test(records[0].file.path) ||
    records.every((record) => /^[[{]/.test(textOf(record))));
}
