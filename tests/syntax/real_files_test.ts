// The approximate profiles, on other people's files from Debian's packages.

import { assert, assertArrayIncludes, assertEquals } from "@std/assert";
import { languageNamed } from "../../src/syntax/languages.ts";
import { Names } from "../../src/syntax/names/names.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";

const DEMOS = "/usr/share/ruby-rouge/demos";

/** By profile: a file, and some names that it defines. */
const FILES = [
  ["php", "/usr/share/php/Psr/Log/LoggerTrait.php", "LoggerTrait emergency message"],
  ["ocaml", "/usr/lib/ocaml/map.ml", "Make height bal"],
  ["haskell", "/usr/lib/hugs/packages/base/Data/Tree.hs", "Tree drawTree flatten"],
  ["fortran", "/usr/lib/gcc/x86_64-linux-gnu/12/finclude/omp_lib.f90", "omp_lib omp_lock_kind"],
  ["cmake", "/usr/share/cmake-3.25/Modules/FindBISON.cmake", "BISON_TARGET BisonInput"],
  ["make", "/usr/share/dpkg/buildtools.mk", "dpkg_buildtool_setvar"],
  ["tcl", "/usr/share/tcltk/tcl8.6/history.tcl", "history HistAdd"],
  ["scala", `${DEMOS}/scala`, "Greeter sayHi"],
  ["dart", `${DEMOS}/dart`, "collection"],
  ["julia", `${DEMOS}/julia`, "mandel maxiter"],
  ["elixir", `${DEMOS}/elixir`, ""],
  ["r", `${DEMOS}/r`, "dbenford cumprobs"],
  ["assembly", `${DEMOS}/nasm`, ""],
  ["glsl", `${DEMOS}/glsl`, "worldMatrix vertexColor"],
  ["ruby", "/usr/lib/ruby/3.1.0/ostruct.rb", "OpenStruct each_pair"],
];

function assertReads(name, bytes, defined) {
  const file = new ParsedFile({ path: name, bytes }, languageNamed(name));
  const { texts, balanced } = file.tokens;
  assert(balanced);
  const paired = new Set(Array.from(file.blocks.values(), ({ closer }) => closer));
  const isLoose = (text, at) => file.language.closers.has(text) && !paired.has(at);
  assertEquals(texts.filter(isLoose), []);
  const names = new Names([file]).defined.map(({ text }) => text);
  assertArrayIncludes(names, defined.match(/\S+/g) ?? []);
}

for (const [name, path, defined] of FILES) {
  Deno.test(`the ${name} profile pairs every bracket and closer of ${path}`, () => {
    assertReads(name, Deno.readFileSync(path), defined);
  });
}

const COMPILERS = {
  assembly: ["gcc -S -o - -x c -", "square sum"],
  mlir: ["clang -S -emit-llvm -o - -x c - | mlir-translate-14 --import-llvm", "@square @sum %arg0"],
};

for (const [name, [compiler, defined]] of Object.entries(COMPILERS)) {
  Deno.test(`the ${name} profile reads what a compiler writes`, () => {
    const source = `struct P { int a, b; }; static int square(int x) { return x * x; }
      int sum(struct P *p, int n) { int s = 0; while (n--) s += square(p[n].a); return s; }`;
    const args = ["-c", `echo "$0" | ${compiler}`, source];
    assertReads(name, new Deno.Command("sh", { args }).outputSync().stdout, defined);
  });
}
