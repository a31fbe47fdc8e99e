import { Buffer } from "node:buffer";

/** The editor embeds each library file as a base64 constant, and has a table of their paths. */
export function* embeddedFiles(editor) {
  const starts = new Map();
  for (const match of editor.matchAll(/, ([\w$]+) = \w\("/g)) {
    starts.set(match[1], match.index + match[0].length);
  }
  for (const [, path, constant] of editor.matchAll(/^\w\["\/lib\/core\/(.+?)"\] = ([\w$]+);/gm)) {
    const start = starts.get(constant);
    yield [path, Buffer.from(editor.slice(start, editor.indexOf('"', start)), "base64")];
  }
}
