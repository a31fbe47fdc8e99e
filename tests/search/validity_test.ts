import { assert, assertEquals } from "@std/assert";
import { Session } from "../../src/search/session.ts";
import { loopsIn } from "../../src/search/validity/endless_loops.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { languageOf } from "../../src/syntax/languages.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";

const fileOf = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });
const textOf = ([{ bytes }]) => new TextDecoder().decode(bytes);

/** Every candidate that is asked for, and the result. */
function reduced(path, text, test, kept, options = {}) {
  const session = new Session([fileOf(path, text)], options, { kept });
  const asked = [];
  for (let request; (request = session.next());) {
    asked.push(textOf(candidateFiles(request.candidate)));
    session.record(request, test(asked.at(-1)) ? "interesting" : "uninteresting");
  }
  return { asked, best: textOf(session.best).trim() };
}

function balances(text) {
  const brackets = text.replace(/"[^"\n]*"/g, "").replace(/[^(){}"]/g, "");
  const peeled = (left) => /\(\)|\{\}/.test(left) ? peeled(left.replace(/\(\)|\{\}/g, "")) : left;
  return peeled(brackets) === "";
}

for (const strategy of ["adaptive", "classic"]) {
  Deno.test(`no test of the ${strategy} search is spent on a text that has lost its balance`, () => {
    const text = 'int main() {\n  g(1, "a)");\n  f(h(2), "bug here");\n}\n';
    const test = (text) => /f\([^]*"bug/.test(text);
    const { asked, best } = reduced("a.c", text, test, { balance: true }, { strategy });
    assertEquals(asked.filter((text) => !balances(text)), []);
    assert(best.length < 30, best);
    assert(!balances(reduced("a.c", text, test, {}, { strategy }).best));
  });
}

Deno.test("brackets that did not balance are free, while the quotes that did still must", () => {
  const test = (text) => /f\([^]*"bug/.test(text);
  assertEquals(reduced("a.c", '{ f("bug", 1);\n', test, { balance: true }).best, 'f("bug"');
});

Deno.test("a file that is cut without parsing keeps its balance too", () => {
  const lines = Array.from({ length: 9000 }, (_, at) => `(assert (> x${at} (f "a (" ${at})))\n`);
  const test = (text) => text.includes("(> x4567 ");
  const { asked, best } = reduced("a.smt2", lines.join(""), test, { balance: true });
  assert(balances(best) && best.length <= 20, best);
  assert(asked.length < 80, `${asked.length} tests`);
});

// deno-fmt-ignore
const LOOPS = [
  ["c", "void f() { while (1) g(); }", true], ["c", "void f() { for (;;) g(); }", true],
  ["c", "void f() { for (i = 0; i < 9;) g(i); }", true], ["c", "void f() { do g(); while (i < 9); }", true],
  ["c", "void f() { for (i = 0; i < 9; i++) g(i); }", false], ["c", "void f() { while (n--) g(); }", false],
  ["c", "void f() { while (p) p = p->next; }", false], ["c", "void f() { do i++; while (i < 9); }", false],
  ["c", "void f() { do g(); while (0); }", false], ["c", "void f() { for (;;) if (g()) break; }", false],
  ["lua", "while t do t = t + 1 end", true], ["lua", "while t < 9 do t = t + 1 end", false],
  ["lua", "while 0 do f() end", true], ["rb", "while 0 do f() end", true],
  ["lua", "repeat f() until false", true], ["lua", "repeat t = t + 1 until t > 9", false],
  ["py", "while True:\n  f()\n", true], ["py", "while xs:\n  xs.pop()\n", false],
  ["py", "while i < 9:\n  f(i)\n", true], ["js", "while (more()) f();", false],
  ["go", "func f() {\n  for {\n    g()\n  }\n}\n", true],
  ["go", "func f() {\n  for i := 0; i < 9; i++ {\n    g()\n  }\n}\n", false],
  ["rs", "fn f() { loop { g(); } }", true], ["mbt", "fn f() -> Unit {\n  while true {\n    g()\n  }\n}\n", true],
];

Deno.test("a loop is endless if its text shows no way out", () => {
  for (const [extension, text, isEndless] of LOOPS) {
    const file = fileOf(`a.${extension}`, text);
    const loops = loopsIn(new ParsedFile(file, languageOf(file)));
    assertEquals(loops.map((loop) => loop.isEndless), [isEndless], text);
  }
});

Deno.test("a loop that has to stay keeps its bound and its step", () => {
  const text = "local t = 0\nwhile t < 9 do\n  print(t)\n  t = t + 1\n  step(t)\nend\n";
  const test = (text) => /while \w(?: < \w)? do[^]*t \+ 1[^]*step\([^]*end/.test(text);
  const { best } = reduced("a.lua", text, test, { balance: true, loopExits: true });
  assert(/while \w < \w do/.test(best), best);
});
