import { keepOnly } from "../../edit/changes.ts";
import { type Pass, single } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import { interpolations } from "../../syntax/scan/strings.ts";

/** Takes an expression out of its string, where other edits can see it: `"a ${f(b)}"` → `f(b)`. */
export const unquote: Pass = {
  name: "unquote",
  description: "replace a string with an expression that it interpolates",
  discards: true,
  *propose(document) {
    for (const node of document.nodes) {
      const { file, first, shape } = node;
      if (shape !== "token" || file.tokens.kinds[first] !== Kind.string) continue;
      for (const { start, end } of interpolations(file, first)) {
        const inner = { file, start, end };
        // A bare name has nothing to show.
        if (/^\W?\w*$/.test(file.text.slice(start, end))) continue;
        const gain = sizeOf(node) - sizeOf(inner);
        yield single("", 0.35, [node, inner], gain, () => keepOnly(node, inner));
      }
    }
  },
};
