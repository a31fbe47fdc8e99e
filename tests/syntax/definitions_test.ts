import { assertEquals } from "@std/assert";
import { selectLanguage } from "../../src/search/catalog.ts";
import { Revision } from "../../src/search/revision.ts";
import { bodyOf, definitionsOf } from "../../src/syntax/names/definitions.ts";
import { Names } from "../../src/syntax/names/names.ts";
import { fileSet } from "../reducing.ts";

const ROWS = [
  ["a.py", "@dataclass(frozen=True)\nclass A:\n  pass\n", ["A type"]],
  ["a.py", '@app.route("/")\n@other\ndef a():\n  pass\n', ["a function"]],
  ["a.py", "a: list[int] = []\n", ["a variable"]],
  ["a.ts", "@Component({ b: 1 })\nclass A {}\n", ["A type"]],
  ["a.java", "@B(1)\nclass A {}\n", ["A type"]],
  ["a.rs", "#[derive(B)]\n#[repr(C)]\npub struct A;\n", ["A type"]],
  ["a.rb", "def self.a\nend\n", ["a function"]],
  ["a.c", "static T (a)(T b) {}\nint (c)(int);", ["a function", "b parameter", "c function"]],
  ["a.cc", "void a() {\n  T b(1);\n}\n", ["a function", "b variable"]],
  ["a.c", "void a() { free(*p); T (*b)(int); }", ["a function", "b variable"]],
  ["a.rs", "fn a() { if let b = c { b } }", ["a function", "b binding"]],
];

for (const [path, text, expected] of ROWS) {
  Deno.test(`${JSON.stringify(text)} in ${path} defines ${expected}`, () => {
    const [file] = Revision.original(fileSet({ [path]: text }), selectLanguage({})).parsed;
    assertEquals(definitionsOf(file).map(({ name, role }) => `${name} ${role}`), expected);
  });
}

Deno.test("a name in brackets at the end of a file has no body", () => {
  const [file] = Revision.original(fileSet({ "a.rb": "def a(b)" }), selectLanguage({})).parsed;
  assertEquals(definitionsOf(file).map(bodyOf), [undefined, undefined]);
});

/** Each name's definitions and uses are marked with a number of their own. */
const RESOLVED = [
  ["a.rs", "impl A { fn n¹() {} } impl B { fn n²() { Self::n²() } } fn f() { A::n¹(); Vec::n() }"],
  ["a.rs", "impl A { fn n¹() {} } impl B { fn n¹() {} } fn f() { A::n¹(); b.n¹() }"],
  ["a.rs", "fn f(n¹: u8) { for n² in n¹ { n² } { let n³ = n¹; n³ } n¹ }"],
  ["a.mbt", "fn f(n¹ : Int) { match n¹ { A(n²) => n²; B => n¹ } }"],
  ["a.js", "function f() { { var n¹ } n¹; g(n² => `${n²}`) }"],
  ["a.py", "def f():\n  for n¹ in a: n¹ = [n² for n² in b]\n  n¹"],
  ["a.sh", "n¹() { $n; }; n¹"],
  ["a.cc", "struct A { A(int n¹) { n¹; } A(long n²) { n²; } };"],
];

for (const [path, marked] of RESOLVED) {
  Deno.test(`the names in ${marked} are told apart`, () => {
    const text = marked.replace(/[¹²³]/g, "");
    const names = new Names(
      Revision.original(fileSet({ [path]: text }), selectLanguage({})).parsed,
    );
    const own = names.defined.filter((name) => name.text === "n");
    const pieces = [...text];
    for (const { name, start } of names.occurrences) {
      pieces[start] += "¹²³"[own.indexOf(name)] ?? "";
    }
    assertEquals(pieces.join(""), marked);
  });
}
