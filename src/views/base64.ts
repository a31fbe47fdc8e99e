import { decodeBase64, encodeBase64 } from "@std/encoding/base64";
import { fromByteString, toByteString } from "../source/byte_string.ts";
import { isUtf8 } from "../source/utf8.ts";
import { embeddedView, type Part } from "./embedded.ts";

const RUN = /(?<!\\)[\w+/-]{24,}={0,2}/g;
/** A line may be indented, as in YAML, or its break be an escape in a string. */
const NEXT_LINE = /(\r?\n[ \t]*|(?:\\r)?\\n)([\w+/-]+={0,2})(?![^\r\n"'\\<])/y;
/** MIME wraps at 76 characters, and PEM at 64. */
const WRAPPED_WIDTH = { least: 60, most: 128 };
/** A long name or a path is valid base64 too, so what decodes to no text must look random. */
const RANDOM = /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z]).{64}/;

/** A text that is mostly base64, of either alphabet, as what that encodes. */
export const base64 = embeddedView({
  name: "base64",
  description: "what its base64 encodes, and the text around that",
  texture: /[\w+/-]{48}/,
  // A strict decoder wants the padding.
  spoils: (cut, before) => cut.replaceAll("=", "") === before.replaceAll("=", ""),
  *parts(text) {
    const runs = new RegExp(RUN);
    for (let run; (run = runs.exec(text));) {
      const { lines, newline } = linesFrom(text, run);
      const end = runs.lastIndex = run.index + lines.join(newline).length;
      const part = decoded(lines, newline);
      if (part) yield { start: run.index, end, ...part };
    }
  },
});

function linesFrom(text: string, { 0: first, index }: RegExpExecArray) {
  const lines = [first];
  const { length } = first;
  let newline = "";
  NEXT_LINE.lastIndex = index + length;
  const mayWrap = length % 4 === 0 && length >= WRAPPED_WIDTH.least && length <= WRAPPED_WIDTH.most;
  while (mayWrap && lines.at(-1)!.length === length && !lines.at(-1)!.endsWith("=")) {
    const next = NEXT_LINE.exec(text);
    if (!next || next[2].length > length || next[1] !== (newline ||= next[1])) break;
    lines.push(next[2]);
  }
  return { lines, newline };
}

function decoded(lines: string[], newline: string): Pick<Part, "content" | "wrap"> | undefined {
  const digits = lines.join("");
  const isUnpadded = digits.length % 4 !== 0;
  const isForUrls = /[-_]/.test(digits) || isUnpadded && !/[+/]/.test(digits);
  const dropsPadding = isUnpadded || isForUrls && !digits.endsWith("=");
  const wrap = (content: string): string => {
    let text = encodeBase64(fromByteString(content));
    if (isForUrls) text = text.replaceAll("+", "-").replaceAll("/", "_");
    if (dropsPadding) text = text.replaceAll("=", "");
    return newline
      ? text.replace(new RegExp(`.{${lines[0].length}}(?!$)`, "g"), `$&${newline}`)
      : text;
  };
  const bare = digits.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");
  if (bare.length % 4 === 1) return undefined;
  const bytes = decodeBase64(bare.padEnd(4 * Math.ceil(bare.length / 4), "="));
  const content = toByteString(bytes);
  const isText = isUtf8(bytes) && !/[^\t-\r -\xff]/.test(content);
  const isHex = /^(?:0x)?[\da-f]+$/i.test(digits);
  const isSound = (isText || RANDOM.test(digits)) && !isHex &&
    wrap(content) === lines.join(newline);
  return isSound ? { content, wrap } : undefined;
}
