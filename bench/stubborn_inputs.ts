import { encode } from "../src/source/utf8.ts";
import type { Generated } from "./reduce_generated.ts";

// Large inputs of which little can go. Each has `count` items of about 100 bytes.

function items(count: number, item: (id: number) => string): string[] {
  return Array.from({ length: count }, (_, id) => item(id));
}

function record(id: number): string {
  const tags = ["alpha", "beta", "gamma"].slice(id % 2);
  return JSON.stringify({
    id,
    name: `user ${id}`,
    mail: `u${id}@example.org`,
    tags,
    rank: id % 97,
  });
}

function routine(id: number): string {
  return `int step${id}(int x) {\n  int y = x * ${id % 89} + 1;\n` +
    `  if (y > ${id}) return step${id >> 1}(y - 1);\n  return y;\n}\n`;
}

/** All but one in a hundred of the marks must stay. What lies between them may go. */
function needingMarks(path: string, text: string, mark: string, count: number): Generated {
  const test = `test $(grep -oF '${mark}' ${path} | wc -l) -ge ${Math.ceil(count * 0.99)}`;
  return { input: [{ path, bytes: encode(text) }], test };
}

/** Nothing can go, so that the search runs through ever finer edits. */
function needingAll(path: string, text: string): Generated {
  return { input: [{ path, bytes: encode(text) }], test: `cmp -s ${path} "$ORIGINALS/${path}"` };
}

export const STUBBORN: Readonly<Record<string, (count: number) => Generated>> = {
  "JSON records": (count) =>
    needingMarks("input.json", `[\n${items(count, record).join(",\n")}\n]\n`, '"id":', count),
  "one-line JSON": (count) => needingAll("input.json", `[${items(count, record).join(",")}]`),
  "SQL": (count) => {
    const insert = (id: number) =>
      `INSERT INTO orders (id, customer, total, note) VALUES (${id}, 'customer ${id % 991}', ` +
      `${id % 500}.25, NULL);\n`;
    const table = "CREATE TABLE orders (id INTEGER, customer TEXT, total REAL, note TEXT);\n";
    return needingMarks("input.sql", table + items(count, insert).join(""), "INSERT INTO", count);
  },
  "C": (count) => needingMarks("input.c", items(count, routine).join(""), "return step", count),
  "many files": (count) => {
    const routines = items(count, routine);
    const input = items(
      count / 100,
      (file) => routines.slice(100 * file, 100 * file + 100).join(""),
    )
      .map((text, file) => ({ path: `input/${file >> 5}/${file}.c`, bytes: encode(text) }));
    const test = `test $(grep -rF 'return step' input | wc -l) -ge ${Math.ceil(count * 0.99)}`;
    return { input, test };
  },
};
