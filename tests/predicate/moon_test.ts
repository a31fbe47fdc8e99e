import { assert } from "@std/assert";
import { decideFailure } from "../../src/predicate/decide_failure.ts";
import { describeFailure } from "../../src/predicate/describe_failure.ts";
import { accepts, filesOf, kept, seen } from "./observations.ts";

const FOLDER = new URL("../../testdata/moon/", import.meta.url);
const inputs = filesOf({ "a.mbt": "fn alpha() -> Int { missing_one }\nfn other() -> Int { 2 }\n" });

for (const { name } of Deno.readDirSync(FOLDER)) {
  if (!name.endsWith(".txt")) continue;
  Deno.test(`moon's failure is told from another: ${name}`, () => {
    const sections = Deno.readTextFileSync(new URL(name, FOLDER)).split(/^=== /m);
    const text = (title: string) =>
      sections.find((section) => section.startsWith(title))?.slice(title.length + 1);
    const [original, other] = ["original", "another bug"].map((run) => ({
      code: 255,
      stdout: text(`${run}: stdout`),
      stderr: text(`${run}: stderr`),
    }));
    const failure = kept(decideFailure({}, [{ observation: seen(original) }], { inputs }));
    const shown = describeFailure(failure).join("\n");
    assert(!/failed (?:when|to run)/.test(shown), shown);
    assert(!accepts(failure, other), shown);
    const moved = (output = "") => output.replace(/a\.mbt:\d/g, "a.mbt:7").replace('"t"', '"a"');
    const smaller = { code: 255, stdout: moved(original.stdout), stderr: moved(original.stderr) };
    assert(accepts(failure, smaller), shown);
  });
}
