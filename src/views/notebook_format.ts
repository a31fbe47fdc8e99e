import { decodeStrict } from "../source/utf8.ts";

// What version 4 of nbformat's schema requires.

export interface Cell {
  readonly cell_type?: string;
  readonly source?: string | readonly string[];
  readonly [key: string]: unknown;
}

export interface Notebook {
  readonly cells: readonly Cell[];
  readonly nbformat_minor?: number;
  readonly metadata?: {
    readonly kernelspec?: { readonly language?: unknown };
    readonly language_info?: { readonly name?: unknown };
  };
}

type Check = (value: unknown) => boolean;
type Fields = Readonly<Record<string, Check>>;

const isString: Check = (value) => typeof value === "string";
const isText: Check = (value) => [value].flat().every(isString);
const isCount: Check = (value) => value === null || Number.isInteger(value);
const isId: Check = (value) => isString(value) && /^[\w-]{1,64}$/.test(value as string);
const isObject: Check = (value) => value instanceof Object && !Array.isArray(value);
const isData: Check = (value) =>
  isObject(value) &&
  Object.entries(value!).every(([type, content]) => type.endsWith("json") || isText(content));

const PROSE: Fields = { cell_type: isString, metadata: isObject, source: isText };
const CELLS = new Map<unknown, Fields>([
  ["markdown", PROSE],
  ["raw", PROSE],
  ["code", { ...PROSE, outputs: Array.isArray, execution_count: isCount }],
]);
const DISPLAY: Fields = { output_type: isString, data: isData, metadata: isObject };
const OUTPUTS = new Map<unknown, Fields>([
  ["stream", { output_type: isString, name: isString, text: isText }],
  ["display_data", DISPLAY],
  ["execute_result", { ...DISPLAY, execution_count: isCount }],
  ["error", { output_type: isString, ename: isString, evalue: isString, traceback: Array.isArray }],
]);

export function parseNotebook(bytes: Uint8Array): Notebook | undefined {
  try {
    const book = JSON.parse(decodeStrict(bytes)!.replace(/^\ufeff/, ""));
    return book.nbformat === 4 && book.cells.every(isObject) ? book : undefined;
  } catch {
    return undefined;
  }
}

/** The ways in which a notebook is invalid. One that has some may keep them, and get no others. */
export function flawsOf(book: Notebook): Set<string> {
  const flaws = new Set<string>();
  const check = (what: string, value: unknown, fields: Fields | undefined, others?: string[]) => {
    if (!fields || !isObject(value)) return void flaws.add(what);
    const has = value as Record<string, unknown>;
    for (const [key, fits] of Object.entries(fields)) {
      if (!fits(has[key])) flaws.add(`${what} ${key}`);
    }
    const isStray = (key: string) => others && !(key in fields) && !others.includes(key);
    for (const key of Object.keys(has).filter(isStray)) flaws.add(`${what} ${key}`);
  };
  const { cells, metadata, nbformat_minor: minor = 0 } = book;
  const { kernelspec, language_info: language } = metadata ?? {};
  const top = { metadata: isObject, nbformat_minor: Number.isInteger };
  check("notebook", book, top, ["cells", "nbformat"]);
  if (kernelspec !== undefined) {
    check("kernel", kernelspec, { name: isString, display_name: isString });
  }
  if (language !== undefined) check("language", language, { name: isString });
  for (const cell of cells) {
    const fields = CELLS.get(cell.cell_type);
    const optional = fields === PROSE ? ["attachments"] : [];
    check("cell", cell, fields && { ...fields, ...minor >= 5 && { id: isId } }, optional);
    for (const output of Array.isArray(cell.outputs) ? cell.outputs : []) {
      check("output", output, OUTPUTS.get(output?.output_type), []);
    }
  }
  return flaws;
}
