import { assert, assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import { reduceCommand } from "../../../mod.ts";
import { e2e, flagsFor, isBinary, line, lockedDown, MBR, type Sandbox } from "../harness.ts";

/** The least search, for a test that is about start-up. */
const BRIEF = [".", "-j1", "--only-pass", "drop-files"];
const NODE = ["node", "--test", "a.test.js"];

function nodeSuite(count: number, polluters: Record<number, string>, check = "flags.debug") {
  const tests = Array.from(
    { length: count },
    (_, at) => `test("t${at}", () => { ${polluters[at] ?? "assert.ok(flags);"} });\n`,
  );
  return {
    "a.test.js": 'const { test } = require("node:test");\nconst assert = require("assert");\n' +
      `const flags = { debug: true };\n${tests.join("")}` +
      `test("it's (on)", () => { assert.strictEqual(${check}, true); });\n`,
  };
}

function orderOf(box: Sandbox) {
  const { victim, polluters, command } = box.report().testOrder;
  return [[...polluters, victim].map(({ name }) => name), command?.slice(1).join(" ")];
}

e2e(
  "one polluter among 500 tests is found in 25 runs",
  nodeSuite(499, {
    470: "delete flags.debug;",
  }),
  async (box) => {
    await box.mbr(0, [...BRIEF, "--", ...NODE]);
    assertEquals(orderOf(box)[0], ["t470", "it's (on)"]);
    const events = box.read("mbr-out/events.ndjson").trim().split("\n").map((one) =>
      JSON.parse(one)
    );
    assertLessOrEqual(events.find(({ type }) => type === "started").tests, 25);
    assert(box.read("mbr-out/report.md").startsWith("### Test order\n\n```sh\nnode '--test-name-"));
    assertStringIncludes(box.read("mbr-out/report.md"), "+ undefined");
  },
  { posix: true, needs: ["node"] },
);

e2e(
  "two polluters are found through a script and on a worker, and outlast a resume",
  nodeSuite(6, {
    1: "flags.a = 1;",
    4: "flags.b = 1;",
  }, "!!Object.keys(flags).length && !(flags.a && flags.b)"),
  async (box) => {
    const worker = ["-j0", "--worker", line([...MBR, "worker", "-j1"])];
    await box.mbr(4, [
      ".",
      "--only-pass",
      "delete",
      ...worker,
      "--max-tests",
      "16",
      "--",
      "sh",
      "-c",
      NODE.join(" "),
    ]);
    await box.mbr(0, ["resume", "mbr-out"]);
    // Without its value the victim would fail in the same way, but alone.
    assertStringIncludes(box.read("mbr-out/reduced/a.test.js"), "debug");
    assertEquals(orderOf(box), [["t1", "t4", "it's (on)"], undefined]);
    assertEquals(box.read("mbr-out/reduced/a.test.js").match(/"t\d"/g), ['"t1"', '"t4"']);
  },
  { posix: true, needs: ["node"] },
);

e2e(
  "the order is found with chosen permissions, and its command shows no secret",
  nodeSuite(2, {
    0: "delete flags.debug;",
  }),
  async (box) => {
    const secret = "hunter2-9f8e7d6c5b4a";
    const args = [...BRIEF, "--env", `API_TOKEN=${secret}`, "--", "node", "a.test.js", secret];
    await box.mbr(0, args, lockedDown(await flagsFor(box, args)));
    assertStringIncludes(orderOf(box)[1], "a.test.js [hidden]");
    for (const name of ["report.md", "report.html", "report.json", "events.ndjson"]) {
      assert(!box.read(`mbr-out/${name}`).includes(secret), name);
    }
  },
  { posix: true, needs: ["node"], ignore: isBinary },
);

e2e("a test that fails alone has no order", nodeSuite(2, {}, "flags.other"), async (box) => {
  await box.mbr(0, [...BRIEF, "--", ...NODE]);
  assertEquals(box.report().testOrder, undefined);
}, { posix: true, needs: ["node"] });

e2e("pytest's polluter may be a method in another file", {
  "tests/shop.py": "cart = []\n",
  "tests/test_a.py": "import pytest, shop\n@pytest.fixture\ndef test_item():\n    return 1\n" +
    "class TestCart:\n    @pytest.mark.parametrize('n', [1, 2])\n" +
    "    def test_add(self, n, test_item):\n        shop.cart.append(n)\n" +
    "def test_spare():\n    pass\n",
  "tests/test_b.py": "import shop\r\ndef test_empty():\r\n    assert not shop.cart\r\n",
}, async (box) => {
  await box.mbr(0, [...BRIEF, "--", "pytest-3", "--rootdir", ".", "tests"]);
  assertEquals(orderOf(box), [
    ["TestCart::test_add", "test_empty"],
    "--rootdir . tests/test_a.py::TestCart::test_add tests/test_b.py::test_empty",
  ]);
}, { posix: true, needs: ["pytest-3"] });

e2e("Go's polluter is found", {
  "go.mod": "module shop\n",
  "a_test.go": 'package shop\nimport "testing"\nvar n int\nfunc TestAdd(t *testing.T) { n++ }\n' +
    "// func TestOld(t *testing.T) {}\nfunc TestSpare(t *testing.T) {}\n" +
    'func TestZero(t *testing.T) {\n\tif n != 0 {\n\t\tt.Fatal("not zero")\n\t}\n}\n',
}, async (box) => {
  await box.mbr(0, [...BRIEF, "--", "go", "test", "-vet=off", "-run", "Test", "./..."]);
  assertEquals(orderOf(box)[1], "test -run ^(TestAdd|TestZero)$ -vet=off ./...");
}, { posix: true, needs: ["go"] });

e2e("Cargo's polluter is found, by the path of its module", {
  "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  "src/lib.rs": "mod cart;\n",
  "src/cart.rs": "#[cfg(test)]\nmod tests {\n  use std::env::*;\n" +
    '  #[test]\n  fn add() { set_var("CART", "1"); }\n  #[test]\n  fn add_none() {}\n' +
    '  #[test]\n  fn empty() { assert!(var("CART").is_err()); }\n}\n',
}, async (box) => {
  await box.mbr(0, [...BRIEF, "--", "cargo", "test", "--lib", "--", "--test-threads=1"]);
  assertEquals(
    orderOf(box)[1],
    "test --lib -- --test-threads=1 --exact cart::tests::add cart::tests::empty",
  );
}, { posix: true, needs: ["cargo"] });

e2e("the library gives the order", nodeSuite(1, { 0: "delete flags.debug;" }), async (box) => {
  const options = { cwd: box.folder, paths: ["."], command: ["node", "a.test.js"], maxTests: 12 };
  const { testOrder } = await reduceCommand(options);
  assertEquals(testOrder.polluters, [{ path: "a.test.js", name: "t0" }]);
}, { posix: true, needs: ["node"] });
