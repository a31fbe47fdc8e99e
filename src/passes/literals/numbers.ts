import { replace, tokenSpan } from "../../edit/changes.ts";
import { batch, type Edit, unit } from "../../edit/pass.ts";
import { type Place, sizeOf, textOf, tokensOfKind } from "../../edit/places.ts";
import { together } from "../../edit/proposals.ts";
import { Kind } from "../../syntax/scan/scanner.ts";

/** Makes numbers small, each alone or all that are equal together: `0x2AUL` → `1`, `4096` → `40`. */
export const shrinkNumbers: Edit = {
  invents: true,
  *propose({ files, floor }) {
    const all = tokensOfKind(files, Kind.number)
      .map(({ file, token }) => tokenSpan(file, token, token + 1));
    const numbers = all.filter((number) => sizeOf(number) > 1);
    const unitOf = (number: Place) => unit(number, sizeOf(number) - 1);
    yield batch("numbers", [], numbers, unitOf, (number) => replace(number, "1"));
    if (floor) return;
    const taken = new Set(all.map(textOf));
    const unused = [..."123456789"].find((digit) => !taken.has(digit));
    for (const [text, equal] of Map.groupBy(numbers, textOf)) {
      // A number that recurs may be a name, which needs only to differ from the others.
      const fresh = equal.length > 1 && unused ? [unused] : [];
      for (const [rank, least] of [...new Set([...smallerThan(text), ...fresh])].entries()) {
        const changes = equal.map((number) => replace(number, least));
        yield together({ kind: "number", rank }, equal.slice(0, 1), changes);
      }
    }
  },
};

/** A unit that is not ASCII, as in `25°C`, stays whole or goes whole. */
function smallerThan(number: string): string[] {
  const [, digits = "", suffix = ""] = /^([^\x80-\xff]*)([^]*)/.exec(number) ?? [];
  const shorter = /^\d+$/.test(digits) ? "9".repeat(digits.length - 1) : digits.slice(0, -1);
  const choices = ["1", "2", digits.slice(0, digits.length >> 1), shorter].filter(Boolean);
  const whole = suffix ? ["1", digits] : [];
  return [...new Set([...whole, ...choices.map((choice) => choice + suffix)])];
}
