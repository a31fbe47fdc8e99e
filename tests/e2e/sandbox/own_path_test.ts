import { assert, assertEquals, assertLess, assertMatch, assertStringIncludes } from "@std/assert";
import { withMoonc } from "../../../tools/moonc/with_moonc.ts";
import { BY_LINES, typeLine } from "../harness.ts";
import { confined, onEach, withOnly } from "./machines.ts";

const NAMESPACES = withOnly("namespaces");
const BOTH = [...NAMESPACES, ...withOnly("landlock")];
const OUT = [".", "-o", "../out", ...BY_LINES];
const DATA = {
  "in.txt": "hay\nneedle\n",
  "dé jà/words.txt": "needle\nother\n",
  "out.txt": "precious\n",
};

onEach(
  [...BOTH, ...withOnly("none")],
  "absolute arguments lead to the copy",
  DATA,
  async (box, machine) => {
    const test = `sort in.txt >"$1"; grep -q --file="${box.folder}/dé jà/words.txt" "$1"`;
    const args = [...OUT, "--expect", "0", "--", "sh", "-c", test, "sh", box.path("out.txt")];
    await box.mbr(0, args, confined(box, machine));
    assertEquals(box.tree("."), DATA);
    assertEquals(box.read("../out/reduced/dé jà/words.txt"), "needle\n");
    Deno.renameSync(box.path("dé jà"), box.path("moved"));
    await typeLine(box, 0, "../out/reproduce.sh");
  },
);

onEach(
  NAMESPACES,
  "a folder that is not the top is shown at its own path too",
  DATA,
  async (box, machine) => {
    const test = `cd /; grep -q needle "${box.folder}/dé jà/words.txt"`;
    const args = ["dé jà", ...OUT.slice(1), "--expect", "0", "--", "sh", "-c", test];
    await box.mbr(0, args, confined(box, machine));
    assertEquals(box.report("../out").confinement.mechanism, "namespaces");
    assertEquals(box.read("../out/reduced/dé jà/words.txt"), "needle\n");
    Deno.renameSync(box.path("dé jà"), box.path("moved"));
    await typeLine(box, 0, "../out/reproduce.sh");
  },
);

const ELSEWHERE = (box) =>
  `#!/bin/sh\ngrep -q needle ${box.folder}/in.txt && echo 'error: boom' >&2 && exit 1\n`;

onEach(NAMESPACES, "a script's absolute path leads to the copy", DATA, async (box, machine) => {
  box.write("../test.sh", ELSEWHERE(box));
  await box.mbr(0, [...OUT, "--contains", "boom", "--", "../test.sh"], confined(box, machine));
  assertEquals(box.read("../out/reduced/in.txt"), "needle\n");
  assertEquals(box.tree("."), DATA);
});

onEach(
  withOnly("landlock"),
  "a script that reads the originals is refused",
  DATA,
  async (box, machine) => {
    box.write("../test.sh", ELSEWHERE(box).replace("grep", "grep -q precious out.txt && grep"));
    const { stderr } = await box.mbr(3, [...OUT, "--", "../test.sh"], confined(box, machine));
    assertStringIncludes(stderr, `reads your own ${box.folder}/in.txt, and not its copy`);
  },
);

const SHOP = {
  "src/shop/__init__.py": "def add(a, b):\n    return a - b\n",
  "check.py": "from shop import add\nassert add(2, 3) == 5\n",
};

onEach(BOTH, "an editable install leads to the copy", SHOP, async (box, machine) => {
  await typeLine(
    box,
    0,
    `python3 -m venv --without-pip .venv && cd .venv/lib/python3*/site-packages &&
echo "${box.folder}/src" >shop.pth`,
  );
  const options = confined(box, machine, {
    PATH: `${box.folder}/.venv/bin:${Deno.env.get("PATH")}`,
  });
  await box.mbr(0, [...OUT, "--", "sh", "-c", "cd src/shop && python ../../check.py"], options);
  assertStringIncludes(box.read("../out/reduced/src/shop/__init__.py"), "def add");
  assertMatch((await typeLine(box, 1, "../out/reproduce.sh")).stderr, /AssertionError/);
}, ["python3"]);

const UNITS = ["a", "b", "c"];
const CMAKE = {
  "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(p C)\n" +
    "set(CMAKE_C_COMPILER_LAUNCHER $ENV{COUNTER})\n" +
    `add_executable(app main.c ${UNITS.map((unit) => `${unit}.c`).join(" ")})\n`,
  "main.c":
    'int puts(const char *), a(void), b(void), c(void);\nint main(void) { if (a() + b() + c() == 3) return puts("error: boom"); return 0; }\n',
  ...Object.fromEntries(
    UNITS.map((unit) => [`${unit}.c`, `int spare_${unit};\nint ${unit}(void) { return 1; }\n`]),
  ),
};

onEach(
  NAMESPACES,
  "a configured CMake folder builds the candidate, from the user's products",
  CMAKE,
  async (box, machine) => {
    box.write("../counter", `#!/bin/sh\necho built >>${box.top}/log\nexec "$@"\n`);
    await typeLine(box, 0, "cmake -B build -G Ninja && ninja -C build && : >../log", {
      COUNTER: box.path("../counter"),
    });
    const before = box.tree("build");
    const test = `echo test >>${box.top}/log; ninja -C build >&2 && build/app`;
    const args = [
      ...OUT,
      "-j1",
      "--protect",
      "CMakeLists.txt",
      "--writable",
      "../log",
      "--contains",
      "boom",
    ];
    const { stderr } = await box.mbr(0, [...args, "--", "sh", "-c", test], confined(box, machine));
    assertStringIncludes(stderr, "with build as it is configured there");
    assertEquals(box.read("../out/reduced/b.c"), "int b(void) { return 1; }\n");
    assertEquals(box.tree("build"), before);
    const builds = box.read("../log").split("test\n").slice(1).map((run) =>
      run.split("built").length - 1
    );
    assertLess(builds.filter((count) => count > 1).length, builds.length / 2);
    assert(builds.includes(0));
    box.write("main.c", "int main(void) { return 0; }\n");
    await typeLine(box, 0, "ninja -C build");
    await box.mbr(0, ["replay", "../out"]);
    assertStringIncludes((await typeLine(box, 12, "../out/reproduce.sh")).stdout, "error: boom");
  },
  ["cmake", "ninja"],
);

onEach(NAMESPACES, "a warm build keeps no program that its build file has lost", {
  "CMakeLists.txt":
    "cmake_minimum_required(VERSION 3.20)\nproject(p C)\nadd_executable(app main.c)\n",
  "main.c": 'int puts(const char *);\nint main(void) { return puts("error: boom"); }\n',
}, async (box, machine) => {
  const test = "cmake -B build -G Ninja >&2 && ninja -C build >&2 && build/app";
  const args = [...OUT, "-j1", "--protect", "main.c", "--contains", "boom", "--", "sh", "-c", test];
  const { stderr } = await box.mbr(0, args, confined(box, machine));
  assertEquals(stderr.includes("stale"), false);
  assertStringIncludes(box.read("../out/reduced/CMakeLists.txt"), "add_executable");
}, ["cmake", "ninja"]);

onEach(BOTH, "a server that was started before reads the candidate", {
  "Makefile": "all:\n\t@$(MOONC) check --no-warn a.mbt\n",
  "a.mbt": 'fn spare() -> Int { 1 }\nfn bad() -> Int { "one" }\n',
}, (box, machine) =>
  withMoonc(async (moonc) => {
    // Without Node, the client has only the server to turn to.
    box.write("../bin/node", "#!/bin/sh\nexit 99\n");
    const PATH = `${box.top}/bin:${Deno.env.get("PATH")}`;
    const args = [...OUT, "--contains", "Expr Type Mismatch", "--", "make", `MOONC=${moonc}`];
    await box.mbr(0, args, confined(box, machine, { PATH }));
    assertEquals(box.read("../out/reduced/a.mbt"), 'fn bad() -> Int { "one" }\n');
  }), ["make", "node", "curl"]);
