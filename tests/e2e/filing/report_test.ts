import { assert, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { BY_LINES, e2e, flagsFor, haystack, isBinary, line, lockedDown, MBR } from "../harness.ts";

const LISTS_LINES = `const text = read("in.txt");
if (text.includes("needle")) fail("boom in " + text.split("\\n").length + " lines");`;

e2e("report.md has the output on the very result when a budget runs out, also after resume", {
  "in.txt": haystack(40, { 7: "needle" }),
}, async (box) => {
  const check = () => {
    const lines = box.read("mbr-out/reduced/in.txt").split("\n").length;
    assertStringIncludes(box.read("mbr-out/report.md"), `\nboom in ${lines} lines\n`);
    return lines;
  };
  const rest = ["--contains", "boom", "--max-tests", "5", "-j1", "--", ...box.script(LISTS_LINES)];
  await box.mbr(4, ["in.txt", ...rest]);
  assert(check() < 41);
  await box.mbr(4, ["resume", "mbr-out", "--max-tests", "2"]);
  check();
});

e2e("a result brings no new warning for the sake of a few bytes, unless it is minified", {
  "a.c": "static unsigned long long f(int a) {\n  return missing;\n}\n",
}, async (box) => {
  const args = ["a.c", "--", "gcc", "-fsyntax-only", "a.c"];
  await box.mbr(0, args);
  assertNotMatch(box.read("mbr-out/report.md"), /warning/);
  assert(box.report().final.bytes <= 24, box.read("mbr-out/reduced/a.c"));
  await box.mbr(0, ["--minify", "-o", "least", ...args]);
  assertMatch(box.read("least/report.md"), /-Wimplicit-int/);
}, { needs: ["gcc"] });

e2e("report.md has the tool's version, a small project whole, and how to install it", {
  "in.txt": "hay\nneedle\n",
  "package.json": '{"dependencies": {"left-pad": "1.3.0"}}\n',
  "package-lock.json": '{"lockfileVersion": 3}\n',
  "server.pem": "private key\n",
}, async (box) => {
  const args = ["--workspace", ".", "in.txt", ...BY_LINES, "--contains", "boom"];
  const command = ["--", ...box.script(LISTS_LINES)];
  const worker = ["-j0", "--worker", line([...MBR, "worker"]), "-o", "../remote"];
  const flags = await flagsFor(box, [...args, ...command]);
  await box.mbr(0, [...args, ...command], isBinary ? {} : lockedDown(flags));
  const report = box.read("mbr-out/report.md");
  assertStringIncludes(report, '```json\n{"dependencies": {"left-pad": "1.3.0"}}\n```');
  assertStringIncludes(report, "```sh\nnpm install\ndeno run");
  assertMatch(report, new RegExp(`^deno: +deno ${Deno.version.deno}.*\nsystem: .+, \\w+$`, "m"));
  assertNotMatch(report, /private key|lockfileVersion/);

  await box.mbr(0, [...args, ...worker, ...command]);
  assertMatch(box.read("../remote/report.md"), /^deno: deno .*\n```$/m);
});
