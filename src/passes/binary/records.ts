import { setField, type Splice, splice } from "../../edit/mend_records.ts";
import type { Edit, Proposal } from "../../edit/pass.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { countedItems } from "../../syntax/records/counted_items.ts";
import type { BinaryRecord, RecordList } from "../../syntax/records/record.ts";
import { across } from "../across.ts";
import { binaryFiles, bodySize, mending } from "./binary_files.ts";

/** Deletes records from a list, and mends its count and the lengths and checksums around it. */
export const deleteRecords: Edit = {
  stage: "coarse",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      const counted = records.flatMap((record) => {
        const list = record.length && countedItems(file.source.bytes, record);
        return list ? [{ record, list }] : [];
      });
      for (const record of records) {
        const { list, parent } = record;
        if (!list) continue;
        // Two lists side by side with the same count most likely describe the same things.
        const twin = counted.find((other) =>
          other.record !== record && other.record.parent === parent &&
          other.list.records.length === list.count?.value
        );
        if (twin) yield deletion("twin records", file, [{ record, list }, twin]);
        yield deletion("records", file, [{ record, list }]);
      }
      for (const items of counted) {
        if (items.record.list?.count) continue;
        yield deletion("counted items", file, [items]);
      }
    }
  },
};

interface Holder {
  readonly record: BinaryRecord;
  readonly list: RecordList;
}

/** Deletes the same positions from each list. */
function deletion(
  kind: string,
  file: ParsedFile,
  holders: readonly [Holder, ...Holder[]],
): Proposal {
  const [{ record, list }] = holders;
  const cut = (from: number, count: number) => ({ record, list }: Holder): Splice[] => [
    ...across(list.records.slice(from, from + count)).map((range) => splice(record, range)),
    ...list.count ? [setField(record, list.count, list.count.value - count)] : [],
  ];
  const splices = ({ length }: readonly unknown[], from: number) =>
    holders.flatMap(cut(from, length));
  return { ...mending(kind, file, record, list.records, splices), keepsOne: !record.parent };
}

/** Empties records that must stay. Where all end with the same byte, that stays, after zeros. */
export const hollowRecords: Edit = {
  stage: "coarse",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      for (const record of records) {
        const sized = record.list?.records.filter((one) => one.length && bodySize(one)) ?? [];
        const endings = new Set(sized.map(({ body }) => file.text[body.end - 1]));
        const stub = endings.size === 1 && sized.length > 1 ? `\0\0${[...endings][0]}` : "";
        const full = sized.filter((one) => bodySize(one) > stub.length);
        if (!full.length) continue;
        yield mending(
          stub ? "stubs" : "empty records",
          file,
          record,
          full,
          (run) => run.map((one) => splice(one, one.body, stub)),
          (one) => bodySize(one) - stub.length,
        );
      }
    }
  },
};

/** Puts the largest record inside a record in its place, for formats that nest like a tree. */
export const hoistRecords: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      for (const outer of records) {
        const { parent, list } = outer;
        if (!parent || !list) continue;
        const inner = list.records.reduce((a, b) => bodySize(b) > bodySize(a) ? b : a);
        const around = [
          splice(parent, { start: outer.start, end: inner.start }),
          splice(parent, { start: inner.end, end: outer.end }),
        ];
        const gain = outer.end - outer.start - (inner.end - inner.start);
        yield mending("inner record", file, outer, [outer], () => around, () => gain);
      }
    }
  },
};
