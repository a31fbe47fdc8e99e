import { cutItems, erase, tokenSpan } from "../../edit/changes.ts";
import { type Edit, type Proposal, unit } from "../../edit/pass.ts";
import { characterCuts } from "../../edit/pieces.ts";
import { type Place, tokensOfKind } from "../../edit/places.ts";
import { stretches } from "../../edit/proposals.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Node } from "../../syntax/tree/node.ts";
import { type Count, FEWEST_COUNTED, lowered } from "./count.ts";

/** A count stands at most so many tokens before its list, and so many before its string. */
const REACH = { list: 12, string: 3 };
const MOST_PIECES = 256;

/**
 * Shortens a list or a string, and lowers the number before it that gives its length:
 * `[u8; 3] = [a, b, c]` → `[u8; 1] = [a]`.
 */
export const countedItems: Edit = {
  discards: true,
  makesUpForLoss: true,
  *propose(document) {
    for (const list of document.nodes) {
      const { file, shape, first, children } = list;
      if (shape !== "commas" || list.parent?.shape !== "group") continue;
      const count = countBefore(file, first, REACH.list, children.length);
      if (!count) continue;
      yield {
        kind: "counted items",
        key: [count],
        units: children.map((item: Node) => unit(item, document.weight(item))),
        change: (from, to) => [...cutItems(children.slice(from, to)), ...lowered(count, to - from)],
      };
    }
    if (document.floor) return;
    for (const { file, token } of tokensOfKind(document.files, Kind.string)) {
      const { start, end } = tokenSpan(file, token, token + 1);
      const count = countBefore(file, token, REACH.string, end - start - 2);
      if (count) yield characters(count, { file, start: start + 1, end: end - 1 });
    }
  },
};

function characters(count: Count, text: Place): Proposal {
  const { file } = text;
  return stretches(
    "counted characters",
    [count],
    characterCuts(text, MOST_PIECES),
    (start, end) => unit({ file, start, end }),
    (start, end) => [erase({ file, start, end }), ...lowered(count, end - start)],
  );
}

function countBefore(
  file: ParsedFile,
  token: number,
  reach: number,
  value: number,
): Count | undefined {
  if (value < FEWEST_COUNTED) return undefined;
  for (let at = token - 1; at >= Math.max(0, token - reach); at--) {
    if (file.tokens.text(at) === `${value}`) return { ...tokenSpan(file, at, at + 1), value };
  }
}
