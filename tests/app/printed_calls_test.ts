import { assertEquals } from "@std/assert";
import { cFamily } from "../../src/app/standalone/c_family.ts";
import { inlineHeaders } from "../../src/app/standalone/inline_headers.ts";
import { printedCalls } from "../../src/app/standalone/printed_calls.ts";

function callsIn(text: string) {
  const output = (text: string) => ({ bytes: new TextEncoder().encode(text), truncated: false });
  const folders = { workspace: "/my p", tmp: "/t" };
  const outcome = { kind: "exit", code: 2 };
  const { calls } = printedCalls({ outcome, stdout: output(text), stderr: output(""), folders });
  return calls.map(({ folder, argv, isBlamed }) => [folder, argv.join(" "), isBlamed]);
}

const posix = { ignore: Deno.build.os === "windows" };

Deno.test("a call is read with its folder, and its paths lead into any copy", posix, () => {
  const printed = [
    "make[1]: Entering directory '/my p/lib'",
    "depbase=`echo a.o | sed 's|x|y|'`;\\",
    "gcc -DV=\\\"1\\\" -MF $depbase.Tpo -c -o a.o `test -f 'a.c' || echo './'`a.c &&\\",
    "mv -f $depbase.Tpo $depbase.Po",
    "make[1]: Leaving directory '/my p/lib'",
    'cd "/my p/b" && ccache /usr/bin/c++ "-I/my p/inc" "-I/my project" -c "/my p/b.cc" 2>&1',
    "FAILED: c.o",
    "clang-17 -c '/my p/c.c'",
    "c.c:1:1: error: it's not gcc's",
    "  process didn't exit successfully: `A=1 rustc --cfg 'a=\"b\"' d.rs` (exit status: 101)",
  ];
  assertEquals(callsIn(printed.join("\n")), [
    ["lib", 'gcc -DV="1" -MF $depbase.Tpo -c -o a.o a.c', false],
    ["b", "/usr/bin/c++ -I../inc -I/my project -c ../b.cc", false],
    ["", "clang-17 -c c.c", true],
    ["", 'rustc --cfg a="b" d.rs', true],
  ]);
});

Deno.test("a call that compiles and links is a unit for each source, with no output", () => {
  const argv = "cc -O2 -MMD -MF a.d -o prog a.c -include x.c B.CPP c.o -lm".split(" ");
  assertEquals(
    cFamily.units({ argv, folder: "" }).map(({ argv, sources }) => [...argv, ...sources].join(" ")),
    ["cc -O2 -include x.c -c a.c", "cc -O2 -include x.c -c B.CPP"],
  );
});

Deno.test("only the macros that set up a system header stay beside its #include", () => {
  const preprocessed = [
    '# 0 "a.c"',
    '# 0 "<built-in>"',
    "#define __GNUC__ 12",
    '# 0 "<command-line>"',
    "#define _GNU_SOURCE 1",
    "#define SIZE 3",
    '# 1 "a.c"',
    '#include "own.h"',
    '# 1 "own.h" 1',
    "#include <sys.h>",
    '# 1 "/usr/include/sys.h" 1 3',
    "int system;",
    '# 2 "own.h" 2',
    "int own;",
    '# 2 "a.c" 2',
    "#include <sys.h>",
    "#pragma pack(1)",
  ].join("\n");
  assertEquals(
    inlineHeaders(preprocessed, { inlines: (path) => !path.startsWith("/"), keepsMacros: false }),
    "#define _GNU_SOURCE 1\n#include <sys.h>\nint own;\n#pragma pack(1)",
  );
});
