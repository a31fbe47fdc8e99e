import { toByteString } from "../../source/byte_string.ts";

/** How much is read of a result, and of what it is looked for in. */
const MOST_BYTES = { part: 2000, whole: 2 ** 20 };
const GRAM = 3;
/** Two short results may differ in one byte that makes all the difference. Long ones never agree. */
const ALIKE = { short: 0.9, long: 0.6, longFrom: 24 };

function squeezed(bytes: Uint8Array, most: number): string {
  return toByteString(bytes.subarray(0, most)).replace(/[ \t\r\n]+/g, "");
}

function gramsOf(bytes: Uint8Array): string[] {
  const text = squeezed(bytes, MOST_BYTES.part);
  const count = Math.max(1, text.length - GRAM + 1);
  return [...new Set(Array.from({ length: count }, (_, at) => text.slice(at, at + GRAM)))];
}

/** The share of a result's runs of three bytes that another input has too, spacing aside. */
export function containment(result: Uint8Array, input: Uint8Array): number {
  const [grams, text] = [gramsOf(result), squeezed(input, MOST_BYTES.whole)];
  return grams.filter((gram) => text.includes(gram)).length / grams.length;
}

/** Whether two results are the same but for what surrounds the smaller, or for details. */
export function areAlike(one: Uint8Array, other: Uint8Array): boolean {
  const [small, large] = [one, other].sort((a, b) => a.length - b.length);
  if (small.length === 0) return large.length === 0;
  const least = gramsOf(small).length < ALIKE.longFrom ? ALIKE.short : ALIKE.long;
  return containment(small, large) >= least;
}
