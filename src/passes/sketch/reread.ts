import { cutItems, keepOnly } from "../../edit/changes.ts";
import { type Change, type Pass, type Place, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { otherReadings } from "../../syntax/learn/other_readings.ts";
import type { Node } from "../../syntax/tree/node.ts";

/**
 * Falls back on other readings of a file once the first has nothing left to offer. What they see
 * as a statement or an item, and the first reading does not, is deleted or replaced by its body.
 */
export const reread: Pass = {
  name: "reread",
  description: "delete and hoist what another reading of the file sees",
  stage: "fine",
  *propose({ files }) {
    for (const file of files.filter(({ language }) => language.profile.isSketch)) {
      const extentOf = ({ start, end }: Node): string => `${start} ${end}`;
      const seen = new Set(file.nodes.map(extentOf));
      const here = <Own extends Place>(place: Own): Own => ({ ...place, file });
      for (const [reading, other] of otherReadings(file).entries()) {
        for (const item of other.nodes) {
          if (!item.isItem || seen.has(extentOf(item))) continue;
          seen.add(extentOf(item));
          // Single lines have their turn with `token-windows`.
          const isLine = other.tokens.startsLine[item.first] && !/[\r\n]/.test(item.text);
          if (isLine) continue;
          const place = { file, start: item.start, end: item.end };
          const propose = (kind: string, gain: number, change: () => Change[]) =>
            single(`${reading} ${kind}`, 0.05, [place], gain, () => change().map(here));
          yield propose("delete", sizeOf(item), () => cutItems([item]));
          const [body] = item.nearest(({ shape }) => shape === "statements");
          if (body) yield propose("hoist", sizeOf(item) - sizeOf(body), () => keepOnly(item, body));
        }
      }
    }
  },
};
