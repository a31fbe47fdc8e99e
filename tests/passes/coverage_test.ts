import { assert, assertEquals } from "@std/assert";
import { coverageProbe, unrunStatements } from "../../src/edit/recording.ts";
import { withReports } from "../../src/evaluator/probe_reports.ts";
import { RAN_MARK } from "../../src/model/hints.ts";
import { deleteUnrun, probeCoverage } from "../../src/passes/extract/coverage.ts";
import { shrinkInputs } from "../../src/passes/extract/inputs.ts";
import { Revision } from "../../src/search/revision.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { bytesOf, fileSet, reduceText, solid, textOf, textsOf } from "../reducing.ts";
import { numbered, only } from "./examples.ts";
import { failsWith } from "./real_programs.ts";

function assertOnlyNeverIsUnrun(path, command, text, isPlain) {
  const revision = Revision.original(fileSet({ [path]: text }));
  const [file] = revision.parsed;
  const probe = textsOf(candidateFiles(revision.draft(coverageProbe(file, isPlain))))[path];
  const { hints } = failsWith(path, `${command} >>$MBR_PROBE`, "")(probe);
  const unrun = unrunStatements(file, hints.ran).map(({ text }) => text);
  assertEquals(unrun.map((statement) => /^\S*never/.test(statement)), [true], `${unrun}`);
}

const PROGRAMS = [
  [
    "a.c",
    "gcc a.c && ./a.out",
    "struct P { int x; };\nvoid never(void) {}\nint main() {\n  int a[] = {0};\n  goto l;\n  never();\nl:\n  return a[0];\n}",
  ],
  [
    "a.cc",
    "g++ a.cc && ./a.out",
    "constexpr int f() { return 1; }\nvoid never() {}\nstruct P { int a[f()]; P() { if (!f()) { never(); } } };\nint main() { P p; }",
  ],
  [
    "a.py",
    "python3 -IS a.py",
    "class A:\n  def f(self): return 0\nfor a in [1]:\n  if A().f():\n    never()\n",
  ],
  [
    "a.js",
    "node a.js",
    "class A { b = 1; f() { return { c: 0 } } }\nif (new A().f().c) {\n  never()\n}\n",
  ],
  ["a.pl", "perl a.pl", "my %h = (a => 0);\nif ($h{a}) {\n  never();\n}\n"],
  ["a.lua", "lua5.4 a.lua", "local t = {}\nif t.a then\n  never()\nend\nreturn t\n"],
  ["a.rb", "ruby --disable-gems a.rb", "[0].each do |a|\n  if a > 0\n    never\n  end\nend\n"],
  [
    "a.rs",
    "rustc a.rs && ./a",
    "#![warn(unused)]\nstruct P { p: u8 }\nconst fn z() -> u8 { 0 }\nmod m { pub mod n { pub fn f() -> u8 { 0 } } }\nfn never() {}\nfn main() {\n  let p = z() + m::n::f();\n  let q = P { p };\n  match q.p {\n    0 => drop(p),\n    _ => never(),\n  }\n}",
  ],
  [
    "a.go",
    "go run a.go",
    "package main\nfunc never() {}\nfunc main() {\nl:\n\tfor a := 0; a < 1; a++ {\n\t\tif a > 0 {\n\t\t\tnever()\n\t\t}\n\t\tcontinue l\n\t}\n}\n",
  ],
];

for (const row of PROGRAMS) {
  Deno.test(`a probe tells what never runs in ${row[0]}`, () => assertOnlyNeverIsUnrun(...row));
}

Deno.test("a probe tells what never runs in a.mbt", () =>
  withMoonc((moonc) =>
    assertOnlyNeverIsUnrun(
      "a.mbt",
      `${moonc} run a.mbt`,
      "struct P { p : Int }\nfn never() -> Unit {}\nfn main {\n  let q = { p: 0 }\n  match q.p {\n    0 => ()\n    _ => {\n      never()\n    }\n  }\n}\n",
    )
  ));

Deno.test("a plain probe has no foreign code, and tells which arm never runs", () =>
  withMoonc((moonc) =>
    assertOnlyNeverIsUnrun(
      "a.mbt",
      `! grep -E 'extern|"%' a.mbt && ${moonc} run a.mbt`,
      "fn never() -> Unit {}\nfn main {\n  match 0 {\n    0 => ()\n    _ => never()\n  }\n}\n",
      true,
    )
  ));

Deno.test("reports that a script has sent to a file are read, without the rest of that output", () => {
  const [tmp, workspace] = [Deno.makeTempDirSync(), Deno.makeTempDirSync()];
  Deno.writeTextFileSync(`${workspace}/out.txt`, `${RAN_MARK}2 \t\nhello\n${RAN_MARK}5 \t\n`);
  const { bytes } = withReports({ bytes: bytesOf("boom\n"), truncated: false }, tmp, workspace);
  for (const folder of [tmp, workspace]) Deno.removeSync(folder, { recursive: true });
  assertEquals(textOf(bytes), `boom\n${RAN_MARK}2 \t\n${RAN_MARK}5 \t\n`);
});

Deno.test("the arms and branches that were never taken go together, though later probes are lost", () => {
  const steps = numbered(
    20,
    (at) =>
      `  if a > ${at} { a += 100; } else { a *= 1; }\n` +
      `  match a { 0 => a *= 1, 1 => a += 100 + ${at}, _ => a += 200 }\n`,
  );
  const text = `fn main() {\n  let mut a = 0;\n${steps}  panic!("{}", a + 77);\n}\n`;
  const fails = failsWith("a.rs", "rustc -A warnings a.rs && ./a", "\n77\n");
  let probes = 0;
  const test = (text, { isProbe }) => isProbe && probes++ ? false : fails(text);
  const run = reduceText("a.rs", text, test, only([probeCoverage, deleteUnrun], {}));
  assert(!/if|100/.test(run.text), run.text);
  assert(run.calls <= 8, `${run.calls}`);
});

Deno.test("a shorter input lets the code go that only the rest of it ran", () => {
  const steps = numbered(30, (at) => `  if a == ${at} {\n    black_box(${at}00);\n  }\n`);
  const text =
    `use std::hint::black_box;\n#[cfg(test)]\nmod tests { fn all() { super::step(0); } }\n` +
    `fn step(a: u8) {\n${steps}  assert!(a < 99);\n}\n` +
    `fn main() {\n  for a in [${numbered(30, (at) => `${at}, `)}99] { step(a); }\n}\n`;
  const test = failsWith("a.rs", "rustc -A warnings a.rs && ./a", "a < 99");
  const run = reduceText("a.rs", text, test, only([probeCoverage, deleteUnrun, shrinkInputs], {}));
  assert(!run.text.includes("tests") && run.text.split("if").length <= 10, run.text);
  assert(run.calls <= 40, `${run.calls}`);
});

Deno.test("all that never ran goes in one test, with what only it uses", () => {
  const named = "int h(int b) { b++; if (b) { return 1; } else { return 2; } }\n";
  const unused = numbered(40, (at) => `int g${at};\nint f${at}(void) { g${at}++; return 1; }\n`);
  const calls = numbered(40, (at) => `  if (a) { f${at}(); }\n`);
  const end = "  if (a) goto l;\n  if (a) { a++; l: a--; }\n  return *(int *)0;\n  return 0;\n}\n";
  const test = failsWith("a.c", "gcc a.c && ./a.out || test $? = 139 && echo boom >&2", "boom");
  const text = `${unused}${named}int main() {\n  int a = 0 && h(0);\n${calls}${end}`;
  const run = reduceText("a.c", text, test, only([probeCoverage, deleteUnrun], {}));
  assert(
    solid(run.text).startsWith(
      `inth(intb){if(b){return1;}else{return2;}}intmain(){inta=0&&h(0);${
        "if(a){}".repeat(40)
      }if(a)gotol;`,
    ),
    run.text,
  );
  assert(run.calls <= 4, `${run.calls}`);
});
