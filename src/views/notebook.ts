import { toByteString } from "../source/byte_string.ts";
import type { SourceFile } from "../source/file_set.ts";
import { decodeStrict, encode } from "../source/utf8.ts";
import { languageNamed } from "../syntax/languages.ts";
import { extensionOf } from "./names.ts";
import { type Cell, flawsOf, type Notebook, parseNotebook } from "./notebook_format.ts";
import type { Decoding, View } from "./view.ts";

/** Ends the comment that parts two cells. When the search deletes it, they become one. */
const CELL_MARK = "%% cell";
const CELL_BREAK = new RegExp(`^[ \\t]*[^\\w\\s]+ ${CELL_MARK}\\r?$`, "m");
/** The last version whose cells need no `id`. */
const MINOR_VERSION = 4;

/**
 * A Jupyter notebook as its code. If the failure needs an output or prose, it is reduced as JSON.
 * Either way it stays a valid notebook.
 */
export const notebook: View = {
  name: "notebook",
  staysValid: true,
  claims: ({ bytes }) =>
    /^\W*\{\s*"(?:cells|metadata|nbformat\w*)"/.test(toByteString(bytes.subarray(0, 64))) &&
    toByteString(bytes).includes('"nbformat"') && parseNotebook(bytes) !== undefined,
  open({ bytes }) {
    const book = parseNotebook(bytes)!;
    const allowed = flawsOf(book);
    const ifValid = (bytes: Uint8Array) => {
      const changed = parseNotebook(bytes);
      return changed && [...flawsOf(changed)].every((flaw) => allowed.has(flaw))
        ? bytes
        : undefined;
    };
    const program = programOf(book);
    const metadata = { path: "metadata.json", bytes: encode(JSON.stringify(book.metadata ?? {})) };
    // Without it, a reader would take the code for Python.
    const name = languageOf(book);
    const least = /^python/i.test(name) ? {} : { language_info: { name } };
    const asCode = (files: SourceFile[]): Decoding => ({
      description: "the code of a notebook, without its outputs and prose",
      files,
      isLast: true,
      encode: (left) => {
        const [code = "", settings] = [program, metadata]
          .map(({ path }) => left.find((file) => file.path === path))
          .map((file) => file && decodeStrict(file.bytes));
        return ifValid(written(code, settings === undefined ? least : JSON.parse(settings)));
      },
    });
    return [asCode([program]), asCode([program, metadata]), {
      description: "JSON that stays a valid notebook, since the failure needs more than its code",
      files: [{ path: "notebook.json", bytes }],
      isLast: true,
      isSameFormat: true,
      encode: ([{ bytes }]) => ifValid(bytes),
    }];
  },
};

/** Whether a decoded file is the code of a notebook. */
export function isCellsFile({ path }: SourceFile): boolean {
  return /\/code-cells\.\w+$/.test(path);
}

function languageOf({ metadata }: Notebook): string {
  return String(metadata?.language_info?.name ?? metadata?.kernelspec?.language ?? "python");
}

function programOf(book: Notebook): SourceFile {
  const extension = extensionOf(languageOf(book).replace(/^c\+\+.*/i, "cpp")) ?? "txt";
  const comment = languageNamed(extension)?.lineComments[0] ?? "#";
  const sources = book.cells.filter(({ cell_type }) => cell_type === "code")
    .map(({ source = "" }) => `${[source].flat().join("")}\n`);
  return {
    path: `code-cells.${extension}`,
    bytes: encode(sources.join(`${comment} ${CELL_MARK}\n`)),
  };
}

function written(code: string, metadata: unknown): Uint8Array {
  const cells = code.split(CELL_BREAK).filter((source) => source.trim()).map((source): Cell => ({
    cell_type: "code",
    execution_count: null,
    metadata: {},
    outputs: [],
    source: source.replace(/^[\r\n]+/, "").trimEnd(),
  }));
  const book = { cells, metadata, nbformat: 4, nbformat_minor: MINOR_VERSION };
  return encode(`${JSON.stringify(book, null, 1)}\n`);
}
