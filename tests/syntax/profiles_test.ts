import { assertEquals, assertLessOrEqual } from "@std/assert";
import { languageOf, PROFILES } from "../../src/syntax/languages.ts";
import { Names } from "../../src/syntax/names/names.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { fileSet, hasAll, reduceText } from "../reducing.ts";

/**
 * By profile: an extension, the top-level statements of a sample, and the names that it defines.
 * The samples hide brackets and separators in each language's own strings and comments.
 */
const SAMPLES = {
  moonbit: ["mbt", [
    '#deprecated\nfn f(a : Int) -> String {\n  let s =\n    #|} ;\n  "\\{g("}")}" + \'}\'\n}',
    "enum E {\n  A\n  B(Int)\n} derive(Show)",
  ], "f a s E A B"],
  c: ["c", [
    "#define M(x) \\\n  (x)",
    "struct S { int m; } s;",
    "int f(char *p) { return '}'; /* } */ }",
  ], "M x S s m f p"],
  "c++": ["cpp", ["template<class T> struct S : B<T> { T m; };", 'auto s = R"x(};)x";'], "S T m s"],
  javascript: ["js", [
    "function f(a) { return /[}]/.test(`${a}}`) }",
    "if (a) b()\nelse c()",
    "let d = 1",
  ], "f a d"],
  typescript: ["ts", ["interface I<T> { m: T }", "@sealed\nclass C {}"], "I T m C"],
  python: ["py", [
    "@wrap\ndef f(a):\n    '''\nb = )\n'''\n    return a",
    "if x:\n    y = 1\nelse:\n    pass",
  ], "f a y"],
  rust: [
    "rs",
    ["#[inline]\nfn f<'a>(s: &'a str) { let c = '}'; g(\"{\"); r#\"}\"#; }", "struct S { m: u8 }"],
    "f 'a s c S m",
  ],
  go: [
    "go",
    ["package main", "func f(a int) {\n\tb := `}\n`\n}", "type T struct {\n\tm int\n}"],
    "f a b T m",
  ],
  swift: ["swift", ['func f(a: Int) {\n  let s = "\\(g("}"))"\n}', "struct S {}"], "f a s S"],
  zig: ["zig", ["const s =\n    \\\\};\n;", "fn f(a: u8) void {}"], "s f a"],
  llvm: ["ll", [
    "@g = global i32 0",
    "define i32 @f() {\n  %r = load i32, ptr @g ; }\n  ret i32 %r\n}",
  ], "@g @f %r"],
  java: [
    "java",
    ["import java.util.List;", 'class C { int m; void f(int a) { g("""\n}"""); } }'],
    "List C m f a",
  ],
  "c#": ["cs", ["using System;", 'class C { string m = @"""}\\"; }'], "C m"],
  kotlin: ["kt", ['fun f(a: Int) {\n  val s = "${g("}")}"\n}', "class C"], "f a s C"],
  ruby: ["rb", ['def f(a)\n  b = "#{a})"\nend', "f(1)"], "f a b"],
  perl: [
    "pl",
    [
      'sub f { my $a = $#list; s/}/x/; print "$a"; }',
      "f(m/[('\\/]/, qr{\"{2}\\}}x, q#)#, $s/2);",
      "s{(} {'}g;",
      "sub g($;$) { qw,) ', }",
      "$a =~ /\n  ( '\n/x;",
      "f($], 1/2);",
      "$h->{a}{ $b }++;",
      "push @w, map { length } @rows;",
    ],
    "f a g",
  ],
  lua: ["lua", ["function T:f(a)\nlocal b = [[\nend )]]\nend", "t:f(1)"], "f a b"],
  shell: ["sh", ["if true; then\n  a=$#\nfi", "cat <<END\n)\nEND", "cat << 'B'\nb=(\nB"], "a"],
  php: ["php", [
    "<?php",
    "class C { function f(int $a) { return <<<T\n}\nT; } }",
    "if ($b):\n  $c = '}'; # }\nendif;",
  ], "C f a c"],
  dart: ["dart", ["class C { int m = 0; }", "void f(int a) { print('${g(\"}\")}'); }"], "C m f a"],
  scala: ["scala", [
    'class C {\n  val s = """}"""\n}',
    "def f(a: Int) =\n  if a > 0 then '}'\n  else 1",
  ], "C s f a"],
  ocaml: ["ml", [
    "type 'a t =\n| A\n| B",
    "let f a =\n  (* ) (* *) *) '('",
    "module M = struct\nlet b = {|end|}\nend",
  ], "t f a M b"],
  haskell: ["hs", ["data T = {- ( -} A", "f :: T", "f a\n  | a = '('\n  | g' = 1"], "T f a"],
  elixir: [
    "ex",
    ["defmodule M do\ndef f(a), do: ?(\ndef g(b) do\nfn -> :end end\nend\nend"],
    "M f a g b",
  ],
  fortran: ["f90", [
    "SUBROUTINE s(a)\nreal :: a, b\nif (a > 0) b = 1\nIF (a > 1) THEN\nb = 2 ! (\nENDIF\nend",
  ], "s a b"],
  "fortran-77": ["f", ["FUNCTION F(A)\nC     END (\n      B = 1\n      END"], "f a b"],
  julia: [
    "jl",
    ["function f(a)\nb = [x for x in a][end] #= end =#\nend", "struct S end"],
    "f a b S",
  ],
  r: ["r", ["f.g <- function(a) {\n  '}'\n}", "if (a) b\nelse c"], "f.g"],
  cmake: [
    "cmake",
    ["function(f a)\nset(B [[)]])\nendfunction()", "IF(B)\nf(x-y)\nENDIF(B)"],
    "f a B",
  ],
  make: ["mk", ["A := it's", "ifdef A\nb-c: d\n\te\nendif", "define f\ng\nendef"], "A b-c f"],
  tcl: ["tcl", ["proc f {a} {\n  set b \\}\n}", "f 1"], "f a b"],
  assembly: ["s", [".macro m\nnop\n.endm", "f:\n  mov r0, #1 @ (\n  ret"], "m f"],
  glsl: ["frag", ["#version 330", "uniform vec4 a;", "void f(in float b) {}"], "a f b"],
  mlir: ["mlir", [
    "#m = affine_map<(d) -> (d)>",
    'func.func @f(%a: i32) {\n  %b = "a.b"() : () -> i32\n}',
  ], "#m @f %a %b"],
  lisp: ["scm", ["(define (f a) #\\) #| ) |# a)", "(f 1)"], "f a"],
  "smt-lib": ["smt2", ["(declare-const x Int)", '(assert (= |a)| """)"))'], "x"],
  wat: ["wat", ["(func $f (; ) ;) nop)", "(start $f)"], "$f"],
  sql: ["sql", ["CREATE TABLE t(a INT, b);", "SELECT 'it''s;' FROM t -- ;\n;"], "t a b"],
  json: ["json", ['{"a": "}\\"",\n"b": [1]}', "[2]"], ""],
  yaml: ["yml", ["a:\n  - b # ]\n  - 'c'']'", "d: e"], ""],
  toml: ["toml", ["[a]", 'b = """\n]"""', "c = [\n  1,\n]"], ""],
  csv: ["csv", ['a,"b\n""c"', "1,2"], ""],
  css: ["css", ['a { content: "}"; }', "@import url(b);"], ""],
  xml: ["xml", ['<?xml version="1.0"?>', '<a b=">"><![CDATA[</a>]]><!-- </a> --></a>'], ""],
  html: ["html", ["<!doctype html>", "<DIV><br><p>it's</p></div>"], ""],
  markdown: ["md", ["# It's a title", "Don't [link](x)."], ""],
  generic: ["unknown", ['a "}" b', "c"], ""],
};

for (const [name, [extension, statements, defined]] of Object.entries(SAMPLES)) {
  const path = `sample.${extension}`;
  const text = `${statements.join("\n")}\n`;

  Deno.test(`the ${name} profile finds the statements and names of its sample`, () => {
    for (const newline of ["\n", "\r\n"]) {
      const [source] = fileSet({ [path.toUpperCase()]: text.replaceAll("\n", newline) });
      const file = new ParsedFile(source, languageOf(source));
      assertEquals(file.language.profile.name, name);
      const found = file.nodes[0].children.map((node) => node.text.replaceAll("\r", ""));
      assertEquals(found, statements);
      const names = new Names([file]).defined.map((each) => each.text);
      assertEquals(names.sort(), (defined.match(/\S+/g) ?? []).sort());
    }
  });

  Deno.test(`a ${name} file reduces to the word that matters`, () => {
    const run = reduceText(path, `${text}needle\n${text}`, hasAll("needle"));
    assertEquals(run.text, "needle\n");
    assertLessOrEqual(run.calls, 30);
  });
}

Deno.test("every profile with tokens has a sample above", () => {
  assertEquals(PROFILES.map(({ name }) => name).filter((name) => !SAMPLES[name]), ["binary"]);
});
