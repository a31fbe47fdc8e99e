import { assert, assertEquals, assertLess } from "@std/assert";
import { compileLimits } from "../../../src/app/cause/limits.ts";
import { compilePermits } from "../../../src/app/cause/permits.ts";
import { Session } from "../../../src/search/session.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, textsOf } from "../../reducing.ts";

const STEPS = Array.from({ length: 40 }, (_, at) => `    n = max(n * ${at}, len("step ${at}"))\n`);
const USED = `def used(n):\n${STEPS.join("")}    return n\n`;
const DATA = JSON.stringify(STEPS.map((text, id) => ({ id, text })));

Deno.test("a search under limits asks about little that they refuse, and drops the rest", () => {
  const files = fileSet({
    "a.json": DATA,
    "a.py": `${USED.replace("\n", '\n    """About."""\n')}def spare():\n    return 1\n`,
    "test_a.py": "print(1)\nassert used(10) == 20  # why\n",
  });
  const limits = {
    pinned: [{ path: "test_a.py", text: "assert used(10) == 20" }],
    codeUnderTest: ["a.py"],
    wholeFiles: ["a.json"],
  };
  const broken = compileLimits(limits, files);
  const session = new Session(files, {}, { hints: {}, permits: compilePermits(limits) });
  let calls = 0;
  for (let request; (request = session.next()); calls++) {
    const candidate = candidateFiles(request.candidate);
    const texts = textsOf(candidate);
    const fails = !broken(candidate) && "a.json" in texts && texts["a.py"]?.includes("def used");
    session.record(request, fails ? "interesting" : "uninteresting");
  }
  const result = textsOf(session.best);
  assertEquals(JSON.parse(result["a.json"]), JSON.parse(DATA));
  assertEquals(result["test_a.py"].trim(), "assert used(10) == 20");
  assert(!/About|spare/.test(result["a.py"]), result["a.py"]);
  assertLess(calls, 40);
});

Deno.test("megabytes of data that must stay whole are passed over", () => {
  const files = fileSet({ "a.json": `[${Array(400).fill(DATA)}]`, "a.txt": "one\nbug\n" });
  const permits = compilePermits({ pinned: [], codeUnderTest: [], wholeFiles: ["a.json"] });
  let looks = 0;
  const session = new Session(files, {}, { permits: (change) => ++looks > 0 && permits(change) });
  for (let request; (request = session.next());) {
    const texts = textsOf(candidateFiles(request.candidate));
    const fails = "a.json" in texts && texts["a.txt"]?.includes("bug");
    session.record(request, fails ? "interesting" : "uninteresting");
  }
  assertEquals(textsOf(session.best)["a.txt"].trim(), "bug");
  assertLess(looks, 100_000);
});

Deno.test("under limits, a C function keeps its last return for as long as it stays", () => {
  const files = fileSet({
    "a.c": "int f() {\n  g();\n  return bug;\n}\nint h() {\n  return 1;\n}\n",
  });
  const permits = compilePermits({ pinned: [], codeUnderTest: [] });
  const session = new Session(files, {}, { permits });
  for (let request; (request = session.next());) {
    const fails = /int f\(\) ?\{[^}]*bug[^}]*\}/.test(
      textsOf(candidateFiles(request.candidate))["a.c"],
    );
    session.record(request, fails ? "interesting" : "uninteresting");
  }
  assertEquals(textsOf(session.best)["a.c"].match(/return \w+/g), ["return bug"]);
});
