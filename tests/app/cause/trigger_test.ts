import { assertEquals } from "@std/assert";
import { findTrigger, nearMissOf } from "../../../src/app/cause/trigger.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, textsOf } from "../../reducing.ts";

async function nearMissFor(isBad) {
  const files = fileSet({ "a.txt": "web www\nroot admin\nmail cy\n" });
  const fails = (candidate) => Promise.resolve(isBad(textsOf(candidateFiles(candidate))["a.txt"]));
  const passes = async (candidate) => !await fails(candidate);
  const { trigger } = await findTrigger(files, [], ["run", "a.txt"], { fails, passes });
  const near = nearMissOf(fileSet({ "a.txt": "root admin\n" }), trigger);
  return near && textsOf(candidateFiles(near))["a.txt"];
}

Deno.test("a trigger has a near miss only if the original succeeds on that", async () => {
  assertEquals(await nearMissFor((text) => text.includes("root admin")), "root admia\n");
  assertEquals(await nearMissFor((text) => text.includes("root")), undefined);
});
