import { assert, assertEquals, assertLess, assertLessOrEqual } from "@std/assert";
import { STUBBORN } from "../../../bench/stubborn_inputs.ts";
import { simulate } from "../../../bench/virtual_clock.ts";
import { erasure } from "../../../src/edit/proposals.ts";
import { dropUnused } from "../../../src/passes/eliminate/unused.ts";
import { only } from "../../passes/examples.ts";
import { ADAPTIVE_PASSES } from "../../../src/passes/adaptive_passes.ts";
import { Session } from "../../../src/search/session.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, hasAll, reduceText, textOf, textsOf } from "../../reducing.ts";

const count = (text, part) => text.split(part).length - 1;

Deno.test("2 MB of records that must stay lose their fields, and no tree is large", () => {
  const { input } = STUBBORN["JSON records"](20_000);
  let largest = 0;
  const watch = {
    name: "watch",
    propose(document) {
      largest = Math.max(largest, document.size);
      return [];
    },
  };
  const session = new Session(input, {}, { passes: [...ADAPTIVE_PASSES, watch] });
  for (let calls = 0; calls < 200 && session.best[0].bytes.length > 1.5e6; calls++) {
    const request = session.next();
    const [before, text] = [session.best, textOf(candidateFiles(request.candidate)[0].bytes)];
    const isInteresting = count(text, '"id":') === 20_000;
    session.record(request, isInteresting ? "interesting" : "uninteresting");
    if (session.best !== before) {
      assert(textOf(session.best[0].bytes) === text, "it was not tested");
    }
  }
  assertLess(session.best[0].bytes.length, 1.5e6);
  assertLessOrEqual(largest, 128 * 1024);
  assertEquals(session.faults, []);
  // The report marks these in the original.
  const original = textOf(input[0].bytes);
  const kept = session.survivors().map(({ start, end }) => original.slice(start, end)).join("");
  assertEquals(count(kept, '"id":'), 20_000);
});

Deno.test("a window drops what is unused, but not what the rest of the input uses", () => {
  const names = Array.from({ length: 9000 }, (_, at) => `function_${at}_of_the_library`);
  const used = names.filter((_, at) => at % 100 === 0);
  const text = names.map((name) => `int ${name}(void) { return 1 + 2 + 3; }\n`).join("") +
    `main(${used.join(", ")});\n`;
  const session = new Session(
    fileSet({ "a.c": text }),
    { skipPasses: ["layout"] },
    only([dropUnused]).givens,
  );
  const isWhole = hasAll("main(", ...used.map((name) => `int ${name}(`));
  let calls = 0;
  for (let request; (request = session.next()); calls++) {
    const holds = isWhole(textOf(candidateFiles(request.candidate)[0].bytes));
    session.record(request, holds ? "interesting" : "uninteresting");
  }
  assertEquals(count(textOf(session.best[0].bytes), "int "), used.length);
  assertLessOrEqual(calls, 40);
});

/** More nodes than one plan takes in, in little text. */
const DENSE = Array.from({ length: 1100 }, (_, at) => `((((((((${at}))))))))\n`);

Deno.test("text with too many nodes for one plan still loses every token that can go", () => {
  const noisy = DENSE.map((line, at) => at % 250 === 7 ? line.replace(")", " x)") : line);
  const wanted = DENSE.join("");
  const run = reduceText("a.c", noisy.join(""), (text) => text.replace(/[ x]/g, "") === wanted, {
    onlyPasses: ["delete-tokens"],
  });
  assertEquals(run.text.replaceAll(" ", ""), wanted);
});

Deno.test("the sweep of --effort max gives the same result on one worker and on eight", () => {
  const dropX = {
    name: "drop-x",
    stage: "max",
    *propose({ files: [file] }) {
      for (const { index: start } of file.text.matchAll(/x/g)) {
        yield erasure("", { file, start, end: start + 1 });
      }
    },
  };
  const text = `${"padding ".repeat(20)}x\n`.repeat(60);
  const [alone, together] = [1, 8].map((workers) => {
    const options = { effort: "max", onlyPasses: ["drop-x"] };
    const session = new Session(fileSet({ a: text }), options, { passes: [dropX] });
    const answerTo = ({ candidate }) => {
      const isInteresting = count(textsOf(candidateFiles(candidate)).a, "x") >= 25;
      return { verdict: isInteresting ? "interesting" : "uninteresting" };
    };
    simulate(session, { workers, answerTo });
    return textsOf(session.best).a;
  });
  assertEquals(count(alone, "x"), 25);
  assertEquals(together, alone);
});
