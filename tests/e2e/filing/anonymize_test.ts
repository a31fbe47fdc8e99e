import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { reduceCommand } from "../../../mod.ts";
import {
  BY_LINES,
  denoFolder,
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
  const rules = [
    "in.py",
    "--env",
    "TUNDRA=hunter2",
    "--shortest",
    "--max-tests",
    "1",
    "--anonymize",
  ];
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

const AS_IT_IS = ["--max-tests", "1", "--anonymize"];

for (const order of ["LE", "BE"]) {
  e2e(`the words of a UTF-16${order} file are replaced, and it stays UTF-16`, {}, async (box) => {
    const units = Buffer.from("\ufeffwalrus tündra\r\nneedle payroll\r\n", "utf16le");
    Deno.writeFileSync(`${box.folder}/a.txt`, order === "BE" ? units.swap16() : units);
    await box.mbr(4, ["a.txt", "--expect", "0", ...AS_IT_IS, "--", "grep", "-qa", "e", "a.txt"]);
    const bytes = Deno.readFileSync(`${box.folder}/mbr-out/share/reduced/a.txt`);
    assertMatch(new TextDecoder(`utf-16${order}`).decode(bytes), /^(?:name\d+ name\d+\r\n){2}$/);
  }, { posix: true });
}

e2e("a binary file is named as a place where words may be left", {
  "a.bin": "w\0a\0l\0r\0u\0s\0 needle",
}, async (box) => {
  const args = ["a.bin", "--expect", "0", ...AS_IT_IS, "--", "grep", "-qa", "needle", "a.bin"];
  assertMatch((await box.mbr(4, args)).stderr, /binary, so any word may be left in: a\./);
  assertMatch(box.read("mbr-out/share/report.md"), /left in a binary file: `a\./);
}, { posix: true });

e2e("what the output quotes from an ignored file is hidden", {
  ".gitignore": ".env\n",
  ".env": "KEY=hunter2 # of Wälrus\n",
  "a.sh": `. ./.env && echo "error: cannot use ‘$KEY’" && cat .env && exit 3\n`,
}, async (box) => {
  const { stderr } = await box.mbr(4, [".", "--expect", "3", ...AS_IT_IS, "--", "sh", "a.sh"]);
  assertMatch(stderr, /needs installed or ignored files/);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), /hunter|lrus/);
  assertMatch(
    box.read("mbr-out/share/report.md"),
    /KEY=\[hidden\] # of \[hidden\]\n[^]*needs some/,
  );
}, { posix: true });

e2e("a program that prints its own path does not give its folder away", {
  "a.txt": "needle\n",
  "tundra/bin/tool": `#!/bin/sh\ngrep -q needle a.txt && echo "error: in $0" && exit 3\n`,
}, async (box) => {
  const tool = box.path("tundra/bin/tool");
  Deno.chmodSync(tool, 0o755);
  await box.mbr(4, ["a.txt", "--expect", "3", ...AS_IT_IS, "--", tool]);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), SECRETS);
  assertStringIncludes(box.read("mbr-out/share/report.md"), "error: in /path/to/tool/bin/tool");
}, { posix: true });

e2e("share/ works through a link, and make finds its files in the same order of time", {
  "Makefile": "all: walrus\n\t@! grep needle walrus\nwalrus: z\n\t@exit 1\n",
  "z": "",
  "tundra/payroll": "needle bonus\n",
}, async (box) => {
  Deno.symlinkSync("tundra/payroll", box.path("walrus"));
  Deno.utimeSync(box.path("z"), 1e9, 1e9);
  await box.mbr(4, [".", "--contains", "needle bonus", ...AS_IT_IS, "--", "make", "-s"]);
  const { stdout } = await typeLine(box, 2, "mbr-out/share/reproduce.sh");
  assertMatch(stdout, /name\d+ name\d+/);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), SECRETS);
}, { needs: ["make"], posix: true });

e2e("a dependency keeps its name and a public address, but no private one", {
  "node_modules/lib/a.txt": "",
  "package.json": JSON.stringify({
    dependencies: {
      lib: "git+https://jdoe:hunter2@git.walrus.example/lib.git",
      ssh: "git@walrus.example:tundra/ssh.git",
      near: "../payroll",
      open: "git+https://github.com/some/open.git",
      "@scope/plain": "^1.2.3",
    },
  }),
}, async (box) => {
  const command = ["--", "cat", "package.json", "node_modules/lib/a.txt"];
  await box.mbr(4, [".", "--expect", "0", "--contains", "lib", ...AS_IT_IS, ...command]);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), SECRETS);
  const { dependencies } = JSON.parse(box.read("mbr-out/share/reduced/package.json"));
  assertEquals(Object.keys(dependencies), ["lib", "ssh", "near", "open", "@scope/plain"]);
  assertEquals(dependencies["@scope/plain"], "^1.2.3");
  assertStringIncludes(dependencies.open, "https://github.com/some/open.git");
}, { posix: true });

e2e("no part of a key stays if only its length, alphabet or prefix matters", {
  "a": "kWalrus4417xTundra\n4417-b0b-cafe-f00d\nghp_Payroll77Bonus\n",
}, async (box) => {
  const test = `sed -n 2p a | grep -Eqx '[0-9a-f-]{18}' &&
sed -n 1p a | grep -Eqx '.{18}' && sed -n 3p a | grep -Eqx 'ghp_.{14}'`;
  box.write("../bin/check", `#!/bin/sh\n${test}\n`);
  const env = { PATH: `${box.path("../bin")}:${Deno.env.get("PATH")}` };
  await box.mbr(4, ["a", "--expect", "0", ...AS_IT_IS, "--", "check"], { env });
  assertMatch(
    box.read("mbr-out/share/reduced/a"),
    /^[q-zQ-Z0-2]{18}\n(?!.*(?:4417|b0b|cafe))[a-f\d-]{18}\nghp_[q-zQ-Z0-2]{14}\n$/,
  );
}, { posix: true });

e2e("a word that is glued to a flag is hidden, and the tool's own flags stay", {
  "a.c": "int x = y;\n",
}, async (box) => {
  const flags = ["-Wall", "-fsyntax-only", "-owalrus", "-isystemtundra", "-MD", "-MFpayroll.d"];
  await box.mbr(4, ["a.c", ...AS_IT_IS, "--", "gcc", ...flags, "a.c"]);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), SECRETS);
  assertMatch(
    box.read("mbr-out/share/report.md"),
    /gcc -Wall -fsyntax-only -oname\d+ -isystemname/,
  );
}, { needs: ["gcc"], posix: true });

e2e("a secret that the failure needs as it is stays out of share/ too", {
  ".env": "TOKEN=hunter2\n",
  "a": "needle\n",
}, async (box) => {
  const test = ["--", "sh", "-c", 'grep -q needle a && grep -qx "TOKEN=$TOKEN" .env'];
  const args = [".", "--expect", "0", "--env", "TOKEN=hunter2", ...AS_IT_IS, ...test];
  assertMatch((await box.mbr(4, args)).stderr, /a secret; that was masked/);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), SECRETS);
}, { posix: true });

e2e("resume loses no edit of share/ or of a report", NEEDS_NEEDLE, async (box) => {
  await box.mbr(4, ["walrus.txt", "--expect", "0", ...BY_LINES, ...AS_IT_IS, "--", ...SEARCH]);
  box.write("mbr-out/share/report.md", "first");
  box.write("mbr-out/report.md", "mine");
  const { stderr } = await box.mbr(0, ["resume", "mbr-out"]);
  assertMatch(stderr, /moved to \S+share.edited\n[^]*moved to \S+report.edited.md/);
  assertEquals(box.read("mbr-out/share.edited/report.md"), "first");
  assertEquals(box.read("mbr-out/report.edited.md"), "mine");
  // With nothing new to share, the user's own redaction is what they would send.
  box.write("mbr-out/share/report.md", "second");
  await box.mbr(0, ["resume", "mbr-out"]);
  assertEquals(box.read("mbr-out/share/report.md"), "second");
  assertEquals(box.list("mbr-out").filter((name) => name.includes("edited")).length, 2);
}, { posix: true });
