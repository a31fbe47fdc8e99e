// What the search makes of the errors that a candidate draws.

import { assert, assertEquals, assertLess, assertLessOrEqual, assertMatch } from "@std/assert";
import { probe } from "../../src/passes/extract/probe.ts";
import { brokenTokens } from "../../src/search/model/breakage.ts";
import { Revision } from "../../src/search/revision.ts";
import { only } from "../passes/examples.ts";
import { fileSet, reduceText, solid } from "../reducing.ts";
import { inGroups, linesOf, oneByOne, weightsOf } from "./toy_passes.ts";

/** A compiler for which `use(a)` needs `int a`, and which fails as wanted while `bug` is there. */
function compile(text) {
  const lines = text.split("\n");
  for (const [at, line] of lines.entries()) {
    const name = /use\((\w+)\)/.exec(line)?.[1];
    if (!name || text.includes(`int ${name};`)) continue;
    const errors = [{ path: "a.c", line: at + 1, column: line.indexOf("use(") + 5 }];
    return { verdict: "uninteresting", hints: { rejection: "name", missing: [name], errors } };
  }
  return text.includes("bug") || { verdict: "uninteresting", hints: { rejection: "valid" } };
}

function reduceC(passes, text, more) {
  const givens = { passes, hints: {}, weights: { ...weightsOf(passes), ...more } };
  return reduceText("a.c", text, compile, { skipPasses: ["layout"], givens });
}

Deno.test("a group that loses a name is tried again without the unit that defines it", () => {
  const text = `${linesOf(200, (at) => `int a${at};`)}bug(use(a77));\n`;
  const run = reduceC([inGroups("lines", /int.*\n/g)], text, { "kind: mend spare": [0, 0, 2] });
  assertEquals(run.text, "int a77;\nbug(use(a77));\n");
  assertLessOrEqual(run.calls, 3);
});

Deno.test("the statement that a cut has broken goes with it", () => {
  const passes = [oneByOne("line", /int.*\n/g, { discards: true })];
  const run = reduceC(passes, "int a;\nbug();\nuse(a);\n", { "kind: mend delete": [0, 7, 2] });
  assertEquals([solid(run.text), run.calls], ["bug();", 3]);
});

Deno.test("an error is found in the text that the candidate was made from", () => {
  const revision = Revision.original(fileSet({ "src/a.c": "one;\ntwo; three;\nfour;\n" }));
  const [file] = revision.parsed;
  const changes = [[0, 5, ""], [5, 8, "a_long_name"]];
  const draft = revision.draft(changes.map(([start, end, text]) => ({ file, start, end, text })));
  const wordAt = (position) =>
    brokenTokens(draft, [position]).map(({ start, end }) => file.text.slice(start, end));
  assertEquals(wordAt({ path: "a.c", line: 1, column: 14 }), ["three"]);
  assertEquals(wordAt({ path: "", line: 2 }), ["four"]);
  assertEquals(wordAt({ path: "b.c", line: 2 }), []);
  assertEquals(wordAt({ path: "a.c", line: 9 }), []);
});

Deno.test("what can hardly parse gets no test, unless the failure has a syntax error itself", () => {
  const text = "int f(int a[2]) { return g(a[0], (a[1] + 1) * 2); }\n";
  const calls = (hints) => {
    const test = (other) =>
      solid(other) === solid(text)
        ? { verdict: "interesting", hints }
        : { verdict: "uninteresting", hints: { rejection: "syntax" } };
    return reduceText("a.c", text, test, { onlyPasses: ["delete-tokens"], givens: { hints } })
      .calls;
  };
  const [wellFormed, malformed] = [calls({}), calls({ isMalformed: true })];
  assert(malformed >= 25, `${malformed}`);
  assertLess(wellFormed, malformed * 0.7);
});

Deno.test("a probe that does not compile is run again without the statement at fault", () => {
  const text =
    `int f(int a, int b) {\n  int c = a + b;\n  return odd(c) / b;\n}\n${" ".repeat(60)}\n` +
    "int main() {\n  return f(1, 0);\n}\n";
  const probes = [];
  reduceText("a.c", text, (other) => {
    probes.push(other);
    const line = other.split("\n").findIndex((own) => /odd\(mbr_note/.test(own)) + 1;
    const hints = line
      ? { rejection: "type", errors: [{ path: "a.c", line }] }
      : { probed: ["0 \t"] };
    return { verdict: "uninteresting", hints };
  }, only([probe], {}));
  assertEquals(probes.length, 2);
  assertMatch(probes[1], /int c = mbr_note.*\s+return odd\(c\) \/ b;/);
});

Deno.test("where a broken statement must stay, only the item that is broken goes", () => {
  const passes = [oneByOne("field", /int a;/g, { discards: true })];
  const test = (text) => {
    if (text.includes("int a;") || !text.includes("A")) return text.includes("bug");
    const errors = [{ path: "a.cc", line: 1, column: text.indexOf("A") + 1 }];
    return { verdict: "uninteresting", hints: { rejection: "type", errors } };
  };
  const weights = { ...weightsOf(passes), "kind: mend trim": [0, 7, 2] };
  const options = { skipPasses: ["layout"], givens: { passes, hints: {}, weights } };
  const run = reduceText("a.cc", "struct S : A, B { int a; bug b; };", test, options);
  assertEquals(solid(run.text), "structS:B{bugb;};");
});
