import { assert, assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../mod.ts";
import { removeTree } from "../../src/workspace/remove_tree.ts";
import { e2e, flagsFor, isBinary, line, lockedDown, MBR, type Sandbox } from "./harness.ts";

const GIT = { needs: ["git"] };
const SINCE = ["--since", "HEAD", ".", "-o", "../out", "-j1"];

function git(box: Sandbox, ...args: string[]): string {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const run = new Deno.Command("git", { args: [...identity, ...args], cwd: box.folder })
    .outputSync();
  assert(run.success, new TextDecoder().decode(run.stderr));
  return new TextDecoder().decode(run.stdout).trim();
}

/** Commits the sandbox, and then writes these files. One that is `null` is deleted. */
function change(box: Sandbox, files: Record<string, string | null>): void {
  git(box, "init", "-q");
  git(box, "config", "core.autocrlf", "false");
  git(box, "add", ".");
  git(box, "commit", "-qm", "passes");
  for (const [path, text] of Object.entries(files)) {
    if (text === null) Deno.removeSync(box.path(path));
    else box.write(path, text);
  }
}

const changedLines = (diff: string) => diff.match(/^[-+](?![-+]{2}).*/gm);

function settings(isChanged: boolean): Record<string, string> {
  return Object.fromEntries(Array.from({ length: 30 }, (_, file) => [
    `part${file}.conf`,
    Array.from({ length: 100 }, (_, at) => `k${file}_${at} = ${isChanged && at % 10 === 5}\n`)
      .join(""),
  ]));
}

e2e("two needed hunks among 300 take at most 40 tests", settings(false), async (box) => {
  change(box, settings(true));
  const repository = box.tree(".git");
  const test = box.failsOn({ "part7.conf": "k7_35 = true", "part22.conf": "k22_85 = true" });
  const { stdout, stderr } = await box.mbr(0, [...SINCE, "--", ...test]);
  assertStringIncludes(stderr, "the change from 300 hunks in 30 files to 2 hunks in 2 files");
  assertEquals(changedLines(stdout), [
    "-k22_85 = false",
    "+k22_85 = true",
    "-k7_35 = false",
    "+k7_35 = true",
  ]);
  assertLessOrEqual(box.report("../out").tests.executed, 40);
  assertEquals(box.tree(".git"), repository);

  git(box, "checkout", ".");
  git(box, "apply", "../out/reduction.diff");
  for (const [path, text] of Object.entries(box.tree("../out/reduced"))) {
    assertEquals(text, box.read(path));
  }
}, GIT);

const SHOP = {
  ".gitignore": "*.log\n",
  "shop.py": "def price(count, each):\n    total = count * each\n" +
    "    return total - 10 if count >= 10 else total\n",
  "test_shop.py": "from shop import price\n\ndef test_ten():\n    assert price(10, 5) == 40\n",
};

e2e("a failing pytest is traced to one token", SHOP, async (box) => {
  change(box, {
    "shop.py": "def price(count, each):\n    cost = count * each\n" +
      "    return cost - 10 if count > 10 else cost\n",
  });
  const { stdout } = await box.mbr(0, [...SINCE, "--", "pytest-3", "-q"]);
  assertEquals(changedLines(stdout), [
    "-    return total - 10 if count >= 10 else total",
    "+    return total - 10 if count > 10 else total",
  ]);
}, { needs: ["git", "pytest-3"], posix: true });

const MIXED = {
  ".gitignore": "*.log\n",
  "gone": "a\n",
  "spare": "b\n",
  "café x.txt": "1\r\n2\r\n",
};
const MIXED_CHANGE = {
  "gone": null,
  "spare": null,
  "café x.txt": "0\r\n1\r\n2\r\nbad\r\n",
  "new/file": "hay\nneedle\nhay\n",
  "new/other": "hay\n",
  "run.log": "ignored\n",
};
const MIXED_TEST = `if (!exists("gone") && has("new/file", "needle") && has("café x.txt", "bad")) {
  fail("error: boom");
}`;
const MIXED_RESULT = {
  ".gitignore": "*.log\n",
  "café x.txt": "1\r\n2\r\nbad\r\n",
  "new/file": "needle\n",
  "spare": "b\n",
};

e2e("new and deleted files count, also on a worker and after the checkout has gone", MIXED, async (
  box,
) => {
  change(box, MIXED_CHANGE);
  await box.mbr(4, [...SINCE, "--max-tests", "9", "--", ...box.script(MIXED_TEST)]);
  for (const name of box.list()) removeTree(box.path(name));
  await box.mbr(0, ["resume", "../out", "-j0", "--worker", line([...MBR, "worker"])]);
  assertEquals(box.tree("../out/reduced"), MIXED_RESULT);
  assertStringIncludes(box.read("../out/report.md"), "+needle");
}, GIT);

e2e("it works under the least permissions, and in the library", MIXED, async (box) => {
  change(box, MIXED_CHANGE);
  const command = box.script(MIXED_TEST);
  const args = [...SINCE, "--", ...command];
  await box.mbr(0, args, lockedDown(await flagsFor(box, args)));
  assertEquals(box.tree("../out/reduced"), MIXED_RESULT);

  const options = { cwd: box.folder, paths: ["."], since: "HEAD", command };
  const { result, diff } = await reduceCommand(options);
  assertEquals(Object.keys(result), ["café x.txt", "new/file"]);
  assertEquals(diff, box.bytes("../out/reduction.diff"));
}, { ...GIT, ignore: isBinary });

e2e("a file may have become a folder, and a folder a file", {
  "a": "1\n",
  "b/c": "2\n",
  "d": "3\n",
}, async (box) => {
  change(box, { "a": null, "b/c": null, "b": null, "d": null, "a/x": "4\n", "d/x": "5\n" });
  box.write("b", "6\n");
  const test = box.script(`if (exists("a/x") && !exists("b/c")) fail("error: boom");`);
  await box.mbr(0, [...SINCE, "--", ...test]);
  assertEquals(Object.keys(box.tree("../out/reduced")), ["a/x", "b", "d"]);
}, GIT);

e2e("a revision that cannot serve is refused", { "a.txt": "bad\n" }, async (box) => {
  const refusal = async (code: number, revision: string) =>
    (await box.mbr(code, [
      "check",
      "--since",
      revision,
      ".",
      "--",
      ...box.failsOn({ "a.txt": "bad" }),
    ]))
      .stderr;
  assertStringIncludes(await refusal(2, "HEAD"), "needs a git repository");
  change(box, {});
  assertStringIncludes(await refusal(2, "HEAD"), "no reducible file differs from HEAD");
  box.write("a.txt", "bad\nworse\n");
  assertStringIncludes(await refusal(2, "mian"), 'git knows no revision called "mian"');
  assertStringIncludes(await refusal(3, "HEAD"), "the revision HEAD fails too");
  const otherwise = box.script(`has("a.txt", "worse") ? fail("error: boom") : exit(2);`);
  const { stderr } = await box.mbr(0, ["check", "--since", "HEAD", ".", "--", ...otherwise]);
  assertStringIncludes(stderr, "the revision does not pass either");
}, GIT);

e2e(
  "a run in a subfolder says where its diff applies",
  { "my lib/a.txt": "good\n" },
  async (box) => {
    change(box, { "my lib/a.txt": "bad\n" });
    const command = box.failsOn({ "a.txt": "bad" });
    const output = box.path("../out");
    await reduceCommand({ cwd: box.path("my lib"), paths: ["."], since: "HEAD", command, output });
    assertEquals(box.report("../out").since.folder, "my lib");
    assertStringIncludes(box.read("../out/report.md"), "The folder `my lib` of commit");
  },
  GIT,
);

/** Writes and commits these files, and gives the commit. */
function commit(box: Sandbox, subject: string, files: Record<string, string>): string {
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  git(box, "add", ".");
  git(box, "commit", "-qm", subject);
  return git(box, "rev-parse", "HEAD");
}

e2e("the commit at fault is named, and only its change is reduced", { "a.txt": "0\n" }, async (
  box,
) => {
  change(box, {});
  const base = git(box, "rev-parse", "HEAD");
  const commits = Array.from({ length: 12 }, (_, at) =>
    commit(box, `Step ${at}`, {
      "a.txt": `${at < 4 ? "fine" : "bad"}\nsame\n${at}\n`,
      [`new${at}.txt`]: "new\n",
    }));
  // The failure needs an untracked file, which every commit gets.
  box.write("input.txt", "data\n");
  const command = box.failsOn({ "a.txt": "bad", "input.txt": "data" });
  const args = [...SINCE.with(1, base), "--", ...command];
  const repository = box.tree(".git");
  const flags = isBinary ? undefined : lockedDown(await flagsFor(box, args));
  const { stdout, stderr } = await box.mbr(0, args, flags);
  assertEquals(changedLines(stdout), ["-fine", "+bad"]);
  assertStringIncludes(stderr, `at fault: commit ${commits[4].slice(0, 12)} (Step 4)`);
  for (const page of ["md", "html"]) {
    assertStringIncludes(box.read(`../out/report.${page}`), "(Step 4)");
  }
  const { since, tests } = box.report("../out");
  assertEquals(since.commit, commits[3]);
  assertEquals(since.culprit, { commit: commits[4], subject: "Step 4", suspects: 1 });
  assertLessOrEqual(tests.executed, 16);
  assertEquals(box.tree(".git"), repository);
  const reduced = box.tree("../out/reduced");
  assertEquals(reduced["a.txt"], "bad\nsame\n3\n");
  assertEquals(["new3.txt" in reduced, "new4.txt" in reduced], [true, false]);

  const options = { cwd: box.folder, paths: ["."], since: base, command };
  assertEquals((await reduceCommand(options)).culprit, since.culprit);
}, GIT);

e2e("a bisection runs on a worker, and its run resumes without git", { "a.txt": "0\n" }, async (
  box,
) => {
  change(box, {});
  const lines = (word: string) => Array.from({ length: 9 }, (_, at) => `${word}${at}\n${at}\n`);
  commit(box, "Harmless", { "a.txt": lines("fine").join("") });
  const bad = commit(box, "Harmful", { "a.txt": lines("bad").join("") });
  const worker = ["-j0", "--worker", line([...MBR, "worker"])];
  const test = box.failsOn({ "a.txt": "bad4" });
  const args = ["--since", "HEAD~2", ".", "-o", "../out", "--max-tests", "7", ...worker];
  await box.mbr(4, [...args, "--", ...test]);
  for (const name of box.list()) removeTree(box.path(name));
  const { stdout } = await box.mbr(0, ["resume", "../out"]);
  assertEquals(changedLines(stdout), ["-fine4", "+bad4"]);
  assertEquals(box.report("../out").since.culprit.commit, bad);
}, GIT);

e2e("uncommitted work may be at fault", { "a.txt": "0\n" }, async (box) => {
  change(box, {});
  commit(box, "Harmless", { "a.txt": "fine\n" });
  box.write("a.txt", "bad\n");
  const args = [...SINCE.with(1, "HEAD~"), "--", ...box.failsOn({ "a.txt": "bad" })];
  const { stdout, stderr } = await box.mbr(0, args);
  assertEquals(changedLines(stdout), ["-fine", "+bad"]);
  assertStringIncludes(stderr, "at fault: the uncommitted work");
}, GIT);

e2e("no cut breaks a test that passes at both ends", { "a.txt": "old\n" }, async (box) => {
  change(box, { "a.txt": "spare\nnew\nbad\n" });
  // Without either version of the feature, the second test fails in the same way.
  const suite = box.script(`
    const works = has("a.txt", "old") || has("a.txt", "new");
    console.log(works ? "ok 1 - plain" : "not ok 1 - plain");
    if (!works || has("a.txt", "bad")) fail("error: boom");`);
  await box.mbr(0, [...SINCE, "--", ...suite]);
  assertEquals(box.read("../out/reduced/a.txt"), "old\nbad\n");
}, GIT);

e2e("what a sparse checkout leaves out is not deleted", {
  "in/a.txt": "good\n",
  "out/b.txt": "b\n",
}, async (box) => {
  change(box, { "in/a.txt": "bad\n" });
  git(box, "sparse-checkout", "set", "--cone", "--sparse-index", "in");
  const { stderr } = await box.mbr(0, [...SINCE, "--", ...box.failsOn({ "in/a.txt": "bad" })]);
  assertStringIncludes(stderr, "has 1 hunk in 1 file");
  assertEquals(box.tree("../out/reduced"), { "in/a.txt": "bad\n" });
}, GIT);

e2e("git starts a few times, however many files it has to convert", {
  "sub/.gitattributes": "*.txt text eol=crlf\n",
  ...Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`sub/f ${at}.txt`, `${at}\r\n`])),
}, async (box) => {
  change(box, { "sub/f 7.txt": "7\r\nbad\r\n" });
  box.write("../trace", "");
  const trace = box.path("../trace");
  const args = ["check", "--since", "HEAD", ".", "--", ...box.failsOn({ "f 7.txt": "bad" })];
  const { stderr } = await box.mbr(0, args, { cwd: box.path("sub"), env: { GIT_TRACE: trace } });
  assertStringIncludes(stderr, "has 1 hunk in 1 file");
  assertLessOrEqual(box.read("../trace").match(/built-in: git/g).length, 5);
}, GIT);

e2e("the time of a run counts the reading of the revision", { "a.txt": "good\n" }, async (box) => {
  change(box, { "a.txt": "bad\n", ".git/info/attributes": "a.txt filter=slow\n" });
  git(box, "config", "filter.slow.smudge", "sleep 1; cat");
  await box.mbr(0, [...SINCE, "--", ...box.failsOn({ "a.txt": "bad" })]);
  assertLessOrEqual(1, JSON.parse(box.read("../out/events.ndjson").split("\n")[0]).seconds);
}, { ...GIT, posix: true });
