import { toByteString } from "../source/byte_string.ts";
import type { Database, Decoding, View } from "./view.ts";

const MAGIC = "SQLite format 3\0";
const SMALLEST_PAGE = 512;
/** Settings that the file stores, with their values in a new one. */
const SETTINGS = {
  encoding: "UTF-8",
  auto_vacuum: 0,
  user_version: 0,
  application_id: 0,
  journal_mode: "delete",
};

/** An SQLite database as the statements that make it. */
export const sqlite: View = {
  name: "sqlite",
  staysValid: true,
  claims: ({ bytes }) => toByteString(bytes.subarray(0, MAGIC.length)) === MAGIC,
  open(file, { room, withDatabase }) {
    if (!withDatabase) return [];
    const { result: [pageSize, script] } = withDatabase(
      file.bytes,
      (database) => [setting(database, "page_size"), dump(database, room)],
    );
    const files = [{ path: "database.sql", bytes: new TextEncoder().encode(`${script}`) }];
    return [...new Set([SMALLEST_PAGE, Number(pageSize)])].map((size): Decoding => ({
      description: "the schema and rows of an SQLite database",
      files,
      encode: ([{ bytes }]) =>
        withDatabase(undefined, (database) => {
          database.exec(
            `PRAGMA page_size = ${size}; PRAGMA max_page_count = ${Math.ceil(room / size)}`,
          );
          build(database, new TextDecoder().decode(bytes));
        }).bytes,
    }));
  },
};

function setting(database: Database, name: string): unknown {
  return database.prepare(`PRAGMA ${name}`).get()?.[name];
}

function dump(database: Database, room: number): string {
  const lines: string[] = [];
  const write = (statement: string): void => {
    room -= statement.length;
    if (room < 0) throw new Error("its rows take more than the limit");
    lines.push(`${statement};\n`);
  };
  for (const [name, usual] of Object.entries(SETTINGS)) {
    const value = setting(database, name);
    if (value !== usual) write(`PRAGMA ${name} = '${value}'`);
  }
  // A virtual table makes its own shadow tables.
  const objects = database.prepare(`
    SELECT type, name, sql FROM sqlite_schema
    WHERE sql NOT NULL AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'
      AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
    ORDER BY type <> 'table', rowid`).all();
  for (const { type, name, sql } of objects) {
    // A line comment at the end of a definition would hide the semicolon.
    write(/--.*$/.test(`${sql}`) ? `${sql}\n` : `${sql}`);
    if (type !== "table") continue;
    const table = quoted(`${name}`);
    const columns = database.prepare("SELECT name FROM pragma_table_info(?)").all(`${name}`);
    const values = columns.map(({ name }, at) => literalsOf(quoted(`${name}`), at));
    for (const row of database.prepare(`SELECT ${values} FROM ${table}`).iterate()) {
      const literals = columns.map((_, at) =>
        row[`plain${at}`] && !`${row[`plain${at}`]}`.includes("\ufffd")
          ? row[`plain${at}`]
          : `CAST(X'${row[`hex${at}`]}' AS TEXT)`
      );
      write(`INSERT INTO ${table} VALUES (${literals.join(", ")})`);
    }
  }
  if (database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_stat1'").get()) {
    write("ANALYZE");
  }
  return lines.join("");
}

/** A text with a NUL or with bytes that are not UTF-8 has no plain literal, and is spelt in hex. */
function literalsOf(column: string, at: number): string {
  const isText = `typeof(${column}) = 'text'`;
  return `iif(${isText} AND instr(${column}, char(0)), NULL, quote(${column})) AS plain${at},
    iif(${isText}, hex(${column}), NULL) AS hex${at}`;
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Strings, quoted names and comments. */
const NOT_CODE = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[^]*?\*\//g;
const PRAGMA = new RegExp(`^\\s*PRAGMA\\s+(?:${Object.keys(SETTINGS).join("|")})\\b`, "i");
const STORES_ONLY = /^\s*(?:CREATE\s+(?:VIEW|TRIGGER)\b|ANALYZE\b)/i;
const FILLS = /^\s*(?:CREATE\s+(?:VIRTUAL\s+TABLE|TABLE|(?:UNIQUE\s+)?INDEX)|INSERT)\b/i;
/** The table of a row, an index or a trigger. */
const OWNER =
  /^\s*(?:INSERT\s+INTO|CREATE\s+(?:UNIQUE|INDEX|TRIGGER)\b[^]*?\bON)\s*((?:"[^"]*")+|\w+)/i;

/**
 * The script is mangled, and runs unconfined in this process. So only what a dump holds is run: no
 * statement that names a file, no query, which might never end, and no trigger before the last row.
 */
function build(database: Database, script: string): void {
  const statements = statementsOf(script);
  const pragmas = statements.filter(({ code }) => PRAGMA.test(code));
  const filling = statements.filter(({ code }) =>
    FILLS.test(code) && !/\b(?:SELECT|WITH)\b/i.test(code)
  );
  const stored = statements.filter(({ code }) => STORES_ONLY.test(code));
  if (pragmas.length + filling.length + stored.length < statements.length) {
    throw new Error("a statement is of no kind that a dump has");
  }
  database.exec("PRAGMA synchronous = OFF; PRAGMA ignore_check_constraints = ON");
  // `prepare` compiles one statement, whatever follows it.
  for (const { text } of pragmas) database.prepare(text).get();
  database.exec("BEGIN");
  for (const { text } of [...filling, ...stored]) {
    try {
      database.prepare(text).run();
    } catch (error) {
      // What belonged to a table goes with it.
      const owner = OWNER.exec(text)?.[1].replace(/^"|"$/g, "").replaceAll('""', '"');
      if (!owner || database.prepare("SELECT 1 FROM pragma_table_info(?)").all(owner).length) {
        throw error;
      }
    }
  }
  database.exec("COMMIT");
}

/** Each with its `code`, in which all that is quoted is blanked. */
function statementsOf(script: string): { text: string; code: string }[] {
  const code = script.replace(NOT_CODE, (text) => " ".repeat(text.length));
  const statements = code.matchAll(/\s*CREATE\s+TRIGGER\b[^]*?;\s*END\b|[^;]+/gi);
  return Array.from(statements, ({ 0: code, index }) => ({
    text: script.slice(index, index + code.length),
    code,
  })).filter(({ code }) => code.trim());
}
