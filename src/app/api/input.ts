import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";
import { assertSafePath } from "../../source/portable_path.ts";
import { encode } from "../../source/utf8.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** What can be reduced: text, bytes, or files of either by their relative paths. */
export type Input = string | Uint8Array | Readonly<Record<string, string | Uint8Array>>;

/** The form in which the candidates and the result of an input come: that of the input. */
export type Reduced<T extends Input> = T extends string ? string
  : T extends Uint8Array ? Uint8Array
  : Record<string, T[keyof T] extends string ? string : T[keyof T]>;

/** An input as files, and the way back to its own form. */
export function openInput<T extends Input>(
  input: T,
): { files: FileSet; restore(files: FileSet): Reduced<T> } {
  const single = typeof input === "string" || input instanceof Uint8Array;
  if (!single && Object.prototype.toString.call(input) !== "[object Object]") {
    throw new Refusal("the input must be a string, a Uint8Array, or an object of those by path");
  }
  const contents = new Map<string, unknown>(single ? [["input", input]] : Object.entries(input));
  if (contents.size === 0) throw new Refusal("there is no file to reduce");
  const files = [...contents.keys()].sort().map((path) => {
    assertSafePath(path);
    const content = contents.get(path);
    if (typeof content === "string") return { path, bytes: encode(content) };
    if (content instanceof Uint8Array) return { path, bytes: new Uint8Array(content) };
    throw new Refusal(`the content of ${path} is neither a string nor a Uint8Array`);
  });
  const texts = new Set(
    [...contents.keys()].filter((path) => typeof contents.get(path) === "string"),
  );
  return {
    files,
    restore(files) {
      // Bytes are copied, so that a test that writes to them cannot change the session's.
      const entries = files.map(({ path, bytes }) =>
        [path, texts.has(path) ? decoder.decode(bytes) : bytes.slice()] as const
      );
      return (single ? entries[0][1] : Object.fromEntries(entries)) as Reduced<T>;
    },
  };
}
