import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../../mod.ts";
import { e2e, flagsFor, isBinary, lockedDown } from "../harness.ts";

const PROFILE = { extends: "python", extensions: "tpl", rewrites: [["\\bint\\('0'\\)", "0"]] };
const FILES = {
  "bug.tpl": "a = 1\nprint(a // int('0'))\n",
  "my profile.JSON": `\ufeff${JSON.stringify(PROFILE, null, 1).replaceAll("\n", "\r\n")}`,
};
const REDUCED = "a = 1\nprint(a // 0)\n";
const dividing = (box) => box.failsOn({ "bug.tpl": ["a = 1", "print(a // ", "0"] });

e2e(
  "a user's profile works under the least permissions, and resume needs no file",
  FILES,
  async (box) => {
    const args = ["bug.tpl", "--language", "my profile.JSON", "--only-pass", "rewrite"];
    args.push("--max-tests", "1", "--", ...dividing(box));
    await box.mbr(4, args, isBinary ? {} : lockedDown(await flagsFor(box, args)));
    Deno.removeSync(box.path("my profile.JSON"));
    await box.mbr(0, ["resume", "mbr-out"]);
    assertEquals(box.read("mbr-out/reduced/bug.tpl"), REDUCED);
  },
);

e2e("reduceCommand takes a profile or its path", FILES, async (box) => {
  for (const language of [PROFILE, "my profile.JSON"]) {
    const { result } = await reduceCommand({
      cwd: box.folder,
      paths: ["bug.tpl"],
      command: dividing(box),
      onlyPasses: ["rewrite"],
      language,
    });
    assertEquals(new TextDecoder().decode(result["bug.tpl"]), REDUCED);
  }
});

e2e(
  "mbr languages prints a profile to start from, and a slip in it is named",
  FILES,
  async (box) => {
    assertMatch((await box.mbr(0, ["languages"])).stdout, /^python +\.py\b/m);
    const { stdout } = await box.mbr(0, ["languages", "python"]);
    box.write("p.json", stdout.replace('"lineComments"', '"lineComment"'));
    const { stderr } = await box.mbr(2, ["bug.tpl", "--language", "p.json", "--", "python3"]);
    assertStringIncludes(stderr, 'in p.json, there is no field "lineComment"');
    assertStringIncludes(stderr, 'did you mean "lineComments"?');
  },
);
