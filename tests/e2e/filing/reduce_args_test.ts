import { assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../../mod.ts";
import { e2e, flagsFor, isBinary, line, lockedDown, MBR } from "../harness.ts";

const SOURCE = "int unused;\nchar f(void) {\n  return -1;\n}\n";
const FLAGS =
  `-std=gnu11 -O2 -g -pipe -D NDEBUG -I . -Wall -Werror=sign-conversion -fno-common -fwrapv
  -fsanitize=null,bounds -funsigned-char -fPIC -c`.split(/\s+/);
const LEAST = ["gcc", "-Werror=sign-conversion", "-funsigned-char", "a.c"];

e2e("the flags that matter stay, and the reports, replay, resume and share/ use them", {
  "a.c": SOURCE,
}, async (box) => {
  const args = ["a.c", "--reduce-args", "--only-pass", "line", "--only-pass", "drop-arguments"];
  args.push(
    "--env",
    "UNUSED=1",
    "--in-place",
    "-j1",
    "--max-tests",
    "14",
    "--",
    "gcc",
    ...FLAGS,
    "a.c",
  );
  await box.mbr(4, args, isBinary ? {} : lockedDown(await flagsFor(box, args)));
  assertLessOrEqual(box.report().reducedCommand.length, FLAGS.length);
  const worker = ["-j0", "--worker", line([...MBR, "worker"])];
  await box.mbr(0, ["resume", "mbr-out", "--anonymize", ...worker]);

  const { command, reducedCommand, final } = box.report();
  assertEquals([command.length, reducedCommand], [FLAGS.length + 2, LEAST]);
  assertEquals([final.files, final.bytes], [1, box.bytes("a.c").length]);
  assertEquals(box.tree("mbr-out/reduced"), { "a.c": box.read("a.c") });
  for (const name of ["report.md", "report.html", "reproduce.sh", "share/report.md"]) {
    assertStringIncludes(box.read(`mbr-out/${name}`), LEAST.slice(0, -1).join(" "));
    assertEquals(/UNUSED|fwrapv/.exec(box.read(`mbr-out/${name}`)), null);
  }
  const { stderr } = await box.mbr(1, [], { program: [box.path("mbr-out/reproduce.sh")] });
  assertStringIncludes(stderr, "sign-conversion]");
}, { needs: ["gcc"], posix: true });

e2e("an argument goes once the files allow it, and then lets them shrink again", {
  "in.txt": "uses-a\nneedle\nfor-b\n",
}, async (box) => {
  const test = box.program(
    "test",
    box.script(`const [a, b] = ["-a", "-b"].map((flag) => args.includes(flag));
if (has("in.txt", "uses-a") && !a) exit(0);
if (b ? !has("in.txt", "for-b") : a) exit(0);
if (!has("in.txt", "needle") || !Deno.env.has("NEEDED")) exit(0);
console.log("failed with", ...args, Deno.env.get("SPARE") ?? "");
exit(1);`),
  );
  const { result, reducedCommand, reducedEnv } = await reduceCommand({
    cwd: box.folder,
    paths: ["in.txt"],
    command: [test, "-a", "-b", box.path("in.txt")],
    env: { SPARE: "x", NEEDED: "y" },
    contains: ["failed"],
    reduceArgs: true,
    output: "out",
  });
  assertEquals(new TextDecoder().decode(result["in.txt"]).trim(), "needle");
  assertEquals([reducedCommand, reducedEnv], [[test, box.path("in.txt")], {
    NEEDED: "y",
  }]);
  const { stdout } = await box.mbr(0, ["replay", "out"]);
  assertEquals(stdout.replace(/\S*[\\/]/, ""), "failed with in.txt \n");
});
