import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import fc from "fast-check";
import { loadSnapshot, type SnapshotOptions } from "../../../src/workspace/load_snapshot.ts";
import { git, testInFolder, text, windows, writeTree } from "../folders.ts";

const load = (cwd: string, more: Partial<SnapshotOptions> = {}) =>
  loadSnapshot({ cwd, paths: ["."], commands: [["true"]], ...more });
const sources = (...args: Parameters<typeof load>) =>
  load(...args).snapshot.files.map(({ path }) => path).filter((path) => !path.endsWith("ignore"));

const FILES = ["", "a/", "a/b/", "b/", "b/a/"].flatMap((folder) =>
  ["x", "x.o", "é", "ab", "[x]", "#x", "!x", "x ", "a.o/x"].map((name) => folder + name)
);
// deno-fmt-ignore
const PARTS = [
  "a", "b", "x", "*", "**", "*.o", "?", "??", "a*", "*b", "[ab]", "[!a]", "[^a-w]", "[]x]", "[x]", "[x",
  "\\[x\\]", "[[:alpha:]]b", "é", "\\#x", "#x", "\\!x", "x\\ ", "x\\", "[z-a]", "*[.]o",
];
const line = fc.tuple(
  fc.constantFrom("", "", "/", "!", "!", "!/"),
  fc.array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 3 }).map((all) => all.join("/")),
  fc.constantFrom("", "", "", "/", " ", "\r"),
).map((pieces) => pieces.join(""));
const ignoreFile = fc.tuple(fc.constantFrom("", "", "\ufeff"), fc.array(line, { maxLength: 6 }))
  .map(([start, lines]) => start + lines.join("\n"));

testInFolder("source is what git check-ignore does not name", (top) => {
  writeTree(top, Object.fromEntries([...FILES, "tracked"].map((path) => [path, ""])));
  git(top, "init", "-q");
  git(top, "add", "tracked", "b/a/x.o");
  const places = [".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude"];
  fc.assert(
    fc.property(fc.tuple(...places.map(() => ignoreFile)), (texts) => {
      writeTree(top, Object.fromEntries(places.map((place, at) => [place, texts[at]])));
      const ignored = git(top, "-c", "core.quotePath=false", "check-ignore", ...FILES).split("\n");
      const expected = [...FILES, "tracked"].filter((path) => !ignored.includes(path));
      assertEquals(sources(top), expected.sort());
    }),
    { seed: 1, numRuns: 120 },
  );
}, windows);

testInFolder("tracked files are source in every form of the index", (top) => {
  for (const [at, format] of ["sha1", "sha256"].entries()) {
    const cwd = join(top, format);
    writeTree(cwd, { ".gitignore": "gen/", "gen/kept.c": "", "gen/kept2.c": "", "gen/made.c": "" });
    git(cwd, "init", "-q", `--object-format=${format}`);
    git(cwd, "add", "-f", "--intent-to-add", "gen/kept.c");
    git(cwd, "add", "-f", "gen/kept2.c");
    git(cwd, "update-index", `--index-version=${3 + at}`);
    assertEquals(sources(cwd), ["gen/kept.c", "gen/kept2.c"]);
  }
}, windows);

testInFolder(
  "a split index tracks what its shared part does, less what was removed since",
  (top) => {
    const names = Array.from({ length: 400 }, (_, at) => `gen/${1000 + at}.c`);
    writeTree(top, {
      ".gitignore": "gen/",
      ...Object.fromEntries(names.map((name) => [name, ""])),
    });
    git(top, "init", "-q");
    git(top, "config", "splitIndex.maxPercentChange", "100");
    git(top, "add", "-f", ...names.slice(1));
    git(top, "update-index", "--split-index");
    git(top, "rm", "-q", "--cached", names[5], ...names.slice(100, 300), names[390]);
    writeTree(top, { [names[7]]: "edited" });
    git(top, "add", "-f", names[0], names[7]);
    assertEquals(sources(top), git(top, "ls-files").trim().split("\n"));
  },
  windows,
);

testInFolder("rules come from above, but whatever is named wins", (top) => {
  writeTree(top, {
    ".git/HEAD": "",
    ".gitignore": "*.log\nout/\ntmp/*\n",
    "app/a.c": "",
    "app/a.log": "",
    "app/out/b.log": "",
    "tmp/c.c": "",
  });
  const app = join(top, "app");
  assertEquals(sources(app), ["a.c"]);
  assertEquals(sources(app, { paths: [".", "a.log", "out"] }), ["a.c", "a.log", "out/b.log"]);
  assertEquals(sources(app, { noIgnore: true }), ["a.c", "a.log", "out/b.log"]);
  assertEquals(sources(top, { paths: ["tmp"] }), ["tmp/c.c"]);
  const { ignored, snapshot } = load(app, { with: ["a.log"] });
  assertEquals(ignored.map(({ place }) => place), ["out"]);
  assertEquals(snapshot.support.map(({ isPrivate }) => isPrivate), [undefined, true]);
});

testInFolder(
  "caches and builds are known by their marks, and moon's target is a package",
  (top) => {
    writeTree(top, {
      ".gitignore": "target/\n",
      "moon.work": "",
      "_build/x": "",
      "m/moon.mod": "",
      "m/target/moon.pkg": "",
      "out/CMakeCache.txt": "",
      "rust/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n",
      "untagged/CACHEDIR.TAG": "",
      "__pycache__/a.pyc": "",
      "env/pyvenv.cfg": "",
    });
    assertEquals(sources(top), [
      "m/moon.mod",
      "m/target/moon.pkg",
      "moon.work",
      "untagged/CACHEDIR.TAG",
    ]);
    assertEquals(load(top).leftOut, ["_build", "out"]);
    assertEquals(load(top).ignored.map(({ place }) => place), ["__pycache__", "env", "rust"]);
  },
);

testInFolder("what is ignored and past a limit is left out, not refused", (top) => {
  writeTree(top, { ".gitignore": "dump/", "a.c": "", "dump/a": "", "dump/core": "" });
  Deno.truncateSync(join(top, "dump/core"), 2 ** 29);
  const { snapshot, leftOut } = load(top);
  assertEquals([snapshot.support, leftOut], [[], ["dump"]]);
}, windows);

testInFolder("the global ignore file is the one that git reads", (top) => {
  const cwd = join(top, "work", "p");
  const names = ["a", "b", "c", "d", "tracked"];
  writeTree(cwd, Object.fromEntries(names.map((name) => [name, ""])));
  writeTree(top, { ".config/git/ignore": "a\ntracked", "b ignore": "b", "c": "c", "d": "d" });
  git(cwd, "init", "-q");
  git(cwd, "add", "tracked");
  const env = { HOME: top, XDG_CONFIG_HOME: "", GIT_CONFIG_NOSYSTEM: "1" };
  const script = `import { loadSnapshot } from "${
    import.meta.resolve("../../../src/workspace/load_snapshot.ts")
  }";
for (const [name, value] of Object.entries(${JSON.stringify(env)})) Deno.env.set(name, value);
const { ignored } = loadSnapshot({ cwd: ${JSON.stringify(cwd)}, paths: ["."], commands: [] });
console.log(ignored.map(({ place }) => place).join());`;
  const printed = (program: string, args: string[], options = {}) =>
    text(new Deno.Command(program, { args, ...options }).outputSync().stdout).trim();
  for (
    const [expected, files] of [
      ["a", {}],
      ["b", { ".gitconfig": '[Core]\r\n\texcludesFile = "~/b ignore" ; mine\r\n' }],
      ["c", {
        ".gitconfig": '[includeIf "gitdir:work/"]\npath=x\n[includeIf "gitdir:play/"]\npath=y',
        "x": "[core] excludesfile = ~/c",
        "y": "[core] excludesfile = ~/d",
      }],
    ] as const
  ) {
    writeTree(top, files);
    assertEquals(printed("git", ["check-ignore", ...names], { cwd, env }), expected);
    assertEquals(printed(Deno.execPath(), ["eval", script]), expected);
  }
}, windows);
