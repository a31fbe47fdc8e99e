import { assertEquals } from "@std/assert";
import { inputsOf } from "../../../src/app/cause/inputs.ts";
import { controlOf, findTrigger } from "../../../src/app/cause/trigger.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, textsOf } from "../../reducing.ts";

for (
  const [path, text, control] of [
    ["a.txt", "web\r\nbad one\r\nmail\r\n", "web\r\nmail\r\n"],
    ["b.txt", "web\nbad one\nmail\nbad two\n", "web\n"],
    ["c.txt", "Al;Lyon;1\nBo;bad\nCy;Rome;3\n", "Al;Lyon;1\nCy;Rome;3\n"],
    ["a.json", '[{"a": 1}, {"a": "bad"}]', '[{"a": 1}]'],
    ["a.py", 'ROWS = [("é", 1), ("bad", 2), ("c", 3)]\n', 'ROWS = [("é", 1), ("c", 3)]\n'],
    ["b.py", 'ROWS = """\n  a 1\n  bad 2\n"""\n', 'ROWS = """\n  a 1\n"""\n'],
    ["a.js", 'add("a");\nlet b;\nadd("bad");\nadd(3);\n', 'add("a");\nlet b;\nadd(3);\n'],
  ]
) {
  Deno.test(`the control run of ${path} lacks the records that fail, and no others`, async () => {
    const files = fileSet({ [path]: text });
    const textOf = (candidate) => textsOf(candidateFiles(candidate))[path];
    const fails = (candidate) => Promise.resolve(textOf(candidate).includes("bad"));
    const passes = async (candidate) => !await fails(candidate);
    const { trigger } = await findTrigger(files, inputsOf(files[0]), [path], { fails, passes });
    assertEquals(textOf(controlOf(files, trigger)), control);
  });
}

Deno.test("a trigger that also fails alone keeps the sequence that makes it fail", async () => {
  const files = fileSet({ "a.txt": "push\npush\nlose\nadd\npush\n" });
  const fails = (candidate) => {
    let depth = 0;
    const words = textsOf(candidateFiles(candidate))["a.txt"].match(/\w+/g) ?? [];
    return Promise.resolve(words.some((word) => (depth += word === "push" ? 1 : -1) < 1));
  };
  const passes = async (candidate) => !await fails(candidate);
  const { pinned } = await findTrigger(files, [], ["a.txt"], { fails, passes });
  assertEquals(pinned.map(({ text }) => text), ["push", "push", "lose", "add"]);
});

Deno.test("in a tree of data, the trigger is a leaf and not its whole branch", async () => {
  const tree = (depth, isBad) =>
    depth
      ? { parts: [0, 1, 2].map((at) => tree(depth - 1, isBad && at === 1)) }
      : { note: isBad ? "bad" : "fine", text: "x".repeat(40) };
  const files = fileSet({ "a.json": JSON.stringify(tree(3, true)) });
  const fails = (candidate) =>
    Promise.resolve(textsOf(candidateFiles(candidate))["a.json"].includes("bad"));
  const passes = async (candidate) => !await fails(candidate);
  const { pinned } = await findTrigger(files, [], ["a.json"], { fails, passes });
  assertEquals(pinned.map(({ text }) => JSON.parse(text)), [tree(0, true)]);
});

Deno.test("a trigger that is alone in its list still has a control run", () => {
  const files = fileSet({ "a.json": '{"rows": [{"a": 1, "b": 2}], "c": 3}' });
  const control = controlOf(files, { path: "a.json", text: '{"a": 1, "b": 2}' });
  assertEquals(textsOf(candidateFiles(control))["a.json"], '{"rows": [], "c": 3}');
});

Deno.test("a trigger that is the last call of its series still has a control", () => {
  const files = fileSet({ "a.py": 'shop = Shop()\nshop.add("pen", 0)\nshop.total()\n' });
  const control = controlOf(files, { path: "a.py", text: 'shop.add("pen", 0)' });
  assertEquals(textsOf(candidateFiles(control)), { "a.py": "shop = Shop()\nshop.total()\n" });
});
