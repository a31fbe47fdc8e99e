import { Kind } from "../../syntax/scan/scanner.ts";
import { replace, tokenSpan } from "../../edit/changes.ts";
import { batch, type Pass, type Place, single, unit } from "../../edit/pass.ts";

/** Makes numbers small, each alone or all that are equal together: `0x2AUL` → `1`, `4096` → `40`. */
export const shrinkNumbers: Pass = {
  name: "shrink-numbers",
  description: "replace numbers with 1, 2 or fewer digits",
  *propose({ files, floor }) {
    const textOf = ({ file, start, end }: Place): string => file.text.slice(start, end);
    const numbers = files.flatMap((file) =>
      file.tokens.kinds.flatMap((kind, token) =>
        kind === Kind.number && file.tokens.texts[token].length > 1
          ? [tokenSpan(file, token, token + 1)]
          : []
      )
    );
    const gainOf = (number: Place) => unit(number, number.end - number.start - 1);
    yield batch("all", 0.4, [], numbers, gainOf, (number) => replace(number, "1"));
    if (floor) return;
    for (const [text, equal] of Map.groupBy(numbers, textOf)) {
      const shorter = /^\d+$/.test(text) ? "9".repeat(text.length - 1) : text.slice(0, -1);
      const choices = new Set(["1", "2", text.slice(0, text.length >> 1), shorter]);
      for (const [rank, least] of [...choices].entries()) {
        const gain = equal.length * (text.length - least.length);
        yield single(
          `${rank}`,
          0.15,
          [equal[0]],
          gain,
          () => equal.map((number) => replace(number, least)),
        );
      }
    }
  },
};
