import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../../mod.ts";
import {
  BY_LINES,
  e2e,
  flagsFor,
  isBinary,
  line,
  lockedDown,
  MBR,
  REPRODUCE,
  typeLine,
} from "../harness.ts";

const SECRETS = /walrus|tundra|payroll|bonus|4417|hunter|jdoe/i;

e2e("share/ has none of the user's words, and still shows the failure that quoted them", {
  "tundra/payroll.py": `from walrus_rates import RATES\nRATES["bonus for Tundra"]\n`,
  "tundra/walrus_rates.py": `# Walrus Inc. Confidential.\nRATES = {"payroll": 0.4417}\n`,
  "tundra/notes.md": "Walrus\n",
}, async (box) => {
  const rules = ["--workspace", ".", "tundra/payroll.py", "--env", "KEY=hunter2", ...BY_LINES];
  await box.mbr(0, [...rules, "--anonymise", "--", "python3", "-S", "tundra/payroll.py"]);
  const shared = box.tree("mbr-out/share");
  assertNotMatch(JSON.stringify(shared), SECRETS);
  assertEquals(Object.keys(shared).filter((path) => !path.endsWith(".py")), [
    "report.md",
    REPRODUCE,
  ]);
  assertMatch(shared["report.md"], /KeyError: 'text1'[^]*no guarantee[^]*no word/);
  assertStringIncludes(box.read("mbr-out/reduced/tundra/payroll.py"), "bonus");
  const { stderr } = await typeLine(box, 1, `mbr-out/share/${REPRODUCE}`);
  assertStringIncludes(stderr, "KeyError: 'text1'");
}, { needs: ["python3"], posix: true });

e2e("a script's own flags are hidden too, and share/ is written when a budget runs out", {
  "in.py": `import os, sys\nif "--walrus-mode" in sys.argv: {}[os.environ["TUNDRA"]]\n`,
}, async (box) => {
  const rules = ["in.py", "--env", "TUNDRA=hunter2", "--max-tests", "1", "--anonymize"];
  await box.mbr(4, [...rules, "--", "python3", "-S", "in.py", "--walrus-mode"]);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), SECRETS);
  assertMatch(
    box.read("mbr-out/share/report.md"),
    /python3 -S in.py --\w+-\w+\n[^]*set: `NAME\d+=name\d+`[^]*KeyError/,
  );
}, { needs: ["python3"], posix: true });

const FILES = { "walrus.txt": "hay\ntest_payroll overflow\n" };
/** It needs `overflow`, and a word that starts with `test_`. It tells who runs it. */
const TEST = `const word = /test_\\w+/.exec(read(args[0]))?.[0];
const { HOME, USER } = Deno.env.toObject();
if (word && has(args[0], "overflow")) fail("error: " + word + " of " + USER + " in " + HOME + "/lib");`;
const ENV = { HOME: "/data/jdoe", USER: "jdoe" };
const commandIn = (box) => [box.program("check", box.script(TEST)), "walrus.txt"];

function assertShared(box, folder) {
  const shared = box.tree(`${folder}/share`);
  assertNotMatch(JSON.stringify(shared), SECRETS);
  assertMatch(
    shared["report.md"],
    /error: test_name\d+ of user in ~\/lib\n[^]*had to stay: .*`overflow`/,
  );
}

e2e("a word that is needed is listed, and the user's name and home are not", FILES, async (box) => {
  const rules = ["walrus.txt", ...BY_LINES, "--contains", "error: test_payroll", "--anonymize"];
  const args = [...rules, "--", ...commandIn(box)];
  const locked = isBinary ? { env: {} } : lockedDown(await flagsFor(box, args));
  const env = { ...locked.env, ...ENV, DENO_DIR: denoFolder() };
  const { stderr } = await box.mbr(0, args, { ...locked, env });
  assertShared(box, "mbr-out");
  assertMatch(stderr, /no guarantee.*\n.*had to stay: .*overflow/);
});

function denoFolder() {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  return JSON.parse(new TextDecoder().decode(stdout)).denoDir;
}

const NEEDS_NEEDLE = { "walrus.txt": "hay\nneedle payroll\n" };
const SEARCH = ["grep", "-h", "needle", "walrus.txt"];

e2e(
  "resume can add share/ to a stopped run, with only a worker to test on",
  NEEDS_NEEDLE,
  async (box) => {
    await box.mbr(4, [
      "walrus.txt",
      "--expect",
      "0",
      ...BY_LINES,
      "--max-tests",
      "1",
      "--",
      ...SEARCH,
    ]);
    await box.mbr(0, [
      "resume",
      "mbr-out",
      "--anonymize",
      "-j0",
      "--worker",
      line([...MBR, "worker"]),
    ]);
    assertMatch(
      JSON.stringify(box.tree("mbr-out/share/reduced")),
      /^\{"name\d.txt":"name\d name\d\\n"}$/,
    );
  },
  { posix: true },
);

e2e("the library writes share/ too, and so needs a result folder", NEEDS_NEEDLE, async (box) => {
  const options = {
    cwd: box.folder,
    paths: ["walrus.txt"],
    command: SEARCH,
    expect: 0,
    anonymize: true,
  };
  assertMatch(await reduceCommand(options).catch(String), /needs a result folder/);
  await reduceCommand({ ...options, effort: "quick", output: "out" });
  assertNotMatch(JSON.stringify(box.tree("out/share")), /walrus|needle/);
}, { posix: true });
