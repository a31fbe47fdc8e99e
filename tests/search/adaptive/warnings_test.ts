import { assertEquals } from "@std/assert";
import { countNewWarnings, warningKinds } from "../../../src/predicate/output/warnings.ts";
import { reduceText, solid } from "../../reducing.ts";

const printing = (...lines) => ({ stdout: "", stderr: lines.join("\n") });

Deno.test("a warning is new by its kind, and one that asks for a removal never is", () => {
  const known = warningKinds(printing(
    "a.c:3:1: warning: assignment to ‘int’ from ‘char *’ [-Wint-conversion]",
    "warning: type `point` should have an upper camel case name",
  ));
  const count = (line) => countNewWarnings(printing(line), known);
  assertEquals(count("a.c:9:9: warning: passing argument 1 of ‘f’ [-Wint-conversion]"), 0);
  assertEquals(count("warning: type `a` should have an upper camel case name"), 0);
  assertEquals(count("a.c:1:5: warning: unused variable ‘a’ [-Wunused-variable]"), 0);
  assertEquals(count("warning: `demo` (bin) generated 3 warnings"), 0);
  assertEquals(count("a.c:1:5: warning: statement with no effect [-Wunused-value]"), 1);
  assertEquals(count("a.py:1: SyntaxWarning: 'int' object is not callable"), 1);
});

Deno.test("a few bytes stay to spare a warning, and many do not", () => {
  const parts = ["short();", "a_far_longer_statement();"];
  const { text } = reduceText("a.c", `${parts.join("\n")}\nbug();\n`, (text) => ({
    verdict: text.includes("bug();") ? "interesting" : "uninteresting",
    hints: {
      newWarnings: parts.filter((part) => !text.includes(part)).length * 2 -
        (text.includes(parts[1]) ? 0 : 1),
    },
  }), { onlyPasses: ["delete"], givens: { hints: {} } });
  assertEquals(solid(text), "short();bug();");
});
