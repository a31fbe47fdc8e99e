import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import zlib from "node:zlib";
import {
  archive,
  base64Of,
  code,
  gzipped,
  listings,
  notebookOf,
  textOf,
} from "../views/samples.ts";
import { e2e, flagsFor, haystack, isBinary, line, lockedDown, MBR, until } from "./harness.ts";

const HAY = haystack(30, { 9: "alpha", 22: "omega" });
const KILLS = Number(Deno.env.get("MBR_KILLS") ?? 2);
const GZIP = {
  "in.gz": gzipped(HAY),
  "test.sh": '#!/bin/sh\n[ -z "$TOP" ] || echo >> "$TOP/calls"\n' +
    "gzip -dc in.gz | grep -q alpha && gzip -dc in.gz | grep -q omega\n",
};
const posix = { posix: true };
const gunzipped = (box, name) => textOf(zlib.gunzipSync(box.bytes(name)));

e2e(
  "a run through a view that is killed or out of tests resumes to the same bytes",
  GZIP,
  async (box) => {
    const calls = () => box.exists("../calls") ? box.bytes("../calls").length : 0;
    const run = (
      ...more
    ) => ["in.gz", "--expect", "0", "--env", `TOP=${box.top}`, ...more, "--", "./test.sh"];
    await box.mbr(0, run("-j1", "-o", "whole"));
    const unbroken = calls();
    assertEquals(gunzipped(box, "whole/reduced/in.gz").match(/\w+/g).join(""), "alphaomega");
    assertEquals(box.read("whole/decoded/in.gz/in"), gunzipped(box, "whole/reduced/in.gz"));
    for (const page of ["md", "html"]) {
      assertMatch(
        box.read(`whole/report.${page}`),
        /Decoded[^]*alpha/,
      );
    }
    for (let kill = 0; kill < KILLS; kill++) {
      const [out, moment] = [
        `out-${kill}`,
        calls() + 3 + Math.floor(kill * (unbroken - 4) / KILLS),
      ];
      const { child, finished } = box.start(run("-j", `${1 + kill % 2}`, "-o", out));
      await until("the moment has come", () => calls() >= moment);
      child.kill("SIGKILL");
      await finished;
      assertStringIncludes(gunzipped(box, `${out}/reduced/in.gz`), "omega");
      await box.start(["resume", out, "--max-tests", "6"]).finished;
      await box.mbr(0, ["resume", out]);
      assertEquals(box.bytes(`${out}/reduced/in.gz`), box.bytes("whole/reduced/in.gz"));
    }
  },
  posix,
);

e2e("mbr creduce, and a worker with --in-place, leave the encoded file", GZIP, async (box) => {
  await box.mbr(0, ["creduce", "--n", "1", "test.sh", "in.gz"]);
  assertNotMatch(gunzipped(box, "in.gz"), /hay/);
  box.write("in.gz", GZIP["in.gz"]);
  Deno.removeSync(box.path("in.gz.orig"));
  const worker = ["-j0", "--worker", line([...MBR, "worker", "-j1"])];
  await box.mbr(0, [
    "in.gz",
    "--in-place",
    "--keep-cause",
    "--expect",
    "0",
    ...worker,
    "--",
    "./test.sh",
  ]);
  assertNotMatch(gunzipped(box, "in.gz"), /hay/);
  assertEquals(box.bytes("in.gz.orig"), GZIP["in.gz"]);
}, posix);

const REVERSED = {
  "in.rev": haystack(8, { 5: "eldeen" }),
  "flip.sh": '#!/bin/sh\n{ echo x > "$ESCAPE"; } 2>/dev/null\nrev "$1" > "$2"\n',
};

e2e(
  "a pair of the user's runs confined, under the flags that are printed",
  REVERSED,
  async (box) => {
    const pair = ["--decode", "rev", "--encode", "./flip.sh {in} {out}"];
    const args = [
      "in.rev",
      ...pair,
      "--env",
      `ESCAPE=${box.path("escaped")}`,
      "--expect",
      "0",
      "--",
      "grep",
      "eldeen",
      "in.rev",
    ];
    const options = isBinary ? {} : lockedDown(await flagsFor(box, args));
    const { stderr } = await box.mbr(0, args, {
      ...options,
      env: { ...options.env, MBR_WRITABLE: "" },
    });
    assertStringIncludes(stderr, "in.rev is reduced as the output of rev");
    assertEquals(box.read("mbr-out/decoded/in.rev/decoded").trim(), "needle");
    assertEquals([box.exists("escaped"), box.list(box.tmp)], [false, []]);
  },
  { posix: true, needs: ["rev"] },
);

e2e("a pair that cannot work is refused before any test", REVERSED, async (box) => {
  const refusal = async (...flags) =>
    (await box.mbr(2, ["in.rev", ...flags, "--", "false"])).stderr;
  assertMatch(await refusal("--decode", "rev"), /each need the other/);
  assertMatch(
    await refusal("--decode", "no-such-program", "--encode", "cat"),
    /no-such-program cannot start/,
  );
  assertMatch(
    await refusal("--decode", "cat", "--encode", "false"),
    /false ended with exit code 1/,
  );
}, posix);

e2e("a signature does not pin a line of a member", {}, async (box) => {
  const program = `${"print(1)\n".repeat(8)}local p = {}\nprint(p.width * 2)\n`;
  box.write("in.tar", archive("gnu", { "src/a.lua": program }));
  await box.mbr(0, ["in.tar", "--", "sh", "-c", "tar xf in.tar && lua5.4 src/a.lua"]);
  assertNotMatch(box.read("mbr-out/decoded/in.tar/src/a.lua"), /print\(1\)|\n\n/);
}, { posix: true, needs: ["python3", "lua5.4"] });

const KEY = "k9x8c7v6b5n4m3";

e2e(
  "a secret file in an archive goes first, or else stays out of every report",
  {},
  async (box) => {
    box.write("in.tar", archive("gnu", { ".env": `API_KEY=${KEY}\n`, "a.txt": "alpha\n" }));
    const test = (
      then,
    ) => ["--", "sh", "-c", `tar xf in.tar; cat .env; grep -q alpha a.txt && ${then}`];
    const shown = (out) => {
      const pages = ["report.md", "report.html", "report.json", "reduction.diff", "events.ndjson"];
      return JSON.stringify([
        pages.map((name) => box.read(`${out}/${name}`)),
        box.tree(`${out}/decoded`),
      ]);
    };
    await box.mbr(0, ["in.tar", "-o", "spared", "--expect", "0", ...test("true")]);
    assertEquals(listings("tar", [box.bytes("spared/reduced/in.tar")]), [[[
      "a.txt",
      base64Of("alpha\n"),
    ]]]);
    const needed = [
      "-o",
      "needed",
      "--expect",
      "0",
      "--anonymize",
      "--max-tests",
      "12",
      ...test("grep -q 'k9.\\{12\\}' .env"),
    ];
    const { stderr } = await box.start(["in.tar", ...needed]).finished;
    assertStringIncludes(stderr, "in.tar still holds a secret file, which no report shows: .env");
    assertNotMatch(JSON.stringify(box.tree("needed/share")), /c7v6|63 37 76/);
    for (const out of ["spared", "needed"]) assertNotMatch(shown(out), /c7v6|63 37 76/);
  },
  { posix: true, needs: ["python3"] },
);

e2e(
  "--anonymize replaces the words inside a view",
  { "in.gz": gzipped("acme = zebra\n") },
  async (box) => {
    const test = ["sh", "-c", "gzip -dc < $0 | grep -q '... = ...'", "in.gz"];
    await box.mbr(0, [
      "in.gz",
      "--anonymize",
      "--only-pass",
      "line",
      "--expect",
      "0",
      "--",
      ...test,
    ]);
    const [shared] = box.list("mbr-out/share/reduced");
    const text = gunzipped(box, `mbr-out/share/reduced/${shared}`);
    assert(/ = /.test(text) && !/acme|zebra/.test(text), text);
  },
  posix,
);

e2e("--anonymize renames the members of an archive, as the command does", {}, async (box) => {
  box.write("in.tar", archive("pax", { "acme/payroll.txt": "x\n" }));
  const test = ["sh", "-c", "tar xf in.tar && test -s acme/payroll.txt"];
  const rules = ["--anonymize", "--only-pass", "line", "--expect", "0"];
  await box.mbr(0, ["in.tar", ...rules, "--", ...test]);
  const [shared] = box.list("mbr-out/share/reduced");
  const [[[name]]] = listings("tar", [box.bytes(`mbr-out/share/reduced/${shared}`)]);
  assertMatch(name, /^name\d+\/name\d+\.txt$/);
  assertNotMatch(JSON.stringify(box.tree("mbr-out/share")), /acme|payroll|owner/);
}, { posix: true, needs: ["python3"] });

const CELLS = [
  'prices = {}\nprices["tea".upper()] = 250',
  "def area(r):\n    return r * r\nprint(area(2))",
  "def price(item):\n    return prices[item]",
  'price("tea")',
];

e2e("a program in a notebook or an archive keeps the cause of its failure", {
  "n.ipynb": notebookOf(CELLS.map((cell) => code(cell))),
  "run.py": `import json
for i, cell in enumerate(json.load(open("n.ipynb"))["cells"]):
    exec(compile("".join(cell["source"]), f"<cell {i}>", "exec"))
`,
}, async (box) => {
  box.write("a.pyz", archive("zipapp", { "__main__.py": CELLS.join("\n"), "b.py": "b = 1\n" }));
  for (
    const [decoded, ...args] of [
      ["n.ipynb/code-cells.py", "n.ipynb", "--with", "run.py", "--", "python3", "-S", "run.py"],
      ["a.pyz/__main__.py", "a.pyz", "--", "python3", "-S", "a.pyz"],
    ]
  ) {
    const out = `out-${args[0]}`;
    await box.mbr(4, ["-o", out, "--max-tests", "5", ...args]);
    await box.mbr(0, ["resume", out]);
    assertEquals(box.read(`${out}/decoded/${decoded}`).trim(), CELLS.toSpliced(1, 1).join("\n"));
  }
}, { posix: true, needs: ["python3"] });
