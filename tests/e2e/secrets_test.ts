import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import fc from "fast-check";
import { splitWords } from "../../src/app/startup/split_words.ts";
import { git } from "../workspace/folders.ts";
import { BY_LINES, denoFolder, e2e, isBinary, lockedDown } from "./harness.ts";

const POSIX = { posix: true };
const PYTHON = { posix: true, needs: ["python3"] };

/** Keys of 36 letters and digits, the same on every run. */
function keys(seed, names) {
  const key = fc.stringMatching(/^(?:[a-z][A-Z][2-9]){12}$/).filter((text) =>
    new Set(text).size > 16
  );
  const made = fc.sample(key, { seed, numRuns: names.length, unbiased: true });
  return Object.fromEntries(names.map((name, at) => [name, made[at]]));
}

/** Each file outside `state/` that has ten characters of a key, in either case. */
function leaks(box, planted, folder = "mbr-out") {
  return [...Deno.readDirSync(box.path(folder))].flatMap(({ name, isDirectory, isFile }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return path === "mbr-out/state" ? [] : leaks(box, planted, path);
    const text = (isFile ? box.read(path) : Deno.readLinkSync(box.path(path))).toLowerCase();
    return Object.entries(planted).flatMap(([place, key]) =>
      key.toLowerCase().match(/.{10}/g).some((piece) => text.includes(piece))
        ? [`${place} in ${path}`]
        : []
    );
  });
}

const mode = (box, path) => Deno.statSync(box.path(path)).mode & 0o777;
const reproduce = (box, code, script = "mbr-out/reproduce.sh") =>
  box.mbr(code, [script], { program: ["sh"] });

// deno-fmt-ignore
const PLACES = [
  "shell", "flag", "argument", "url", "dotenv", "ignored", "global", "pem", "npmrc", "ssh",
  "linked", "outside", "unneeded",
];

for (const seed of [1, 2]) {
  e2e(`keys that the command reads and prints stay in state/ (seed ${seed})`, {}, async (box) => {
    const key = keys(seed, PLACES);
    const files = {
      "../home/.config/git/ignore": "*.mine\n",
      "../home/.kube/config": `token: ${key.outside}\n`,
      "../home/notes/todo.txt": `${key.unneeded}\n`,
      ".gitignore": "local/\n",
      ".env.production": `export DATABASE="postgres://app:${key.dotenv}@db/app"\r\n`,
      "local/settings.yml": `password: ${key.ignored}\n`,
      "local/other.txt": `${key.linked}\n`,
      "app/a.mine": `${key.global}\n`,
      "app/deploy": `-----BEGIN PRIVATE KEY-----\n${key.pem}\n-----END PRIVATE KEY-----\n`,
      "app/.npmrc": `//registry.example/:_authToken=${key.npmrc}\n`,
      "app/.ssh/work": `${key.ssh}\n`,
      "app/input.txt": "hay\nneedle\nguard\n",
      "run.sh": `cd app; all=$(cat ../.env.production ../local/settings.yml a.mine deploy .npmrc \\
  .ssh/work kube/config) || exit 0
grep -q needle input.txt || exit 0
echo "$all" "$@" "$SIGNING_KEY" "$HOME/lib"
echo "error: refused $(echo "$LEVEL" | cut -c 1-20)..." >&2
grep -q guard input.txt || { echo "Assertion $LEVEL failed" >&2; kill -ABRT $$; }
exit 3\n`,
    };
    for (const [path, text] of Object.entries(files)) box.write(path, text);
    const home = box.path("../home");
    Deno.symlinkSync("../local/other.txt", box.path("app/other"));
    Deno.symlinkSync(`${home}/.kube`, box.path("app/kube"));
    Deno.symlinkSync(`${home}/notes`, box.path("app/notes"));
    git(box.folder, "init", "-q");
    const { stdout } = await box.mbr(0, [
      ...["app", "--workspace", ".", "--env", `LEVEL=${key.flag}`, ...BY_LINES, "--json"],
      ...["--", "sh", "run.sh", `--token=${key.argument}`, `https://ann:${key.url}@example.test`],
    ], {
      env: { SIGNING_KEY: key.shell, HOME: home, XDG_CONFIG_HOME: "", DENO_DIR: denoFolder() },
    });

    assertEquals(leaks(box, key), []);
    assertEquals(JSON.parse(stdout), box.report());
    assertEquals(box.report().otherFailures.length, 1);
    assertEquals(box.read("mbr-out/reduced/app/input.txt"), "needle\nguard\n");
    assertMatch(box.read("mbr-out/report.md"), / ~\/lib\nerror: refused \[hidden\]/);
    assertStringIncludes((await reproduce(box, 3)).stdout, key.argument);
  }, { posix: true, needs: ["git"] });
}

/** Reduces a program whose key is too long, by little else than what a probe sees of that key. */
async function probed(box, expression, env = {}) {
  box.write(
    "a.py",
    `import os, hashlib\ndef sign(message):\n    key = ${expression}.encode()\n` +
      `    return hashlib.blake2s(message, key=key)\nsign(b"hello")\n`,
  );
  const passes = ["--only-pass", "probe", "--only-pass", "extract"];
  await box.mbr(0, ["a.py", "--shortest", "-j1", ...passes, "--", "python3", "-S", "a.py"], {
    env,
  });
  return box.read("mbr-out/reduced/a.py");
}

const KEY = keys(3, ["key"]).key;
const STAND_IN = "aA1".repeat(12);

e2e("a probed key from a variable enters the result as a stand-in", {}, async (box) => {
  assertStringIncludes(await probed(box, `os.environ["SEED"]`, { SEED: KEY }), STAND_IN);
}, PYTHON);

e2e("a probed key from outside the project does too", { "../home/key": KEY }, async (box) => {
  const env = { PLACE: box.path("../home/key") };
  assertStringIncludes(await probed(box, `open(os.environ["PLACE"]).read()`, env), STAND_IN);
}, PYTHON);

e2e("a probed value that differs between runs stays an expression", {}, async (box) => {
  assertMatch(await probed(box, "os.urandom(17).hex()"), /urandom\(17\)/);
}, PYTHON);

e2e("a secret file that is a PATH is reduced, and its original is shown nowhere", {
  ".env": "PORT=abc\nSTRIPE=walrus\n",
}, async (box) => {
  await box.mbr(0, [".env", ...BY_LINES, "--", ...box.failsOn({ ".env": "PORT" })]);
  assertEquals(box.read("mbr-out/reduced/.env"), "PORT=abc\n");
  assertEquals(leaks(box, { line: "STRIPE=walrus" }), []);
}, POSIX);

e2e("report.md has no login of a manifest's URL", {
  "a.txt": "needle\n",
  "requirements.txt": "lib @ git+https://ann:walrus@example.test/lib.git\n",
}, async (box) => {
  const args = ["a.txt", "--with", "requirements.txt", ...BY_LINES];
  await box.mbr(0, [...args, "--", ...box.failsOn({ "a.txt": "needle" })]);
  assertStringIncludes(box.read("mbr-out/report.md"), "git+https://[hidden]@example.test");
}, POSIX);

e2e("what only the user may read stays so, in copies and in all of the result", {
  "own/a.txt": "hay\nneedle\n",
  "b.txt": "needle\n",
}, async (box) => {
  Deno.chmodSync(box.path("own"), 0o700);
  Deno.chmodSync(box.path("b.txt"), 0o600);
  const test = `grep -q needle own/a.txt && ls -l b.txt | grep -q '^-rw-------'`;
  await box.mbr(4, [".", "--expect", "0", "--max-tests", "6", "--", "sh", "-c", test]);
  await box.mbr(0, ["resume", "mbr-out"]);
  assertEquals([mode(box, "mbr-out/reduced/own"), mode(box, "mbr-out/reduced/b.txt")], [
    0o700,
    0o600,
  ]);
  for (const name of box.list("mbr-out")) {
    assertEquals(mode(box, `mbr-out/${name}`) & 0o77, 0, name);
  }
  await reproduce(box, 0);
}, POSIX);

e2e("the least flags are enough to honour the global ignore file", {
  "a.txt": "needle\n",
  "notes.mine": "walrus tundra\n",
  "../home/.gitconfig": "[core]\n\texcludesFile = ~/ignored\n",
  "../home/ignored": "*.mine\n",
}, async (box) => {
  const args = [".", "--expect", "0", ...BY_LINES, "--", "grep", "-q", "needle", "a.txt"];
  const env = { HOME: box.path("../home"), DENO_DIR: denoFolder() };
  const locked = lockedDown(
    splitWords((await box.mbr(0, ["permissions", ...args], { env })).stdout),
  );
  await box.mbr(0, args, { ...locked, env: { ...locked.env, ...env } });
  assertEquals(leaks(box, { notes: "walrus tundra" }), []);
}, { posix: true, ignore: isBinary });

e2e("of a linked folder, only the harmless files that the failure needs are exported", {
  "a.txt": "hay\nneedle\n",
  "../lib/a.h": "unneeded\n",
  "../lib/b.h": "needed\n",
  "../lib/c.h": "unneeded\n",
  "../lib/login.yml": "password: hunter2\n",
}, async (box) => {
  Deno.symlinkSync("../lib", box.path("lib"));
  const test = box.failsOn({ "a.txt": "needle", "lib/b.h": "needed", "lib/login.yml": "password" });
  const { stderr } = await box.mbr(0, [".", ...BY_LINES, "--", ...test]);
  assertEquals(box.tree("mbr-out/reduced"), { "a.txt": "needle\n", "lib/b.h": "needed\n" });
  assertStringIncludes(stderr, "not exported without --with: lib/login.yml\n");
  await box.mbr(0, ["replay", "mbr-out"]);
  assertEquals((await reproduce(box, 1)).stderr, "error: boom\n");
  await box.mbr(0, [".", "--with", "lib", "-o", "all", ...BY_LINES, "--", ...test]);
  assertEquals(box.list("all/reduced/lib"), ["a.h", "b.h", "c.h", "login.yml"]);
}, POSIX);

e2e("a value with blanks and commas in a secret file is hidden whole", {
  ".env": "DB_PASSWORD=open sesame please\r\nSMTP_PASS=first77,second88\r\n",
  "a.txt": "hay\nneedle\n",
}, async (box) => {
  const test = "grep -q needle a.txt && cat .env && echo 'error: boom' >&2 && exit 1";
  await box.mbr(0, [".", "--", "sh", "-c", test]);
  for (const name of ["report.md", "report.html", "report.json", "events.ndjson"]) {
    assertEquals(/sesame|second88/.exec(box.read(`mbr-out/${name}`)), null, name);
  }
}, { posix: true });
