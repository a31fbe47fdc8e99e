import { searches, steps } from "./examples.ts";

const utf8 = (text) => Buffer.from(text).toString("latin1");

steps("shrink-numbers", [
  ["a.c", "int a = 0x2AUL;", "int a = 1;"],
  ["a.txt", utf8("2024年"), utf8("20年")],
  ["a.txt", utf8("25°C"), "25"],
]);

steps("shrink-strings", [
  ["a.json", '["my/mod", "my/mod/x"]', '["a", "a/x"]'],
]);

searches("shrink-strings", [
  ["a.js", '"there is a bug in here"', "bug", '"bug"', 30],
]);

steps("token-windows", [
  ["a.txt", "a b c d", "a d"],
]);

steps("wide-windows", [
  ["a.txt", "a ( b c d ) e", "a d ) e"],
]);

steps("byte-spans", [
  ["a.txt", "abcdef", "abf"],
]);

steps("shrink-words", [["a.txt", "x".repeat(16) + "y".repeat(16), "x".repeat(16)]]);

searches("shrink-words", [
  ["a.txt", `${"x".repeat(500)}bug${"y".repeat(500)}`, "bug", /^\w{3,40}$/, 40],
]);
