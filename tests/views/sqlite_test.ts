import { assertEquals, assertThrows } from "@std/assert";
import { existsSync } from "node:fs";
import fc from "fast-check";
import { withDatabase } from "../../src/app/views/databases.ts";
import { sqlite } from "../../src/views/sqlite.ts";
import { bytesOf, sampled, textOf } from "./samples.ts";

const made = (script) => withDatabase(undefined, (database) => database.exec(script)).bytes;
const opened = (bytes, room = 1 << 24) =>
  sqlite.open({ path: "a.db", bytes }, { room, withDatabase });
const scriptOf = (bytes) => textOf(opened(bytes)[0].files[0].bytes);
const encoded = (script) =>
  opened(made("create table t(a)"))[0].encode([{ path: "database.sql", bytes: bytesOf(script) }]);
const rowsOf = (bytes, query) =>
  withDatabase(bytes, (database) => database.prepare(query).all()).result;

const SCHEMA = `
  pragma user_version = 7;
  create table "a ""b"";"(id integer primary key autoincrement, "select" text, n references gone,
    twice as (id * 2), check (id < 0) -- a comment; 
  );
  create table log(line, at, primary key (line, at)) without rowid;
  create index by_n on "a ""b"";"(n) where n > 0;
  create view seen as select * from log;
  create virtual table words using fts5(body);
  insert into words values ('one two');
  pragma ignore_check_constraints = on;`;
const TRIGGER = `create trigger noted after insert on "a ""b"";" begin
  insert into log values (case when new.id then 'x; end' end, new.id); end;`;

const value = fc.oneof(
  fc.constantFrom("null", "1e308", "-0.1", "9223372036854775807", "x''", "x'00ff'"),
  fc.integer().map(String),
  fc.array(fc.constantFrom("''", ";", "\n", "é", "--", " select ", '"', "/*"))
    .map((parts) => `'${parts.join("")}'`),
);

Deno.test("a database has the same schema and rows after a round trip", () => {
  for (const rows of sampled(fc.array(fc.tuple(value, value), { maxLength: 8 }), 12)) {
    const inserts = rows.map((row) => `insert into "a ""b"";"("select", n) values (${row});`);
    const original = made(SCHEMA + TRIGGER + inserts.join(""));
    for (const { files, encode } of opened(original)) {
      const again = encode(files);
      assertEquals(encode(files), again);
      for (
        const query of [
          `select id, quote("select") as s, quote(n) as n, twice from "a ""b"";"`,
          "select * from seen",
          "select * from words('two')",
          "select name, sql from sqlite_schema order by name",
          "pragma user_version",
        ]
      ) assertEquals(rowsOf(again, query), rowsOf(original, query), query);
    }
  }
});

Deno.test("the smallest pages are tried first, and then the file's own", () => {
  const sizes = opened(made("create table t(a)")).map(({ files, encode }) => encode(files).length);
  assertEquals(sizes, [1024, 8192]);
});

Deno.test("the rows and indexes of a table go with it", () => {
  const script = "create table t(a); insert into gone values (1); create index i on gone(a);";
  assertEquals(scriptOf(encoded(script)), "CREATE TABLE t(a);\n");
});

Deno.test("a mangled script neither writes a file nor runs a query", () => {
  const folder = Deno.makeTempDirSync();
  const endless = "with recursive r(n) as (values (1) union all select n from r) select n from r";
  for (
    const statement of [
      `attach '${folder}/b' as b; create table b.t(a)`,
      `vacuum into '${folder}/b'`,
      `pragma temp_store_directory = '${folder}'`,
      `insert into t ${endless}`,
      `create table u as ${endless}`,
      endless,
    ]
  ) assertThrows(() => encoded(`create table t(a); ${statement};`), Error, "no kind");
  const trigger = `create trigger g after insert on t begin insert into t ${endless}; end;`;
  const quiet = encoded(`create table t(a); ${trigger} insert into t values (1);`);
  assertEquals(rowsOf(quiet, "select a from t").length, 1);
  assertEquals(existsSync(`${folder}/b`), false);
  Deno.removeSync(folder);
});

Deno.test("a damaged database opens or throws, and one past the limit throws", () => {
  const original = made(`pragma page_size = 512; ${SCHEMA}`);
  for (const flips of sampled(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 3 }), 60)) {
    const bytes = original.slice();
    for (const [at, byte] of flips) bytes[16 + at % (bytes.length - 16)] = byte;
    try {
      opened(bytes).forEach(({ files, encode }) => encode(files));
    } catch (error) {
      assertEquals(error instanceof TypeError, false, error.message);
    }
  }
  assertThrows(() => opened(original, 100), Error, "limit");
});

Deno.test("a text keeps its NULs, and its bytes that are not UTF-8", () => {
  const rows = "(cast(x'610062' as text)), (cast(x'e9' as text))";
  const [{ files, encode }] = opened(made(`create table t(a); insert into t values ${rows}`));
  const again = rowsOf(encode(files), "select typeof(a) || hex(a) as a from t");
  assertEquals(again.map(({ a }) => a), ["text610062", "textE9"]);
});
