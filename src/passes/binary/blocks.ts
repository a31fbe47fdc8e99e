import { splice } from "../../edit/mend_records.ts";
import type { Edit, Proposal } from "../../edit/pass.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { periodOf } from "../../syntax/records/period.ts";
import type { BinaryRecord } from "../../syntax/records/record.ts";
import { across } from "../across.ts";
import { binaryFiles, blockSize, blocksOf, bodySize, mending } from "./binary_files.ts";

/** As a body shrinks its blocks do, down to single bytes. */
const MOST_BLOCKS = 64;
/** A whole number of rows, for rows of 1, 2, 3, 4, 6 or 12 bytes. */
const SHORT_BODY = 12;

/** Shortens bodies that hold no records, by whole rows or by aligned blocks. */
export const cutBlocks: Edit = {
  stage: "coarse",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      for (const record of records.filter(isCuttable)) {
        if (record.list && (record.parent || !record.list.isDoubtful)) continue;
        const period = periodOf(file.source.bytes, record.body);
        if (period && period > 1) yield blocks("rows", file, record, period);
        if (record.list) continue;
        yield blocks("blocks", file, record);
        const tail = { start: record.body.start + SHORT_BODY, end: record.body.end };
        if (record.length && bodySize(record) > 2 * SHORT_BODY) {
          yield mending("tail", file, record, [tail], () => [splice(record, tail)]);
        }
      }
    }
  },
};

/** Does the same across the records of a list and its header, in case they were misread. */
export const cutAcrossRecords: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      for (const record of records.filter((one) => one.list && isCuttable(one))) {
        yield blocks("blocks of a list", file, record);
      }
    }
  },
};

function isCuttable(record: BinaryRecord): boolean {
  return bodySize(record) > 0 &&
    (!!record.length || !record.parent || record.body.start === record.start);
}

function blocks(kind: string, file: ParsedFile, record: BinaryRecord, grain = 1): Proposal {
  const all = blocksOf(record.body, blockSize(bodySize(record), MOST_BLOCKS, grain));
  return mending(
    kind,
    file,
    record,
    all,
    (run) => across(run).map((range) => splice(record, range)),
  );
}
