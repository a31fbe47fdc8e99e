import { setField, splice } from "../../edit/mend_records.ts";
import type { Edit } from "../../edit/pass.ts";
import { WORDS } from "../../syntax/records/numbers.ts";
import type { Range } from "../../syntax/records/record.ts";
import { binaryFiles, blockSize, blocksOf, bodySize, mending } from "./binary_files.ts";

const MOST_BLOCKS = 128;
/** A byte made zero is taken to be worth this much of a byte removed. */
const WORTH_OF_ZERO = 1 / 4;

/** Makes zero the bytes that cannot go, so that those which matter stand out. */
export const zeroBytes: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, root, records } of binaryFiles(document)) {
      const filled = ({ start, end }: Range): number =>
        file.source.bytes.subarray(start, end).reduce((sum, byte) => sum + Number(byte > 0), 0);
      const size = blockSize(filled(root), MOST_BLOCKS);
      const blocks = records.filter(({ list }) => !list)
        .flatMap((record) => blocksOf(record.body, size).map((block) => ({ ...block, record })))
        .filter(filled).sort((a, b) => a.start - b.start);
      if (!blocks.length) continue;
      yield mending(
        "zeros",
        file,
        root,
        blocks,
        (run) => run.map(({ record, ...at }) => splice(record, at, "\0".repeat(at.end - at.start))),
        (block) => filled(block) * WORTH_OF_ZERO,
      );
    }
  },
};

const LARGEST_HEADER = 32;

/** Sets the words of a short record to 1, where zero would be no valid width or count. */
export const wordsToOne: Edit = {
  stage: "fine",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      for (const record of records.filter((one) => bodySize(one) <= LARGEST_HEADER)) {
        const { body, length } = record;
        if (!length || !WORDS.includes(length.encoding)) continue;
        const words = blocksOf(body, length.encoding.width)
          .flatMap(({ start }) => length.encoding.read(file.source.bytes, start, body.end) ?? [])
          .filter(({ value }) => value > 1 && value < 2 ** 16);
        if (!words.length) continue;
        yield mending(
          "ones",
          file,
          record,
          words,
          (run) => run.map((word) => setField(record, word, 1)),
        );
      }
    }
  },
};
