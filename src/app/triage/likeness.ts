import { looksBinary } from "../../report/safe_text.ts";
import { toByteString } from "../../source/byte_string.ts";
import { isUtf8 } from "../../source/utf8.ts";

/** How much is read of a result, and of what it is looked for in. */
const MOST_BYTES = { part: 2000, whole: 2 ** 20 };
const GRAM = 3;
/** A text with so many trigrams counts as a program, and is like another that has this share of them. */
const PROGRAM = { grams: 24, share: 0.6 };

function squeezed(bytes: Uint8Array, most: number): string {
  return toByteString(bytes.subarray(0, most)).replace(/[ \t\r\n]+/g, "");
}

function gramsOf(bytes: Uint8Array): string[] {
  const text = squeezed(bytes, MOST_BYTES.part);
  const count = Math.max(1, text.length - GRAM + 1);
  return [...new Set(Array.from({ length: count }, (_, at) => text.slice(at, at + GRAM)))];
}

/** The share of a result's trigrams (runs of three bytes) that another input has too, spacing aside. */
export function containment(result: Uint8Array, input: Uint8Array): number {
  const [grams, text] = [gramsOf(result), squeezed(input, MOST_BYTES.whole)];
  return grams.filter((gram) => text.includes(gram)).length / grams.length;
}

/** Whether the larger of two results is the smaller with something around it. */
export function areNested(one: Uint8Array, other: Uint8Array): boolean {
  const [small, large] = bySize(one, other);
  return small.length === 0 ? large.length === 0 : containment(small, large) === 1;
}

/**
 * As `areNested`, but programs may differ in details, since two reductions of one bug seldom end alike.
 * In short or binary results, one byte may make all the difference.
 */
export function areAlike(one: Uint8Array, other: Uint8Array): boolean {
  const [small, large] = bySize(one, other);
  const isProgram = !looksBinary(small) && isUtf8(small) && gramsOf(small).length >= PROGRAM.grams;
  return isProgram ? containment(small, large) >= PROGRAM.share : areNested(one, other);
}

function bySize(...both: Uint8Array[]): Uint8Array[] {
  return both.sort((a, b) => a.length - b.length);
}
