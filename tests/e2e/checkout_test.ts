import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { splitWords } from "../../src/app/startup/split_words.ts";
import {
  e2e,
  fromSource,
  haystack,
  isBinary,
  line,
  MBR,
  REPRODUCE,
  type Sandbox,
  typeLine,
} from "./harness.ts";

const HAY = haystack(8, { 5: "alpha" });
const POSIX = { posix: true };
const sh = (script: string) => ["--", "sh", "-c", script];
const CRASH = "{ echo 'error: boom' >&2; exit 1; }";

async function reproduces(box: Sandbox): Promise<string> {
  return (await box.mbr(1, [], { program: [box.path(`mbr-out/${REPRODUCE}`)] })).stderr;
}

async function lockedDown(box: Sandbox, args: string[]) {
  const flags = splitWords((await box.mbr(0, ["permissions", ...args])).stdout);
  const env = { LD_LIBRARY_PATH: "" };
  return { flags, program: fromSource(["--no-prompt", ...flags]), env };
}

const CHECKOUT = {
  ".gitignore": ".env\n*.o\n",
  ".env": "TOKEN=secret\n",
  "a.txt": HAY,
  "obj/a.o": "alpha\n",
  "cache/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n",
};

e2e("ignored files that are not needed are nowhere in the result", CHECKOUT, async (box) => {
  const test = box.script(`Deno.copyFileSync("a.txt", "obj/a.txt");
if (has("a.txt", "alpha")) fail("error: boom");`);
  const { stderr } = await box.mbr(0, [".", "--", ...test]);
  assertStringIncludes(stderr, "left out of the copy: .env, cache, obj/a.o");
  assertEquals(box.report().original.files, 2);
  assert(!JSON.stringify(box.tree("mbr-out")).includes("secret"));
});

e2e("needed ones are support, but are never exported", CHECKOUT, async (box) => {
  const test = ["--", ...box.failsOn({ ".env": "TOKEN", "a.txt": "alpha" })];
  const { stderr } = await box.mbr(4, [".", "--max-tests", "9", ...test]);
  assertMatch(stderr, /left out of the copy: cache, obj\/a.o\n.*never reduced or exported: .env\n/);
  await box.mbr(0, ["resume", "mbr-out"]);
  assertEquals(box.tree("mbr-out/reduced"), { "a.txt": "alpha\n" });
  const holders = Object.entries(box.tree("mbr-out")).filter(([, text]) => text.includes("secret"));
  assertEquals(holders.map(([path]) => path), ["state/snapshot/private/.env"]);
  assertEquals(await reproduces(box), "error: boom\n");
});

e2e(
  "--require may need them too, and --no-ignore reduces all but secret ones",
  CHECKOUT,
  async (box) => {
    const test = ["--expect", "0", "--", ...box.finds({ "a.txt": "alpha" })];
    await box.mbr(0, ["check", ".", "--require", line(box.finds({ ".env": "TOKEN" })), ...test]);
    const { stdout } = await box.mbr(0, ["check", ".", "--no-ignore", ...test]);
    assertStringIncludes(stdout, "would reduce 4 files");
  },
);

e2e("a refusal names what was left out", { "moon.mod": "m", "_build/x": "x" }, async (box) => {
  const { stderr } = await box.mbr(3, [".", "--", ...box.failsOn({ "_build/x": "x" })]);
  assertMatch(stderr, /(?:not in|left out of) the copy: _build[^]* --with _build/);
});

e2e("a CMake folder is not offered as support", {
  "CMakeLists.txt": "project(a)\n",
  "build/CMakeCache.txt": "",
}, async (box) => {
  for (const args of [["--", "cmake", "--build", "build"], ["--", "ninja", "-C", "build"]]) {
    const { stderr } = await box.mbr(3, ["check", ".", "--no-sandbox", ...args]);
    assertMatch(stderr, /hint: let the command configure it, as in sh -c 'cmake -B build/);
  }
}, { needs: ["cmake", "ninja"] });

e2e("an unconfined command that reads the user's own files is warned of", {
  "src/lib.py": "def f(): 1 / 0\n",
  "main.py": "import lib\nlib.f()\n",
}, async (box) => {
  const check = async (path: string) =>
    (await box.mbr(0, [
      "check",
      ".",
      "--no-sandbox",
      "--env",
      `PYTHONPATH=${path}`,
      "--",
      "python3",
      "-B",
      "main.py",
    ]))
      .stderr;
  assertMatch(await check(box.path("src")), /your own \S+lib.py .* use relative paths/);
  assert(!(await check("src")).includes("and not its copy"));
}, { needs: ["python3"], posix: true });

const LINKED = {
  "packages/lib/index.txt": HAY,
  "node_modules/tool/cli": '#!/bin/sh\n. "$(dirname "$(realpath "$0")")/main"',
  "node_modules/tool/main": `grep -q alpha "$1" && ${CRASH}`,
  "node_modules/.bin/.keep": "",
  "../outside/log": "mine\n",
};

function link(box: Sandbox, links: Record<string, string>): void {
  for (const [path, target] of Object.entries(links)) Deno.symlinkSync(target, box.path(path));
}

e2e(
  "links lead to the candidate, also on a worker, and never to the user's files",
  LINKED,
  async (box) => {
    link(box, {
      "node_modules/lib": "../packages/lib",
      "node_modules/.bin/tool": "../tool/cli",
      "absolute": box.path("packages/lib"),
      "out": "../outside",
      "packages/loop": "..",
    });
    const before = box.read("packages/lib/index.txt");
    await box.mbr(0, [
      ...[".", "-j0", "--worker", line([...MBR, "worker"])],
      ...sh(
        "echo >> out/log; echo >> absolute/index.txt; node_modules/.bin/tool node_modules/lib/index.txt",
      ),
    ]);
    assertEquals(box.read("mbr-out/reduced/absolute/index.txt"), "alpha\n");
    assertEquals(Deno.readLinkSync(box.path("mbr-out/reduced/absolute")), "packages/lib");
    assertEquals([box.read("../outside/log"), box.read("packages/lib/index.txt")], [
      "mine\n",
      before,
    ]);
    assert(!box.exists("mbr-out/reduced/node_modules"));
    assertEquals(await reproduces(box), "error: boom\n");
    assert(!(await box.mbr(0, ["replay", "mbr-out"])).stderr.includes("had been changed"));
  },
  POSIX,
);

e2e("a link that is named is reduced as its target", LINKED, async (box) => {
  link(box, { "in.txt": "packages/lib/index.txt" });
  await box.mbr(0, ["in.txt", "--in-place", ...sh(`grep -q alpha in.txt && ${CRASH}`)]);
  assertEquals([box.read("in.txt"), box.read("packages/lib/index.txt.orig")], ["alpha\n", HAY]);
}, POSIX);

e2e("locked down, targets are copied, or the cause is named", LINKED, async (box) => {
  link(box, {
    "node_modules/.bin/tool": "../tool/cli",
    "lib": "packages/lib",
    "out": "../outside",
  });
  const args = [
    ".",
    "-o",
    "../result",
    ...sh("cat out/log && node_modules/.bin/tool lib/index.txt"),
  ];
  const narrow = await lockedDown(box, args);
  assertMatch(narrow.flags[1], /^--allow-write=/);
  await box.mbr(0, args, narrow);
  assertEquals(box.read("../result/reduced/lib/index.txt"), "alpha\n");

  link(box, { "node_modules/lib": "../packages/lib" });
  assertStringIncludes((await box.mbr(2, args, narrow)).stderr, "needs symbolic links");
  await box.mbr(0, ["check", ...args], await lockedDown(box, args));
}, { posix: true, ignore: isBinary });

e2e(
  "many exported support files are stored once, and survive an edit",
  { "a.txt": HAY },
  async (box) => {
    for (let file = 0; file < 1001; file++) box.write(`vendor/${file}`, "pristine");
    const test = ["--", ...box.failsOn({ "vendor/7": "pristine", "a.txt": "alpha" })];
    await box.mbr(4, ["a.txt", "--with", "vendor", "-j1", "--max-tests", "1", ...test]);
    assertEquals(Deno.statSync(box.path("mbr-out/reduced/vendor/7")).nlink, 2);
    box.write("mbr-out/reduced/vendor/7", "edited");
    await box.mbr(0, ["replay", "mbr-out"]);
    assertEquals(box.read("mbr-out/reduced.edited/vendor/7"), "edited");
  },
);

const WORKSPACE = {
  "package.json":
    '{ "name": "app", "dependencies": { "used": "file:used", "spare": "file:spare" } }',
  "main.js": 'require("used");\n',
  "used/package.json": '{ "name": "used", "version": "1.0.0", "license": "MIT" }',
  "used/index.js": 'throw new RangeError("boom");\n',
  "spare/package.json": '{ "name": "spare", "version": "1.0.0" }',
};

e2e("npm can install what the result still uses", WORKSPACE, async (box) => {
  const offline = "--offline --no-audit --no-fund --no-update-notifier";
  await typeLine(box, 0, `npm install ${offline}`);
  await box.mbr(0, [
    ".",
    "-o",
    "../out",
    "--only-pass",
    "prune-manifests",
    "--",
    "node",
    "main.js",
  ]);
  assert(!JSON.stringify(box.tree("../out/reduced")).includes("spare"));
  const { stderr } = await typeLine(
    box,
    1,
    `cd ../out/reduced && npm ci ${offline} && node main.js`,
  );
  assertStringIncludes(stderr, "RangeError: boom");
}, { needs: ["npm", "node"], posix: true });
