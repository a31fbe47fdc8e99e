import { cutItems, keepOnly } from "../../edit/changes.ts";
import { type Change, type Edit, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { bodiesIn } from "../../edit/roles.ts";
import { otherReadings } from "../../syntax/learn/other_readings.ts";
import { splitsPair } from "./windows.ts";

/**
 * Falls back on other readings of a file, in case its quotes or blocks were misread. What they see
 * as a statement or an item, and the first reading does not, is deleted or replaced by its body.
 */
export const reread: Edit = {
  stage: "fine",
  *propose({ files }) {
    for (const file of files.filter(({ isBinary }) => !isBinary)) {
      const starts = new Set(file.nodes.map(({ start }) => start));
      const ends = new Set(file.nodes.filter(({ isItem }) => isItem).map(({ end }) => end));
      for (const [rank, other] of otherReadings(file).entries()) {
        for (const item of other.nodes) {
          const { start, end, text } = item;
          const run = { file, first: file.tokenAt(start), last: file.tokenAt(end - 1) + 1 };
          const isSeen = starts.has(start) && ends.has(end);
          // Single lines and tokens have their own edit.
          const isSmall = item.last - item.first < 2 ||
            (other.tokens.startsLine[item.first] && !/[\r\n]/.test(text));
          if (!item.isItem || isSeen || isSmall || splitsPair(run)) continue;
          const propose = (kind: string, gain: number, change: () => Change[]) =>
            single(
              { kind, rank },
              [{ file, start, end }],
              gain,
              () => change().map((each) => ({ ...each, file })),
            );
          yield propose("reread item", sizeOf(item), () => cutItems([item]));
          for (const body of bodiesIn(item).slice(0, 1)) {
            yield propose("reread body", sizeOf(item) - sizeOf(body), () => keepOnly(item, body));
          }
        }
      }
    }
  },
};
