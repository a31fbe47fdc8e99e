import { assert, assertEquals, assertLessOrEqual, assertMatch } from "@std/assert";
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { reduce } from "../../mod.ts";
import { gzip } from "../../src/views/gzip.ts";
import { haystack } from "../e2e/harness.ts";
import { archive, base64Of, bytesOf, code, gzipped, notebookOf, prose, textOf } from "./samples.ts";

const HAY = haystack(60, { 41: "needle" });

/** A test that throws has rejected its candidate. */
async function run(input, test, options = {}) {
  const [notices, seen] = [[], []];
  const holds = (candidate) => {
    seen.push(candidate);
    try {
      return Boolean(test(candidate));
    } catch {
      return false;
    }
  };
  const onEvent = ({ type, message }) => type === "notice" && notices.push(message);
  return { ...await reduce(input, holds, { ...options, onEvent }), notices, seen };
}

/** Walks the local headers, as a reader of streams does. */
function unzipped(bytes) {
  const [zip, members] = [Buffer.from(bytes), {}];
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50;) {
    const name = zip.toString("utf8", at + 30, at + 30 + zip.readUInt16LE(at + 26));
    const [start, isDeflated] = [at + 30 + name.length + zip.readUInt16LE(at + 28), zip[at + 8]];
    const data = zip.subarray(start, at = start + zip.readUInt32LE(at + 18));
    members[name] = bytesOf(isDeflated ? zlib.inflateRawSync(data) : data);
  }
  return members;
}
const gunzipped = (bytes) => textOf(zlib.gunzipSync(bytes));

Deno.test("views nest, and give the same bytes at any number of jobs", async () => {
  const inner = archive("zip", {
    "a.txt.gz": gzipped(HAY),
    "b.txt": HAY,
    "c.gz": gzipped("other"),
  });
  const input = JSON.stringify({ id: 7, data: base64Of(inner) });
  const decoded = (text) => unzipped(Buffer.from(JSON.parse(text).data, "base64"));
  const test = (text) => gunzipped(decoded(text)["a.txt.gz"]).includes("needle");
  const { result, tests, seen } = await run(input, test);
  assertEquals(Object.keys(decoded(result)), ["a.txt.gz"]);
  assertEquals(gunzipped(decoded(result)["a.txt.gz"]).trim(), "needle");
  assertLessOrEqual(tests, 120);
  assert(seen.includes(result));
  assertEquals((await run(input, test, { jobs: 5 })).result, result);
});

Deno.test("files that can be dropped are never opened, and cost no test", async () => {
  const files = {
    "main.txt": HAY,
    "data.zip": archive("zip", { a: HAY }),
    "log.gz": gzipped(HAY),
    "README.md": "# Use\n\n```js\nstart(1);\n```\n",
  };
  const test = (files) => files["main.txt"].includes("needle");
  const [viewed, plain] = [await run(files, test), await run(files, test, { noViews: true })];
  assertEquals([viewed.seen, viewed.notices], [plain.seen, []]);
});

Deno.test("an archive that a project needs is reduced along with its other files", async () => {
  const files = { "a.txt": HAY, "b.txt": HAY, "data.zip": archive("zip", { x: HAY, y: HAY }) };
  const test = (files) =>
    files["a.txt"].includes("needle") && textOf(unzipped(files["data.zip"]).y).includes("hay7\n");
  for (const keepFiles of [false, true]) {
    const { result: { "data.zip": data, ...others }, tests } = await run(files, test, {
      keepFiles,
    });
    assertEquals(unzipped(data), { y: bytesOf("hay7\n") });
    assertEquals(others, { "a.txt": "needle\n", ...keepFiles && { "b.txt": "" } });
    assertLessOrEqual(tests, 110);
  }
});

Deno.test("files of a project stay valid, though the test would take them cut off", async () => {
  const lenient = (bytes) =>
    textOf(zlib.gunzipSync(bytes, { finishFlush: zlib.constants.Z_SYNC_FLUSH }));
  const files = {
    "a.gz": gzipped(haystack(900, { 3: "needle" })),
    "b.ipynb": notebookOf([code("boom()"), code(HAY), prose(HAY)], { notes: HAY }),
  };
  const test = (files) =>
    lenient(files["a.gz"]).includes("needle") && files["b.ipynb"].includes("boom");
  const { result } = await run(files, test);
  assertEquals(gunzipped(result["a.gz"]).trim(), "needle");
  assertEquals(Object.keys(JSON.parse(result["b.ipynb"])), [
    "cells",
    "metadata",
    "nbformat",
    "nbformat_minor",
  ]);
});

Deno.test("a header that the failure needs is kept, and the content still goes", async () => {
  const plain = gzipped(HAY);
  const input = Uint8Array.of(
    ...plain.slice(0, 3),
    8,
    ...plain.slice(4, 10),
    ...bytesOf("odd\0"),
    ...plain.slice(10),
  );
  const { result } = await run(
    input,
    (bytes) => textOf(bytes).includes("odd") && gunzipped(bytes).includes("needle"),
  );
  assertEquals(gunzipped(result).trim(), "needle");
});

Deno.test("a bug in the wrapping falls back to the bytes, and says so", async () => {
  const input = bytesOf(Buffer.concat([gzipped(HAY), Buffer.from("\0tail")]));
  const { result, notices } = await run(input, (bytes) => textOf(bytes).includes("tail"));
  assertEquals(textOf(result), "tail");
  assertEquals(notices.length, 1);
  assertMatch(notices[0], /^input is reduced as it is.*gzip.*the bug may be in the wrapping/);
});

Deno.test("what is nested too deep is reduced as it is", async () => {
  const input = Array.from({ length: 9 }).reduce((inner) => gzipped(inner), "x");
  const test = (bytes) =>
    Array.from({ length: 9 }).reduce((inner) => zlib.gunzipSync(inner), bytes);
  const { notices } = await run(input, test, { maxTests: 30 });
  assertMatch(notices[6], /nested more than 6 deep/);
});

Deno.test("a notebook ends as one valid cell, though the test would take less", async () => {
  const output = { output_type: "stream", name: "stdout", text: HAY };
  const cells = [
    code("def f(x):\n  y = 1\n  return x", [output]),
    prose("Now"),
    code("print(f(boom))"),
  ];
  const { result, tests } = await run(
    notebookOf(cells, { author: "me" }),
    (text) => text.includes("boom"),
  );
  assertEquals(JSON.parse(result), {
    cells: [{
      cell_type: "code",
      execution_count: null,
      metadata: {},
      outputs: [],
      source: "boom",
    }],
    metadata: {},
    nbformat: 4,
    nbformat_minor: 4,
  });
  assertLessOrEqual(tests, 25);

  const needsOutput = await run(notebookOf(cells), (text) => text.includes("needle"));
  const [cell, ...others] = JSON.parse(needsOutput.result).cells;
  assertEquals([Object.keys(cell), others], [Object.keys(cells[0]), []]);
  assertEquals(Object.keys(cell.outputs[0]), Object.keys(output));
  assertEquals(cell.outputs[0].text, "needle");
});

Deno.test("fenced code and scripts are reduced in their own languages", async () => {
  const moonbit = "fn twice(x : Int) -> Int {\n  x * 2\n}\n";
  const markdown = `# Title\n\n\`\`\`mbt\n${moonbit}\`\`\`\n\nSee:\n\n\`\`\`mbt check\n` +
    'test "sum" {\n  let a = twice(1)\n  inspect(boom(a, 2), content="4")\n}\n```\n';
  const inFence = /^```mbt check\n[^`]*test\b[^`]*\{[^`]*boom\([^`]*\}\n```/m;
  const blocks = await run(
    { "README.mbt.md": markdown },
    (files) => inFence.test(files["README.mbt.md"]),
  );
  assertMatch(blocks.result["README.mbt.md"], /^```mbt check\ntest \{\s*boom\(\)\s*\}\n```\n$/);
  assertLessOrEqual(blocks.tests, 70);

  const vue =
    "<template><p>{{ a }}</p></template>\n<script>\nfunction f(a) { if (a) return boom(a < 2) }\n" +
    "</script>\n<style>p { color: red }</style>\n";
  const scripts = await run(vue, (text) => {
    const script = /<script>([^]*)<\/script>/.exec(text)[1];
    return new Function(script) && script.includes("boom");
  });
  assertMatch(scripts.result, /^<script>\s*boom\s*<\/script>\n$/);
  assertLessOrEqual(scripts.tests, 40);
});

Deno.test("the last cuts leave a fence closed and base64 padded", async () => {
  const fenced = await run(
    "Text\n\n```js\nf(boom);\n```\n",
    (text) => /^```js\n[^`]*boom/m.test(text),
  );
  assertEquals(fenced.result, "```js\nboom\n```\n");
  const encoded = await run(
    base64Of(HAY),
    (text) => textOf(Buffer.from(text, "base64")).includes("needle\n"),
  );
  assertEquals(encoded.result.trim(), base64Of("needle\n"));
});

Deno.test("a bomb is reduced as bytes, and a large sound file is opened", async () => {
  const piece = gzipped(new Uint8Array(2 ** 24));
  const copies = (count) => bytesOf(Buffer.concat(Array(count).fill(piece)));
  const notice = async (input) => (await run(input, () => true, { maxTests: 4 })).notices[0];
  assertMatch(await notice(copies(17)), /as it is.*expands past the limit of 256 MiB/);
  const { notices } = await run(bytesOf(gzipped(copies(2))), () => true, { maxTests: 4 });
  assertMatch(notices[1], /as it is.*1,032 times/);
  assertEquals(
    (await gzip.open({ path: "a", bytes: copies(2) }, { room: 2 ** 25 }))[0].files[0].bytes.length,
    2 ** 25,
  );
});
