import { assert, assertEquals, assertLess, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../mod.ts";
import {
  BY_LINES,
  e2e,
  flagsFor,
  haystack,
  isBinary,
  line,
  lockedDown,
  MBR,
  typeLine,
} from "./harness.ts";

const CACHED = [".", "-o", "../out", "--build-cache", "build", ...BY_LINES];
const BOOM = "{ echo 'error: boom' >&2; exit 1; }";

const UNITS = ["a", "b", "c", "d"];
/** Each product is a copy of its source, and each copying is logged. */
const MADE = {
  ...Object.fromEntries(UNITS.map((unit) => [`${unit}.txt`, haystack(6, { 2: `needle` })])),
  "Makefile": `all: ${UNITS.map((unit) => `build/${unit}`).join(" ")}\n` +
    "\t@echo test >> $(LOG); [ $$(cat $^ | grep -c needle) != 4 ] || " + BOOM + "\n" +
    "build/%: %.txt\n\t@mkdir -p build; cp $< $@; echo built >> $(LOG)\n",
  "build/a": "the user's own\n",
};
const RESULT = Object.fromEntries(UNITS.map((unit) => [`${unit}.txt`, "needle\n"]));

e2e("make builds only what has changed, also after resume and on a worker", MADE, async (box) => {
  const make = ["--protect", "Makefile", "--", "make", "-s", `LOG=${box.top}/log`];
  await box.mbr(4, [...CACHED, "-j1", "--max-tests", "25", ...make]);
  await box.mbr(0, ["replay", "../out"]);
  await box.mbr(0, ["resume", "../out", "-j0", "--worker", line([...MBR, "worker", "-j1"])]);
  assertEquals(box.tree("../out/reduced"), { ...RESULT, Makefile: MADE.Makefile });
  assertEquals(box.tree("build"), { a: "the user's own\n" });
  const builds = box.read("../log").split("test\n").map((run) => run.split("built").length - 1);
  assertLess(10, builds.filter((count) => count === 1).length);
}, { needs: ["make"], posix: true });

/** It never removes a product, so one outlives its cause. */
const STALE = `attempt(() => Deno.mkdirSync("build"));
if (has("a.txt", "cause")) append("build/bad", "");
if (exists("build/bad") && has("a.txt", "needle")) fail("error: boom");`;
const INPUT = { "a.txt": haystack(40, { 9: "needle", 30: "cause" }) };

e2e("what only a stale build accepted is undone", INPUT, async (box) => {
  const args = [...CACHED, "-j1", "--", ...box.script(STALE)];
  const narrow = isBinary ? undefined : lockedDown(await flagsFor(box, args));
  const { stderr } = await box.mbr(0, args, narrow);
  assertStringIncludes(stderr, "as with a stale build; it is undone");
  assertEquals(box.read("../out/reduced/a.txt"), "needle\ncause\n");
});

e2e("a run that stops early leaves no stale result", INPUT, async (box) => {
  await box.mbr(4, [...CACHED, "-j1", "--max-tests", "16", "--", ...box.script(STALE)]);
  assert(box.read("../out/reduced/a.txt").includes("cause"));
  await box.mbr(0, ["resume", "../out"]);
  assertEquals(box.read("../out/reduced/a.txt"), "needle\ncause\n");
});

e2e("the flag is suggested for a slow build", INPUT, async (box) => {
  const build = box.script(`if (!has("a.txt", "cause")) exit(0);
Deno.mkdirSync("obj");
append("obj/a.o", "");
await sleep(0.5);
fail("error: boom");`);
  const { stderr } = await box.mbr(0, ["check", ".", "--", ...build]);
  assertStringIncludes(stderr, "add --build-cache obj");
});

const CRATE = {
  ".gitignore": "target\nCargo.lock\n",
  "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n',
  "src/main.rs": "mod m;\nfn main() {\n    let n = 1;\n    assert!(m::f() > n);\n}\n",
  "src/m.rs": "pub fn f() -> u8 { 5 }\n",
};

e2e(
  "Cargo sees edits that keep a file's size, in the library and with --since",
  CRATE,
  async (box) => {
    await typeLine(
      box,
      0,
      "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a",
    );
    box.write("src/main.rs", CRATE["src/main.rs"].replace("1", "2"));
    box.write("src/m.rs", CRATE["src/m.rs"].replace("5", "0"));
    const notices: string[] = [];
    const { result } = await reduceCommand({
      cwd: box.folder,
      paths: ["."],
      command: ["cargo", "run", "-q", "--offline"],
      since: "HEAD",
      buildCache: ["target"],
      jobs: 1,
      onEvent: (event) => event.type === "notice" && notices.push(event.message),
    });
    assertEquals(Object.keys(result), ["src/m.rs"]);
    assertEquals(notices.filter((notice) => notice.includes("stale")), []);
  },
  { needs: ["cargo", "git"], posix: true },
);
