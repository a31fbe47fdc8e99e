import { assertEquals } from "@std/assert";
import { reduceText, solid } from "../reducing.ts";
import { steps } from "./examples.ts";

steps("drop-mentions", [
  [
    "a.ml",
    "type t = A | B\nlet f = function\n  | A -> 1\n  | B -> 2",
    "type t = A\nlet f = function | A -> 1",
  ],
  ["a.ml", "type t = A of int\nlet f (A n) = 1", "type t = A\nlet f (A) = 1"],
  ["a.f90", "outer: do\n  exit\nend do outer", "do exit end do"],
]);

steps("replace-repeats", [
  ["a.mk", "$(OUT)/x.h: y\ny: $(OUT)/x.h", "a: y y: a"],
]);

steps("gather", [
  [
    "a.tcl",
    "proc show {name} {\n  upvar $name list\n  puts $list\n}\nproc run {} {\n  array set table {}\n  show table\n}\nrun",
    "array set table {}\nputs $table",
  ],
  [
    "a.tcl",
    "namespace eval app {\n  array set table {}\n}\nproc app::show {} {\n  puts $table\n}\napp show",
    "array set table {}\nputs $table",
  ],
]);

steps("graft", [
  [
    "a.php",
    "function f($c) { $c->spend(); }\nclass B { function __construct($coin) {} }\nnew B(mint());\n$box->coin->spend();",
    "function f($c) { $c->spend(); }\nclass B { function __construct($coin) {} }\nnew B(mint());\nmint()->spend();",
  ],
]);

Deno.test("graft assigns to a name that the loop around the use does not bind", () => {
  const grafted = "$box0 = mint();\nforeach ($all as $box) $box0->spend();";
  const { text } = reduceText(
    "a.php",
    "$coin = mint();\nforeach ($all as $box) $box->coin->spend();",
    (text) => solid(text).endsWith(solid(grafted)),
    { onlyPasses: ["graft", "delete"] },
  );
  assertEquals(solid(text), solid(grafted));
});

steps("reread", [
  ["a.php", "eval('a; if (b) { c; } d;');", "eval('a; c; d;');"],
]);

steps("splice", [
  ["a.f90", "real :: a = 1, b = 2", "real :: b = 2"],
  ["a.f90", "m #(1) u (a)", "m u (a)"],
  ["a.tcl", "a 1\nmark\nb 2\nkram\nc 3\nd 4\ne 5", "a 1\nc 3\nd 4\ne 5"],
]);

steps("open-block", [
  [
    "a.f90",
    "module m\n  real :: a\ncontains\n  subroutine s\n  end\nend\nprogram p\n  use m\n  call s\nend",
    "program p\n  real :: a\n  call s\ncontains\n  subroutine s\n  end\nend",
  ],
  [
    "a.adb",
    "package L is\n  A : T;\nend L;\npackage body L is\n  B : T;\nend L;\nC : T := L.A;",
    "A : T; B : T; C : T := A;",
  ],
  ["a.ml", "module M = struct\n  let a = 1\nend\nlet b = M.a", "let a = 1\nlet b = a"],
  [
    "a.pas",
    "procedure p;\nvar\n  a: byte;\nbegin\n  a := 1\nend;\nbegin\n  p\nend.",
    "var a: byte; begin a := 1 end.",
  ],
]);

steps("substitute", [
  [
    "a.pl",
    "fare(x).\nmain :-\n  fare(Price),\n  Sum is Price.",
    "fare(x). main :- fare(Price), Sum is x.",
  ],
  ["a.f90", "call f(size = 4, width = size)", "call f(size = 4, width = 4)"],
]);

steps("other-value", [
  ["a.tcl", "string repeat a [expr 1 - 2]", "string repeat a -1"],
  ["a.fth", ": f 1 ;\nf dup + f /", ": f 1 ;\n0 0 /"],
]);

steps("distant-pairs", [
  ["a.tcl", "mark a\nputs b\nputs c\nkram", "puts b\nputs c"],
  ["a.tcl", "puts mark bug kram 1", "puts bug 1"],
]);

// The passes that were written for braces, on blocks that words enclose and lists that blanks part.

steps("trim", [
  ["a.lua", "if a then b() elseif c then d() else e() end", "if c then d() else e() end"],
  ["a.lua", "if a then b() elseif c then d() else e() end", "if a then b() else e() end"],
  ["a.f90", "module m\nend module m", "module m\nend"],
]);

steps("drop-parameter", [
  [
    "a.adb",
    "procedure P (A : T; B : T) is\nbegin\n  P (1, 2);\nend P;",
    "procedure P (A : T) is begin P (1); end P;",
  ],
  ["a.ml", "let f a b = b\nlet x = f 1 2", "let f b = b\nlet x = f 2"],
  ["a.tcl", "proc f {a b} {puts $b}\nf 1 2", "proc f {b} {puts $b}\nf 2"],
  ["a.cmake", "function(f a b)\nendfunction()\nf(1 2)", "function(f b) endfunction() f(2)"],
]);

steps("inline", [
  ["a.cmake", 'set(A b c)\nf(${A} "${A}")', 'f(b c "b c")'],
  ["a.mk", "OUT := b\nall: $(OUT)", "all: b"],
]);

steps("inline-call", [
  ["a.tcl", "proc f {a} {\n  puts $a\n}\nf 1", "puts 1"],
]);
