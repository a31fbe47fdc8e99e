import { fromByteString, toByteString } from "../source/byte_string.ts";
import { decodeStrict, encode } from "../source/utf8.ts";
import { embeddedView } from "./embedded.ts";

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/g;
/** A shorter one is reduced as well in its string. */
const LEAST_BYTES = 64;

/** A text that is mostly JSON inside a string, `"{\"a\": 1}"`, as that JSON. */
export const jsonString = embeddedView({
  name: "json-string",
  description: "the JSON inside its strings, and the text around that",
  texture: /\\"/,
  *parts(text) {
    if (!/"[[{]/.test(text)) return;
    for (const { 0: literal, index } of text.matchAll(STRING)) {
      const content = literal.length >= LEAST_BYTES && /^"[[{]/.test(literal) && jsonIn(literal);
      if (!content) continue;
      yield {
        start: index + 1,
        end: index + literal.length - 1,
        extension: ".json",
        content,
        wrap,
      };
    }
  },
});

function jsonIn(literal: string): string | undefined {
  try {
    const json = JSON.parse(decodeStrict(fromByteString(literal))!);
    JSON.parse(json);
    return toByteString(encode(json));
  } catch {
    return undefined;
  }
}

/** Only ASCII is escaped, so a byte string can stand for the text. */
function wrap(content: string): string {
  return JSON.stringify(content).slice(1, -1);
}
