import { assertEquals } from "@std/assert";
import { squeeze } from "../../src/passes/finish/squeeze.ts";
import { reduceText, solid } from "../reducing.ts";
import { searches } from "./examples.ts";

searches(squeeze, [
  ["a.c", "int  f( int a , int b ) ;\n", "int f", "int f(int a,int b);", 1],
]);

const laidOut = (path, text, test = () => true) =>
  reduceText(path, text, test, { onlyPasses: ["squeeze", "layout"] }).text;

const LAYOUTS = [
  [
    "a.c",
    "int a;void f(){if(a){g(1,2);h();}}",
    "int a;\nvoid f() {\n  if (a) {\n    g(1, 2);\n    h();\n  }\n}\n",
  ],
  ["a.c", "#define A (1)\nint   a=A;", "#define A (1)\nint a = A;\n"],
  ["a.py", "def f():\n        if a:\n                b\n", "def f():\n  if a:\n    b\n"],
  ["a.mbt", "fn f(){let a=1\ng(a)}", "fn f() {\n  let a = 1\n  g(a)\n}\n"],
  ["a.xml", "<a><b><c/></b></a>", "<a>\n  <b>\n    <c/>\n  </b>\n</a>\n"],
  ["a.c", "int a;\r\nvoid f(){g();}", "int a;\r\nvoid f() {\r\n  g();\r\n}\r\n"],
];

for (const [path, before, after] of LAYOUTS) {
  Deno.test(`the layout of ${JSON.stringify(before)}`, () => {
    assertEquals(laidOut(path, before), after);
  });
}

Deno.test("the compact form stays when the layout loses the failure", () => {
  const isOneLine = (text) => !text.includes("\n");
  assertEquals(laidOut("a.c", "int a;  void f() { g(); }", isOneLine), "int a;void f(){g();}");
});

Deno.test("minify gives the fewest bytes, and keepNames renames nothing", () => {
  const before = "int count;\nint twice() {\n  return count + count;\n}\n";
  const test = (text) => /^int(\w+);int\w+\(\)\{return\1\+\1;\}$/.test(solid(text));
  assertEquals(
    reduceText("a.c", before, test, { minify: true }).text,
    "int c;int t(){return c+c;}",
  );
  assertEquals(reduceText("a.c", before, test, { keepNames: true }).text, before);
});

Deno.test("only squeeze removes the blanks between tokens that must all stay", () => {
  const test = (text) => solid(text) === "f(a,b);";
  const minified = (options) =>
    reduceText("a.c", "f( a , b );", test, { minify: true, ...options });
  assertEquals([minified().text, minified({ skipPasses: ["squeeze"] }).text], [
    "f(a,b);",
    "f( a , b );",
  ]);
});
