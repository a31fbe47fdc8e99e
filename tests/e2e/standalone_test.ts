import { assert, assertEquals, assertMatch, assertNotMatch, assertRejects } from "@std/assert";
import { DELIMITER, dirname } from "@std/path";
import { crashingProject } from "../../bench/crashing_project.ts";
import { reduceCommand, Refusal } from "../../mod.ts";
import { withMoonc } from "../../tools/moonc/with_moonc.ts";
import { e2e, flagsFor, lockedDown, type Sandbox, typeLine } from "./harness.ts";
import { confined, onEach, withOnly } from "./sandbox/machines.ts";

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

e2e("an ignored header is written in if the build makes it, and not if it is filled in by hand", {
  ".gitignore": "/out\nconfig.h*\nkeys.h\n",
  ".git/HEAD": "ref: refs/heads/main\n",
  "out/build.ninja": "",
  "out/rows.h": "#define ROWS 2\n",
  "config.h.in": "#undef COLUMNS\n",
  "config.h": "#define COLUMNS -1\n",
  "a.c": '#include "out/rows.h"\n#include "config.h"\nint grid[ROWS][COLUMNS];\n',
  "keys.h.in": '#define PASSWORD "change me"\n',
  "keys.h": '#define PASSWORD "hunter2"\n',
}, async (box) => {
  const options = { cwd: box.folder, paths: ["."], standalone: true, jobs: 1, maxTests: 1 };
  const command = ["gcc", "-c", "a.c"];
  const { result } = await reduceCommand({ ...options, command });
  assertEquals(new TextDecoder().decode(result["a.c"]).trim(), "int grid[2][-1];");
  const withKeys = { ...options, command: [...command, "-include", "keys.h"] };
  await assertRejects(() => reduceCommand(withKeys), Refusal, "reads keys.h");
}, { needs: ["gcc"] });

e2e(
  "a build folder beside the project leaves no path in the file, and the report names the build",
  {
    "app/CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n" +
      "add_library(app a.c)\ntarget_precompile_headers(app PRIVATE size.h)\n",
    "app/size.h": "enum { size = -1 };\n",
    "app/a.c": "int cells[size];\n",
  },
  async (box) => {
    await typeLine(box, 0, "cmake -S app -B build -G Ninja");
    const args = [
      ...BRIEF,
      "-o",
      "../mbr-out",
      "--writable",
      "../build",
      "--",
      "ninja",
      "-C",
      "../build",
    ];
    await box.mbr(4, args, { cwd: "app" });
    assertMatch(onlyFile(box), /^[^/]*enum \{ size = -1 \};\s*int cells\[size\];\s*$/);
    assertMatch(box.read("mbr-out/report.md"), /fails in `ninja -C \.\.\/build`/);
  },
  { posix: true, needs: ["cmake", "ninja", "gcc"] },
);

e2e("--contains chooses among the calls that fail", {
  "Makefile": "all: a.o b.o c.o\n",
  "a.c": "int a[-1];\n",
  "b.c": "int b = missing;\n",
  "c.c": "int c[-1];\n",
}, async (box) => {
  await box.mbr(4, [...BRIEF, "--contains", "missing", "--", "make", "-k"]);
  assertEquals(box.report().command.at(-1), "b.c");
}, { posix: true, needs: ["make", "cc"] });

e2e("without a sandbox, the calls that CMake lists write nothing to its folder", {
  "CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n" +
    "add_library(app a.c)\ntarget_precompile_headers(app PRIVATE size.h)\n",
  "size.h": "enum { size = -1 };\n",
  "a.c": "int cells[size];\n",
}, async (box) => {
  await typeLine(box, 0, "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  const before = box.list("build/CMakeFiles/app.dir");
  await box.mbr(4, [...BRIEF, "--no-sandbox", "--", "cmake", "--build", "build"]);
  assertMatch(onlyFile(box), /size = -1[^]*cells/);
  assertEquals(box.list("build/CMakeFiles/app.dir"), before);
}, { posix: true, needs: ["cmake", "make", "gcc"] });

onEach(withOnly("landlock"), "a parallel make prints its calls where /tmp is denied", {
  "Makefile": "all: a.o b.o\n",
  "a.c": "int a[1];\n",
  "b.c": "int b[-1];\n",
}, async (box, machine) => {
  await box.mbr(4, [...BRIEF, "--", "make", "-j2"], confined(box, machine));
  assertEquals(onlyFile(box).trim(), "int b[-1];");
}, ["make"]);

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
  "Cargo.toml": crate(
    "app",
    '[dependencies]\nmy-units = { path = "units", features = ["wide"] }\nmac = { path = "mac" }\n',
  ),
  "build.rs": 'fn main() { println!("cargo:rustc-env=BUILD_ID=7"); }\n',
  "src/main.rs": '// mod gone;\nmod shop;\nmac::nothing!();\nfn main() { env!("BUILD_ID"); }\n',
  "src/shop/mod.rs": "pub mod cart;\n",
  "src/shop/cart.rs": "pub fn total() -> u32 { my_units::one!().cents }\n",
  "units/Cargo.toml": crate("my-units", "[features]\nwide = []\n"),
  "units/src/lib.rs": '#[cfg(feature = "wide")]\npub mod money;\n' +
    "#[macro_export]\nmacro_rules! one { () => { $crate::money::one() } }\n",
  "units/src/money.rs": "pub struct Money { cents: u32 }\npub fn one() -> Money { todo!() }\n",
  "mac/Cargo.toml": crate("mac", "[lib]\nproc-macro = true\n"),
  "mac/src/lib.rs": "use proc_macro::TokenStream;\n" +
    "#[proc_macro]\npub fn nothing(input: TokenStream) -> TokenStream { input }\n",
}, async (box) => {
  // A user has built before, so Cargo prints no call for the libraries.
  await typeLine(box, 101, "cargo check --offline");
  await box.mbr(4, [...BRIEF, "--", "cargo", "check", "-q", "--offline"]);
  assertMatch(onlyFile(box), /pub mod cart\s*\{[^]*crate::my_units::one![^]*pub struct Money/);
  const { command } = box.report();
  assertEquals(command[0], "rustc");
  assertEquals(command.join(" ").match(/--extern \w+/g), ["--extern mac"]);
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
