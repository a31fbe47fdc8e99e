import fc from "fast-check";
import { PROFILES } from "../src/syntax/languages.ts";

/** Pieces that mean something in one language or another, so that random text has structure. */
const PIECES = [
  ..."(){}[]<>,;:=+*.&#@$\"'`\\/|\n\n   ",
  ...["\r\n", "\t", "//", "/*", "*/", "--", "<!--", "-->", "</", "/>", "${", "\\{", '"""', "#|"],
  ...["///|", "=>", "->", "::", "\n  ", "\n#if ", "\n#endif\n", "\n#define ", "\xc3\xa9"],
  ...["a", "b", "name", "0", "42", "f(a, b)", "{ a; }", "int ", "fn ", "def ", "let ", "mut "],
  ...["if ", "else ", "struct ", "class ", "namespace ", "template", "return ", "import "],
  ...["typedef ", "table ", "insert into ", "values ", "match ", "(define ", "function "],
];

/** Valid UTF-8, one character a byte. */
export const sourceText = (maxLength) =>
  fc.array(fc.constantFrom(...PIECES), { maxLength, size: "max" }).map((pieces) => pieces.join(""));

export const anyBytes = fc.uint8Array({ maxLength: 60, size: "max" })
  .map((bytes) => String.fromCharCode(...bytes));

export const languageName = fc.constantFrom(...PROFILES.map(({ name }) => name));

/** `MBR_TEST_SCALE=100` runs every property that much longer. */
export function check(numRuns, ...arbitrariesAndPredicate) {
  const scale = Number(Deno.env.get("MBR_TEST_SCALE") ?? 1);
  fc.assert(fc.property(...arbitrariesAndPredicate), { seed: 2026, numRuns: numRuns * scale });
}
