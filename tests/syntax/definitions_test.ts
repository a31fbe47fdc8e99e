import { assertEquals } from "@std/assert";
import { selectLanguage } from "../../src/search/catalog.ts";
import { Revision } from "../../src/search/revision.ts";
import { definitionsOf } from "../../src/syntax/names/definitions.ts";
import { fileSet } from "../reducing.ts";

const ROWS = [
  ["a.py", "@dataclass(frozen=True)\nclass A:\n  pass\n", ["A type"]],
  ["a.py", '@app.route("/")\n@other\ndef a():\n  pass\n', ["a function"]],
  ["a.py", "a: list[int] = []\n", ["a variable"]],
  ["a.ts", "@Component({ b: 1 })\nclass A {}\n", ["A type"]],
  ["a.java", "@B(1)\nclass A {}\n", ["A type"]],
  ["a.rs", "#[derive(B)]\n#[repr(C)]\npub struct A;\n", ["A type"]],
  ["a.rb", "def self.a\nend\n", ["a function"]],
  ["a.cc", "void a() {\n  T b(1);\n}\n", ["a function", "b variable"]],
];

for (const [path, text, expected] of ROWS) {
  Deno.test(`${JSON.stringify(text)} in ${path} defines ${expected}`, () => {
    const [file] = Revision.original(fileSet({ [path]: text }), selectLanguage({})).parsed;
    assertEquals(definitionsOf(file).map(({ name, role }) => `${name} ${role}`), expected);
  });
}
