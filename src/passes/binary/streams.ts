import { deflateSync, inflateSync } from "node:zlib";
import { concat } from "@std/bytes/concat";
import { splice } from "../../edit/mend_records.ts";
import type { Edit } from "../../edit/pass.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { BinaryRecord } from "../../syntax/records/record.ts";
import { across } from "../across.ts";
import { binaryFiles, bodySize, mending } from "./binary_files.ts";

const LARGEST_CONTENT = 32 << 20;
const MOST_STREAMS = 4;
/** Sizes of content that are tried after its own, for a reader that needs only the start. */
const SHORTER = [4, 16, 256, 4096];

/**
 * Replaces a zlib stream in the bodies of records with one of zeros. No cut leaves such a stream
 * valid, but as many zeros take almost no room.
 */
export const blankStreams: Edit = {
  stage: "coarse",
  *propose(document) {
    for (const { file, records } of binaryFiles(document)) {
      const { bytes } = file.source;
      const starts = records.filter((record) => record.length && startsStream(bytes, record));
      for (const first of starts.slice(0, MOST_STREAMS)) {
        const { parent } = first;
        if (!parent?.list) continue;
        const stream = streamAt(bytes, first, parent.list.records);
        if (!stream) continue;
        const { holders, size } = stream;
        const stored = holders.reduce((sum, holder) => sum + bodySize(holder), 0);
        const blanked = (zeros: number) => () => [
          splice(first, first.body, toByteString(deflateSync(new Uint8Array(zeros), { level: 9 }))),
          ...holders.slice(1).map((holder) => splice(parent, holder)),
        ];
        for (const [rank, zeros] of [size, ...SHORTER.filter((less) => less < size)].entries()) {
          const what = { kind: "stream", rank };
          yield mending(what, file, first, across(holders), blanked(zeros), () => stored);
        }
      }
    }
  },
};

function startsStream(bytes: Uint8Array, { body: { start, end } }: BinaryRecord): boolean {
  const [method = 0, flags = 0] = bytes.subarray(start, start + 2);
  return end - start > 8 && (method & 0x8f) === 8 && (method * 256 + flags) % 31 === 0;
}

/** A stream may go on in the records after it that have the same tag. */
function streamAt(bytes: Uint8Array, first: BinaryRecord, siblings: readonly BinaryRecord[]) {
  const tagOf = ({ start, length, body }: BinaryRecord): string =>
    `${bytes.subarray(start, length?.start ?? start)} ${
      bytes.subarray(length?.end ?? start, body.start)
    }`;
  const later = siblings.slice(siblings.indexOf(first));
  const end = later.findIndex((record) => tagOf(record) !== tagOf(first));
  for (const holders of [[first], end < 0 ? later : later.slice(0, end)]) {
    const stream = concat(holders.map(({ body }) => bytes.subarray(body.start, body.end)));
    try {
      return { holders, size: inflateSync(stream, { maxOutputLength: LARGEST_CONTENT }).length };
    } catch {
      // It goes on, or is no stream.
    }
  }
}
