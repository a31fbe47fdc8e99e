import { byteSpans } from "../../src/passes/tokens/byte_spans.ts";
import { reread } from "../../src/passes/tokens/other_readings.ts";
import { splice, tokenPairs } from "../../src/passes/tokens/seams.ts";
import { tokenWindows, wideWindows } from "../../src/passes/tokens/windows.ts";
import { steps } from "./examples.ts";

steps(reread, [
  ["a.php", "eval('a; if (b) { c; } d;');", "eval('a; c; d;');"],
]);

steps(tokenWindows, [
  ["a.txt", "a b c d", "a d"],
]);

steps(splice, [
  ["a.f90", "real :: a = 1, b = 2", "real :: b = 2"],
  ["a.mk", "$(firstword b): c", "b: c"],
  ["a.f90", "m #(1) u (a)", "m u (a)"],
  ["a.sh", "echo ${a}", "echo $a"],
  ["a.rs", "fn f(a: T) -> T { a }", "fn f() {}"],
  ["a.tcl", "a 1\nmark\nb 2\nkram\nc 3\nd 4\ne 5", "a 1\nc 3\nd 4\ne 5"],
  ["a.tcl", "mark a\nputs b\nputs c\nkram", "puts b\nputs c"],
]);

steps(tokenPairs, [
  ["a.tcl", "puts mark bug kram 1", "puts bug 1"],
]);

steps(wideWindows, [
  ["a.txt", "a ( b c d ) e", "a d ) e"],
]);

steps(byteSpans, [
  ["a.txt", "abcdef", "abf"],
]);
