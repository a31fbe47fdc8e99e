import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { execFileSync } from "node:child_process";
import { noise } from "../binary_samples.ts";
import { numbered } from "../passes/examples.ts";
import { bytesOf } from "../reducing.ts";
import { e2e, flagsFor, haystack, isBinary, isOfflineBinary, lockedDown } from "./harness.ts";

const script = (line) => ["--expect", "0", "--", "sh", "-c", line];

e2e(
  "a database is reduced to one row, across a resume, with only the flags it needs",
  {},
  async (box) => {
    const schema = `create table a(id integer primary key); create table b(a references a, note);
    insert into a select value from generate_series(1, 99);
    insert into b select value, 'row ' || value from generate_series(1, 100);`;
    execFileSync("sqlite3", [box.path("in.db"), schema]);
    const args = [
      "in.db",
      "-o",
      "out",
      "--max-tests",
      "12",
      ...script("sqlite3 in.db 'pragma foreign_key_check' | grep -q '|'"),
    ];
    const { stderr } = await box.start(args, isBinary ? {} : lockedDown(await flagsFor(box, args)))
      .finished;
    assertStringIncludes(stderr, "schema and rows");
    await box.mbr(0, ["resume", "out", "--max-tests", "150"]);
    assertEquals(box.bytes("out/reduced/in.db").length, 1024);
    assertEquals(box.read("out/decoded/in.db/database.sql").match(/INSERT/g).length, 1);
  },
  { posix: true, needs: ["sqlite3"], ignore: isOfflineBinary },
);

e2e("a module is reduced as text when wabt is installed, and the run says so", {
  "in.wat": `(module ${
    numbered(
      12,
      (at) => `(func (result i32) (i32.${at === 7 ? "popcnt" : "clz"} (i32.const ${at})))`,
    )
  })`,
}, async (box) => {
  execFileSync("wat2wasm", [box.path("in.wat"), "-o", box.path("in.wasm")]);
  const test = script("wasm2wat in.wasm | grep -q popcnt");
  const { stderr } = await box.mbr(0, ["in.wasm", "-o", "out", "--effort", "quick", ...test]);
  assertStringIncludes(stderr, "the output of wasm2wat");
  assert(box.bytes("out/reduced/in.wasm").length <= 32);
}, { posix: true, needs: ["wat2wasm"] });

e2e("xz data is reduced as what it holds, under that name", {
  "in.txt": haystack(30, { 9: "needle" }),
}, async (box) => {
  execFileSync("xz", [box.path("in.txt")]);
  await box.mbr(0, ["in.txt.xz", "-o", "out", ...script("xz -dc in.txt.xz | grep -q needle")]);
  assertEquals(box.read("out/decoded/in.txt.xz/in.txt").trim(), "needle");
}, { posix: true, needs: ["xz"] });

e2e("a run that gets nowhere says once what would help, and not to resume", {
  "a.bin": bytesOf(noise(40_000)),
  "b.bin": bytesOf(noise(40_000)),
}, async (box) => {
  const args = [
    "a.bin",
    "--with",
    "b.bin",
    "--effort",
    "max",
    "--max-tests",
    "210",
    ...script("cmp -s a.bin b.bin"),
  ];
  const { stderr } = await box.start(args).finished;
  assertMatch(
    stderr,
    /a\.bin \(39\.1 KiB\) seems to be compressed or encrypted\nhint: give --decode/,
  );
  assertEquals(stderr.match(/seems to be/g).length, 1);
  assertNotMatch(stderr, /mbr resume/);
}, { posix: true });
