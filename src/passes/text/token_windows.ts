import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { cutTokens, tokenSpan } from "../../edit/changes.ts";
import { type Pass, type Proposal, single } from "../../edit/pass.ts";

/** Deletes a token or two, or a line, wherever the tree has misjudged the text. */
export const tokenWindows: Pass = {
  name: "token-windows",
  description: "delete one or two tokens, or a line",
  stage: "fine",
  *propose({ files }) {
    for (const file of files) {
      const { count, startsLine } = file.tokens;
      for (let first = 0, lineStart = 0; first < count; first++) {
        yield* window(file, "1", first, first + 1, true);
        yield* window(file, "2", first, first + 2, true);
        if (first + 1 < count && !startsLine[first + 1]) continue;
        yield* window(file, "line", lineStart, first + 1, true);
        lineStart = first + 1;
      }
    }
  },
};

const WIDEST = 8;

/** Deletes any short run of tokens, even one that unbalances the brackets. */
export const wideWindows: Pass = {
  name: "wide-windows",
  description: "delete any run of up to eight tokens",
  stage: "max",
  *propose({ files }) {
    for (const file of files) {
      for (let first = 0; first < file.tokens.count; first++) {
        for (let width = 1; width <= WIDEST; width++) {
          yield* window(file, `${width}`, first, first + width, false);
        }
      }
    }
  },
};

function* window(
  file: ParsedFile,
  kind: string,
  first: number,
  last: number,
  keepsBalance: boolean,
): Generator<Proposal> {
  const { count, partners, balanced } = file.tokens;
  if (last > count) return;
  const splitsPair = partners.subarray(first, last).some((other) =>
    other >= 0 && (other < first || other >= last)
  );
  if (splitsPair && keepsBalance && balanced) return;
  const place = tokenSpan(file, first, last);
  yield single(
    kind,
    splitsPair ? 0.01 : 0.04,
    [place],
    place.end - place.start,
    () => [cutTokens(file, first, last)],
  );
}
