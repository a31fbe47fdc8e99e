import { forwardStores } from "../../src/passes/eliminate/stores.ts";
import { mergeDeclarations } from "../../src/passes/finish/declarations.ts";
import { steps } from "./examples.ts";

const inMain = (rows) =>
  rows.map((
    [path, ...texts],
  ) => [path, ...texts.map((text) => `int a, b[2]; int main() { ${text} }`)]);

steps(forwardStores, [
  ...inMain([
    ["a.c", "b[1] = f(); h(); g(b[1]);", "h(); g(f());"],
    ["a.c", "a = 1; f(a); a = 2 + 3; g(a * 2);", "a = 1; f(a); g((2 + 3) * 2);"],
    ["a.c", "a = 1; f(a); a = 2; g(a);", "f(1); a = 2; g(a);"],
    ["a.c", "a = 3; a ^= f();", "a = 3 ^ f();"],
    ["a.c", "for (a = 0; (a <= 4); a += 1) { f(); } g(a);", "a = 5; g(a);"],
    ["a.c", "for (a = 7; a > (-3); --a) f(a);", "a = 7; f(a);"],
  ]),
  ["a.py", "a.b = f()\nh()\ng(a.b)\n", "h()\ng(f())\n"],
]);

steps(mergeDeclarations, [
  ["a.c", "static int a; static int *b = &a; long c;", "static int a, *b = &a; long c;"],
  ["a.lua", "local a\nlocal b", "local a, b"],
  ["a.c", "struct S { char a; char b[2]; };", "struct S { char a, b[2]; };"],
]);
