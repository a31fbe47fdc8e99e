import type { Failure } from "../failure.ts";
import { escapeRegex } from "../masking/mask.ts";
import { type File, readText } from "../masking/vocabulary.ts";
import type { Passage } from "./kept_passages.ts";

const VALUE =
  /‘([^’\n]{1,80})’|`([^`'\n]{1,80})[`']|(?<!\w)'([^'\n]{1,80})'(?!\w)|"([^"\n]{1,80})"|(?<![\w.]|\w:|line )(-?\d+(?:\.\d+)?)(?!\w|\.\d)/g;
const MOST = { values: 48, bytes: 1 << 20 };
/** Numbers that are likely to be a time, an address or a process. */
const CHANCE = /^-?\d{4,}|\./;

/**
 * The numbers and quoted texts of the messages. A value that may differ from run to run must be
 * one that the failure pins or the files hold.
 */
export function valuesIn(
  passages: readonly Passage[],
  { signature, rules }: Failure,
  files: readonly File[],
): string[] {
  const pinned = [...signature?.shown ?? [], ...rules.text?.map(({ text }) => text) ?? []].join(
    "\n",
  );
  let source: string | undefined;
  const isSteady = (value: string) => {
    const whole = new RegExp(`(?<!\\w)${escapeRegex(value)}(?!\\w)`);
    return whole.test(pinned) || whole.test(source ??= readText(files, MOST.bytes));
  };
  const values = passages.flatMap(({ finding }) => finding?.clues ?? [])
    .filter(({ role }) => role !== "code")
    .flatMap(({ text }) => [...text.matchAll(VALUE)]).slice(0, MOST.values)
    .flatMap(({ 0: printed, 5: number, index, input }) => {
      if (number === undefined) return isSteady(printed.slice(1, -1)) ? printed.slice(1, -1) : [];
      if (/^ ?(?:[mµn]?s|(?:milli)?seconds)\b/.test(input.slice(index + number.length))) return [];
      return !CHANCE.test(number) || isSteady(number) ? number : [];
    });
  return [...new Set(values)];
}
