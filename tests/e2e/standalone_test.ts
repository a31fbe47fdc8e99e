import { assert, assertEquals, assertMatch, assertNotMatch, assertRejects } from "@std/assert";
import { DELIMITER, dirname } from "@std/path";
import { crashingProject } from "../../bench/crashing_project.ts";
import { reduceCommand, Refusal } from "../../mod.ts";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { e2e, flagsFor, lockedDown, type Sandbox, typeLine } from "./harness.ts";

const ALONE = [".", "--standalone", "-j1"];
/** Enough to get past start-up, for a test that is about the one file and not its search. */
const BRIEF = [...ALONE, "--max-tests", "1"];

const below = (folder: string, files) =>
  Object.fromEntries(files.map(({ path, bytes }) => [`${folder}/${path}`, bytes]));

function onlyFile(box: Sandbox, output = "mbr-out"): string {
  const texts = Object.values(box.tree(`${output}/reduced`));
  assertEquals(texts.length, 1);
  return texts[0];
}

e2e(
  "a crash under Ninja becomes one valid file, with the generated header and -D resolved",
  below("my café", crashingProject(1)),
  async (box) => {
    await typeLine(box, 0, "cd 'my café' && cmake -B build -G Ninja");
    const before = box.list("my café/build");
    const args = [...ALONE, "--max-tests", "12", "-o", "../mbr-out", "--", "ninja", "-C", "build"];
    const { stderr } = await box.mbr(4, args, { cwd: "my café" });
    assertMatch(stderr, /clang\+\+ -fsyntax-only -std=gnu\+\+17 loader\.cpp succeeds/);
    const start = box.read("mbr-out/state/snapshot/files/loader.cpp");
    assertEquals(start.match(/#include.*/g), ["#include <array>", "#include <cstddef>"]);
    assertMatch(start, /return size \* 2;[^]*Lanes<4>/);
    assertEquals(box.report().command, ["c++", "-O1", "-Wall", "-std=gnu++17", "-c", "loader.cpp"]);
    assertEquals(box.list("my café/build"), before);
    await box.mbr(0, ["replay", "mbr-out"]);
  },
  { posix: true, needs: ["cmake", "ninja", "g++", "clang++"] },
);

const MAKE_PROJECT = {
  "Makefile": "all:\n\t@$(MAKE) -s -C lib\n",
  "lib/Makefile": "all: good.o bad.o\n%.o: %.c made.h\n" +
    "\t@gcc -O1 -DLIMIT=300 -DKEY='\"$(API_TOKEN)\"' -I../include -Werror=overflow -c $< -o $@\n" +
    "made.h:\n\t@echo 'typedef uint8_t level;' > $@\n",
  "lib/good.c": "int good;\n",
  "lib/bad.c": '#include "types.h"\r\nconst char *key = KEY;\r\nlevel top = LIMIT;\r\n',
  "include/types.h": '#include <stdint.h>\n#include "../lib/made.h"\n',
};

e2e(
  "a silent recursive make ends as one file with no header, also when it is stopped on the way",
  MAKE_PROJECT,
  async (box) => {
    const stopper = new AbortController();
    const { status } = await reduceCommand({
      ...{ cwd: box.folder, paths: ["."], command: ["make"], standalone: true, output: "mbr-out" },
      env: { API_TOKEN: "sk9Qz7Lw2Xv8Rt4Np6Hd" },
      signal: stopper.signal,
      onEvent: (event) => /system's headers too/.test(event.message) && stopper.abort(),
    });
    assertEquals(status, "cancelled");
    assertMatch(onlyFile(box), /^#include <stdint\.h>\n[^]{5,40}$/);
    await box.mbr(0, ["resume", "mbr-out"]);
    assertMatch(onlyFile(box), /^typedef unsigned char \w+;\n\w+ \w+ = 300;\n$/);
    assertEquals(box.report().reducedCommand, ["gcc", "-Werror=overflow", "bad.c"]);
    assertNotMatch(box.read("mbr-out/reduction.diff") + box.read("mbr-out/report.md"), /sk9Qz7/);
    await typeLine(box, 1, "mbr-out/reproduce.sh");
  },
  { posix: true, needs: ["make", "gcc"] },
);

e2e("a header that git ignores is not written into the result", {
  ".gitignore": "secrets.h\n",
  ".git/HEAD": "ref: refs/heads/main\n",
  "secrets.h": '#define PASSWORD "hunter2"\n',
  "a.c": '#include "secrets.h"\nint pin = PASSWORD[9][9];\n',
}, async (box) => {
  const options = { cwd: box.folder, paths: ["."], command: ["gcc", "-c", "a.c"] };
  const alone = { ...options, standalone: true, jobs: 1, maxTests: 1 };
  await assertRejects(() => reduceCommand(alone), Refusal, "reads secrets.h");
  const { result, reducedCommand } = await reduceCommand({ ...alone, noIgnore: true });
  assertEquals([Object.keys(result), reducedCommand], [["a.c"], options.command]);
}, { needs: ["gcc"] });

e2e("compile_commands.json names the call of a build that prints none", {
  "build.sh": "#!/bin/sh\ncd src && gcc -DN=-1 -c a.c b.c\n",
  "src/a.c": "int a[1];\n",
  "src/b.c": "int b[N];\n",
}, async (box) => {
  const command = ["--", "./build.sh"];
  const { stderr } = await box.mbr(3, [...BRIEF, "-o", "none", ...command]);
  assertMatch(stderr, /finds no compiler call[^]*compile_commands\.json/);
  const entries = ["a.c", "b.c"].map((file) => (
    { directory: box.path("src"), file, command: `ccache gcc -DN=-1 -o x.o -c ${file}` }
  ));
  box.write("compile_commands.json", JSON.stringify(entries));
  const args = [...BRIEF, ...command];
  await box.mbr(4, args, lockedDown(await flagsFor(box, args)));
  assertEquals(onlyFile(box).trim(), "int b[-1];");
}, { posix: true, needs: ["gcc"] });

const crate = (name: string, more = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

e2e("Cargo's failing crate becomes one file with its modules and the project's other crate", {
  "Cargo.toml": crate("app", '[dependencies]\nunits = { path = "units" }\n'),
  "src/main.rs": '// mod gone;\nmod shop;\nfn main() { println!("{}", env!("CARGO_PKG_NAME")); }\n',
  "src/shop/mod.rs": "pub mod cart;\n",
  "src/shop/cart.rs": "pub fn total() -> u32 { units::one().cents }\n",
  "units/Cargo.toml": crate("units"),
  "units/src/lib.rs": "mod money;\npub fn one() -> crate::money::Money { todo!() }\n",
  "units/src/money.rs": "pub struct Money { cents: u32 }\n",
}, async (box) => {
  await box.mbr(4, [...BRIEF, "--", "cargo", "check", "--offline"]);
  assertMatch(onlyFile(box), /pub mod cart\s*\{[^]*crate::units::one\(\)[^]*pub struct Money/);
  const { command } = box.report();
  assertEquals([command[0], command.includes("--extern")], ["rustc", false]);
}, { posix: true, needs: ["cargo"] });

e2e("the package that moon fails at becomes one file with the package that it imports", {
  "moon.mod.json": '{ "name": "me/app" }',
  "app/a.mbt": "pub fn total() -> Int {\n  half(@units.name())\n}\n",
  "app/b.mbt": "fn half(n : Int) -> Int {\n  n / 2\n}\n",
  "app/moon.pkg.json": '{ "import": ["me/app/units"] }',
  "units/u.mbt": 'pub fn name() -> String {\n  "cent"\n}\n',
  "units/moon.pkg.json": "{}",
  // The real moon is in no registry. It prints the call that failed only under --verbose.
  "../bin/moon": '#!/bin/sh\nmoonc check --no-warn "$PWD" && exit\n' +
    '[ "$2" = --verbose ] && echo "failed: moonc check --no-warn $PWD/app/a.mbt $PWD/app/b.mbt"\n' +
    "exit 255\n",
}, (box) =>
  withMoonc(async (moonc) => {
    const PATH = [box.path("../bin"), dirname(moonc), Deno.env.get("PATH")].join(DELIMITER);
    await box.mbr(4, [...BRIEF, "--", "moon", "check"], { env: { PATH } });
    assertMatch(onlyFile(box), /half\(name\(\)\)[^]*fn half[^]*fn name/);
    assertEquals(box.report().command, ["moonc", "check", "--no-warn", "a.mbt"]);
  }), { posix: true, needs: ["node"] });

e2e("without the flag, a crash under make is built only for candidates that still crash", {
  "Makefile": "all:\n\t@echo built >> $(LOG)\n\t@clang -c a.c\n",
  "a.c": `${
    Array.from({ length: 8 }, (_, n) => `int f${n}(int x) { return x + ${n}; }\n`).join("")
  }` +
    "#pragma clang __debug parser_crash\n",
}, async (box) => {
  const log = box.path("../builds");
  const args = ["a.c", "--with", "Makefile", "-j1", "--env", `LOG=${log}`, "--", "make"];
  const { stderr } = await box.mbr(0, args);
  assertMatch(stderr, /built only if it still crashes the compiler in this call: clang -c a\.c/);
  assertMatch(box.read("mbr-out/reduced/a.c"), /^#pragma clang __debug parser_crash\n$/);
  const builds = box.read(log).split("\n").length - 1;
  const { executed } = box.report().tests;
  assert(builds < executed * 2 / 3, `${builds} builds in ${executed} tests`);
  await box.mbr(0, ["replay", "mbr-out"]);
}, { posix: true, needs: ["make", "clang"] });
