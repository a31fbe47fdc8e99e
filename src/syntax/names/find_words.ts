import { toByteString } from "../../source/byte_string.ts";
import type { Language } from "../language.ts";

const FILTER_BITS = 18;

/**
 * Which of these words stand anywhere in the texts, comments and strings included. Only a word
 * whose hash is wanted is made into a string, so that megabytes take milliseconds.
 */
export function findWords(
  words: readonly string[],
  texts: readonly Uint8Array[],
  language: Language,
): Set<string> {
  const missing = new Set(words);
  const found = new Set<string>();
  const wanted = new Uint16Array(2 ** FILTER_BITS);
  for (const word of missing) {
    let hash = 0;
    for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
    wanted[slot(hash)]++;
  }
  for (const bytes of missing.size ? texts : []) {
    for (let at = 0, start = 0, hash = 0; at <= bytes.length; at++) {
      if (at < bytes.length && language.isWordByte(bytes[at])) {
        hash = mix(hash, bytes[at]);
        continue;
      }
      if (start < at && wanted[slot(hash)]) {
        const word = toByteString(bytes.subarray(start, at));
        if (missing.delete(word) && found.add(word)) wanted[slot(hash)]--;
      }
      start = at + 1;
      hash = 0;
    }
  }
  return found;
}

function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x9e3779b1);
}

function slot(hash: number): number {
  return hash >>> (32 - FILTER_BITS);
}
