import { execFileSync, spawnSync } from "node:child_process";
import { assertEquals, assertGreater, assertMatch } from "@std/assert";
import { dropUnused } from "../../src/passes/eliminate/unused.ts";
import {
  deleteInstructions,
  isolateInstructions,
  replaceOperands,
  returnEarly,
  takeBranches,
} from "../../src/passes/flow/instructions.ts";
import { deleteGlobals, stripAnnotations } from "../../src/passes/flow/module.ts";
import { reduceText } from "../reducing.ts";
import { only, steps } from "./examples.ts";

/** A function from its header and its lines, which `;` parts. */
const ir = (header, lines) => `define ${header} {\n${lines.split(/; */).join("\n")}\n}\n`;

steps(deleteInstructions, [[
  "a.ll",
  ir(
    "i8 @f(i8 %0)",
    "call void @g(); %2 = add i8 %0, 1; call void @h(i8 %2); %3 = mul i8 %2, 3; ret i8 %3",
  ),
  ir("i8 @f(i8 %a)", "%b = add i8 %a, 1; %c = mul i8 %b, 3; ret i8 %c"),
]]);

steps(isolateInstructions, [[
  "a.ll",
  ir(
    "void @f(i8 %x)",
    "%c = icmp eq i8 %x, 0; br i1 %c, label %A, label %B; A:; br label %B; B:; ret void",
  ),
  ir("void @f(i1* %a, i8 %x)", "%c = icmp eq i8 %x, 0; store i1 %c, i1* %a; ret void"),
], [
  "a.ll",
  ir("i8 @f(ptr %p)", "%v = load i8, ptr %p; %w = shl i8 1, %v; ret i8 %w"),
  ir("i8 @f(i8 %a)", "%w = shl i8 1, %a; ret i8 %w"),
]]);

steps(takeBranches, [[
  "a.ll",
  ir(
    "i8 @f(i1 %c)",
    "E:; br i1 %c, label %A, label %B; A:; br label %B; B:; %p = phi i8 [ 1, %E ], [ 2, %A ]; ret i8 %p",
  ),
  ir("i8 @f(i1 %c)", "E:; br label %B; B:; %p = phi i8 [ 1, %E ]; ret i8 %p"),
], [
  "a.ll",
  ir("i8 @f(i1 %c)", "br i1 %c, label %A, label %B; A:; br label %C; B:; ret i8 0; C:; ret i8 1"),
  ir("i8 @f(i1 %c)", "br i1 %c, label %C, label %B; B:; ret i8 0; C:; ret i8 1"),
]]);

steps(returnEarly, [[
  "a.ll",
  ir("void @f(i8 %x, ptr %p)", "%v = shl i8 1, %x; store i8 %v, ptr %p; ret void"),
  ir("i8 @f(i8 %x)", "%v = shl i8 1, %x; ret i8 %v"),
]]);

steps(replaceOperands, [[
  "a.ll",
  ir("i128 @f(i128, i128, i8)", "shl i128 %0, %1; ret i128 %4"),
  ir("i128 @f(i128 %a)", "%b = shl i128 %a, %a; ret i128 %b"),
]]);

steps(stripAnnotations, [[
  "a.ll",
  `@s = private constant [6 x i8] c" tail "\n${
    ir("dso_local i8 @f(ptr noundef %p) #0", "%v = load i8, ptr @s, align 1, !tbaa !1; ret i8 %v")
  }attributes #0 = { nounwind }\n!1 = !{!2}\n!2 = !{}\n`,
  `@s = constant [6 x i8] c" tail "\n${ir("i8 @f(ptr %p)", "%v = load i8, ptr @s; ret i8 %v")}`,
]]);

steps(deleteGlobals, [[
  "a.ll",
  `@g = global i8 0\n${ir("void @e()", "store i8 1, ptr @g; ret void")}` +
  ir("void @f()", "call void @e(); ret void"),
  ir("void @f()", "call void undef(); ret void"),
], [
  "a.ll",
  `%T = type { %U }\n%U = type { i1 }\n${ir("%T* @f(%T* %p)", "ret %T* %p")}`,
  ir("i8* @f(i8* %p)", "ret i8* %p"),
]]);

const SOURCE = `struct Row { short cells[4]; double weight; };
extern "C" void note(const char *, ...);
struct Guard { ~Guard(); };
typedef int Four __attribute__((vector_size(16)));
static long scale(long v, long (*by)(long)) { return v > 9 ? by(v) : v * 3; }
long total(Row *rows, int count, long (*by)(long), Four *four) {
  Guard guard;
  long sum = 0;
  for (int i = 0; i < count; i++) {
    switch (rows[i].cells[0]) {
      case 1: case 7: continue;
      case 2: sum += scale(i, by); break;
      case 3: *four = *four + Four{1, 2, 3, i}; break;
      default: note("%d %f", i, rows[i].weight);
    }
    if (sum > 99) break;
  }
  return sum;
}`;

for (const flags of ["-O0", "-O2 -g"]) {
  Deno.test(`each edit of clang's ${flags} code leaves a module that its verifier accepts`, () => {
    const args = [
      ...flags.split(" "),
      "-fno-exceptions",
      "-S",
      "-emit-llvm",
      "-x",
      "c++",
      "-",
      "-o",
      "-",
    ];
    const module = execFileSync("clang", args, { input: SOURCE }).toString();
    const edits = [
      deleteInstructions,
      isolateInstructions,
      takeBranches,
      returnEarly,
      replaceOperands,
      stripAnnotations,
      dropUnused,
    ];
    const { calls } = reduceText("a.ll", module, (input) => {
      const run = spawnSync("clang", ["-cc1", "-w", "-emit-llvm", "-x", "ir", "-o", "-"], {
        input,
      });
      assertEquals(run.stderr.toString(), "", input);
      return ["switch", "fcmp|double", "icmp sgt"].every((needed) => input.match(needed));
    }, only(edits));
    assertGreater(calls, 20);
  });
}

Deno.test("no cut that leaves a value undefined or a block open is tested", () => {
  const before = ir("i8 @f(i8 %a)", "%b = shl nuw i8 1, %a; br label %C; C:; ret i8 %b");
  const { text } = reduceText("a.ll", before, (candidate) => {
    if (/define.*\{/.test(candidate)) {
      assertMatch(candidate, /(ret|unreachable|br).*\s*\}/);
      if (/shl.*%a/.test(candidate)) assertMatch(candidate, /\(.*%a.*\)|%a =/);
    }
    return /define.*\{[^]*shl.* 1, %a[^]*ret i8 %/.test(candidate);
  });
  assertEquals(text, "define i8 @f(i8 %a) {\n%b = shl i8 1, %a\nret i8 %b\n}\n");
});

Deno.test("no cut that leaves a type or metadata undefined is tested", () => {
  const before = `%T = type { i8 }\n${ir("void @f(%T %t)", "ret void, !note !1")}!1 = !{}\n`;
  reduceText("a.ll", before, (candidate) => {
    if (/\(%T/.test(candidate)) assertMatch(candidate, /%T =/);
    if (/note !1/.test(candidate)) assertMatch(candidate, /!1 =/);
    return /\(%T[^]*note !1/.test(candidate);
  });
});

Deno.test("a text that is no module gets all its tests", () => {
  for (const junk of ["</", "( ) /", "a = b /"]) {
    assertEquals(reduceText("a.ll", junk, (text) => text.includes("/")).text.trim(), "/");
  }
});
