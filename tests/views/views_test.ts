import { assert, assertEquals, assertMatch, assertNotMatch, assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { totalBytes } from "../../src/source/file_set.ts";
import { assertSafePath } from "../../src/source/portable_path.ts";
import { VIEWS } from "../../src/views/views.ts";
import { inSandbox } from "../e2e/harness.ts";
import {
  archive,
  archives,
  base64Of,
  bytesOf,
  code,
  gzipped,
  listings,
  members,
  notebookOf,
  sampled,
  SAMPLES,
  textOf,
} from "./samples.ts";

const MEANS = { room: 2 ** 20 };
const viewNamed = (name) => VIEWS.find((view) => view.name === name);
const opened = async (name, file, means = MEANS) => await viewNamed(name).open(file, means);
const claimants = (path, text) =>
  VIEWS.filter((view) => view.claims({ path, bytes: bytesOf(text) })).map(({ name }) => name);

for (const [name, make] of Object.entries(SAMPLES)) {
  const view = viewNamed(name);
  let made;

  Deno.test(`${name}: what is decoded and encoded decodes to the same again`, async () => {
    for (const file of made ??= make()) {
      assert(view.claims(file), textOf(file.bytes));
      for (const [choice, { files, frame, encode }] of (await opened(name, file)).entries()) {
        const bytes = await encode(files);
        assertEquals((await opened(name, { ...file, bytes }))[choice].files, files);
        if (frame) assertEquals(bytes, file.bytes);
      }
    }
  });

  Deno.test(`${name}: a mangled file gets a reason, or decodes to safe files within the room`, async () => {
    const change = fc.tuple(fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 4 }));
    const mangling = fc.tuple(fc.nat(), fc.array(change, { minLength: 1, maxLength: 3 }));
    made ??= make();
    for (const [pick, changes] of sampled(mangling, 300)) {
      const { path, bytes: sound } = made[pick % made.length];
      const bytes = changes.reduce((bytes, [place, length, text]) => {
        const at = place % (bytes.length + 1);
        // Half of the changes keep the length, and so leave offsets sound.
        const end = at + (length % 2 ? length : text.length);
        return bytesOf(Buffer.concat([bytes.subarray(0, at), text, bytes.subarray(end)]));
      }, sound);
      if (!view.claims({ path, bytes })) continue;
      const decodings = await opened(name, { path, bytes })
        .catch(({ message }) => (assertMatch(message, /^it /), []));
      for (const { files, encode } of decodings) {
        for (const { path } of files) assertSafePath(path);
        assertEquals(new Set(files.map(({ path }) => path)).size, files.length);
        assert(files.length > 0 && totalBytes(files) <= MEANS.room);
        await encode(files);
      }
    }
  });
}

for (
  const [name, kind] of [["zip", "zip64"], ["zip", "zipapp"], ["tar", "ustar"], ["tar", "gnu"], [
    "tar",
    "pax",
  ]]
) {
  Deno.test(`Python reads a ${kind} archive whose members were cut and dropped`, async () => {
    const originals = sampled(members, 10);
    const [encoded, expected] = [[], []];
    const isKept = (_, at) => at !== 1;
    const cut = (bytes) => bytes.subarray(0, bytes.length >> 1);
    for (const [at, bytes] of archives(originals.map((one) => [kind, one])).entries()) {
      for (const { files, encode } of await opened(name, { path: "a", bytes })) {
        encoded.push(
          encode(files.filter(isKept).map((file) => ({ ...file, bytes: cut(file.bytes) }))),
        );
        expected.push(
          Object.entries(originals[at]).filter(isKept)
            .map(([name, content]) => [name, base64Of(cut(bytesOf(content)))]),
        );
      }
    }
    assertEquals(listings(kind, encoded), expected);
  });
}

Deno.test("an archive that leads out of itself, or expands too far, is not opened", async () => {
  for (const [name, kind] of [["zip", "zip"], ["tar", "pax"]]) {
    const paths = ["../up", "/etc/x", "a/../../b", "c:\\x", `${"a".repeat(200)}/../../b`];
    for (const bytes of archives(paths.map((path) => [kind, { [path]: "x" }]))) {
      await assertRejects(() => opened(name, { path: "a", bytes }), Error, "outside itself");
    }
  }
  const zeros = new Uint8Array(600);
  const honest = archive("zip", { a: zeros, b: zeros });
  const lying = Buffer.from(honest);
  for (let at = 0; (at = lying.indexOf("PK\x01\x02", at + 1)) > 0;) lying.writeUInt32LE(1, at + 24);
  for (
    const [name, bytes] of [["zip", honest], ["zip", lying], [
      "gzip",
      gzipped(new Uint8Array(1001)),
    ]]
  ) {
    await assertRejects(() => opened(name, { path: "a", bytes }, { room: 1000 }), Error, "limit");
  }
});

Deno.test("a zip whose members overlap is not opened", async () => {
  const bytes = Buffer.from(archive("zip", { a: "1", b: "2" }));
  bytes.writeUInt32LE(bytes.length, bytes.indexOf("PK\x01\x02") + 20);
  await assertRejects(() => opened("zip", { path: "a", bytes }), Error, "overlap");
});

Deno.test("a name that is both a file and a folder gives two files", async () => {
  const [{ files }] = await opened("zip", {
    path: "z",
    bytes: archive("zip", { "./a": "1", "a/b": "2" }),
  });
  assertEquals(files.map(({ path }) => path), ["0-a", "a/b"]);
});

Deno.test("plain source has no view", () => {
  for (
    const [path, text] of [
      ["a.txt", "x^2 + y^2"],
      ["a.py", 'doc = """\n```python\nf()\n```\n"""'],
      ["a.md", "```\nno language\n```\n"],
      ["a.java", "AbstractSingletonProxyFactoryBeanLocator x;"],
      ["a.txt", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"],
      ["a.txt", "a".repeat(200)],
      ["a.html", "<!-- <script>hidden()</script> --><script src=a.js></script>"],
      ["a.json", '{"cells": [], "nbformat": 3}'],
    ]
  ) assertEquals(claimants(path, text), [], text);
});

Deno.test("a fence is found in a list, in a quote and after a byte-order mark", async () => {
  for (
    const text of [
      "\ufeff```py\na\n\n  b\n```\n",
      "1. ```py\n   a\n\n     b\n   ```\n",
      "> ```py\n> a\n>\n>   b\n> ```\n",
      "> - ~~~py\n>   a\n>\n>     b\n>   ~~~\n",
    ]
  ) {
    const [{ files, encode }] = await opened("markdown", { path: "A.MD", bytes: bytesOf(text) });
    assertEquals([textOf(files[1].bytes), encode(files)], ["a\n\n  b\n", bytesOf(text)]);
  }
  const quoting = '"""\n    ```\n> ```\n"""\n';
  const file = { path: "a.md", bytes: bytesOf(`\`\`\`py\n${quoting}\`\`\`\n`) };
  assertEquals(textOf((await opened("markdown", file))[0].files[1].bytes), quoting);
});

Deno.test("wrapped base64 is one part, if it is indented or inside a string too", async () => {
  const content = "some words\n".repeat(20);
  const lines = base64Of(content).match(/.{1,60}/g);
  for (const text of [`a: |\n  ${lines.join("\n  ")}\n`, JSON.stringify([lines.join("\n")])]) {
    const [{ files }] = await opened("base64", { path: "a", bytes: bytesOf(text) });
    assertEquals(files.slice(1).map(({ bytes }) => textOf(bytes)), [content]);
  }
});

Deno.test("a notebook that is not Python keeps the name of its language", async () => {
  const kernelspec = { name: "c", display_name: "C", language: "clojure" };
  const bytes = bytesOf(notebookOf([code("(a)"), code("(b)")], { kernelspec }));
  const [{ files, encode }] = await opened("notebook", { path: "a", bytes });
  const { cells, metadata } = JSON.parse(textOf(encode(files)));
  assertEquals([cells.length, metadata], [2, { language_info: { name: "clojure" } }]);
});

Deno.test("every label of an archive can be changed, and only the last decoding has an owner", async () => {
  const name = `${"acme/".repeat(30)}a.c`;
  for (const [view, kind] of [["zip", "zipapp"], ["zip", "zip"], ["tar", "gnu"], ["tar", "pax"]]) {
    const decodings = await opened(view, { path: "a", bytes: archive(kind, { [name]: "x" }) });
    const relabel = (label) => label.replace(/acme|owner|mine|comment|python/g, "name");
    const encoded = decodings.map(({ files, relabelled }) => relabelled(relabel)(files));
    assertNotMatch(encoded.map(textOf).join(), /acme|owner|mine|comment|python/);
    assertEquals(listings(kind, encoded), Array(3).fill([[relabel(name), base64Of("x")]]));
    const hasOwner = ({ files, encode }) => /owner|mine/.test(textOf(encode(files)));
    assertEquals(decodings.map(hasOwner), [false, false, true]);
  }
  const plain = gzipped("x");
  const bytes = bytesOf(Buffer.concat([plain.slice(0, 10), bytesOf("acme\0"), plain.slice(10)]));
  bytes[3] = 8;
  const [, { files, relabelled }] = await opened("gzip", { path: "a", bytes });
  assertEquals(textOf(relabelled(() => "name")(files).subarray(10, 15)), "name\0");
});

Deno.test({
  name: "GNU tar reads its sparse files and long links again, and a sparse file stays whole",
  ignore: Deno.build.os !== "linux",
  fn: () =>
    inSandbox({}, async ({ folder: cwd }) => {
      const sh = (line, input) => execFileSync("sh", ["-c", line], { cwd, input });
      sh(`for i in $(seq 30); do printf x | dd of=holes bs=16k seek=$i status=none; done
        ln -s ${"far".repeat(40)} link`);
      for (const flags of ["--format=gnu -V label", "--format=pax"]) {
        const bytes = bytesOf(sh(`tar ${flags} -Sc holes link`));
        for (const { files, encode } of await opened("tar", { path: "a", bytes })) {
          const check = "cmp holes out/holes && readlink out/link";
          const link = sh(`rm -rf out; mkdir out; tar -xC out && ${check}`, encode(files));
          assertEquals(textOf(link).trim(), "far".repeat(40));
          const cut = files.map((file) => ({ ...file, bytes: file.bytes.subarray(1) }));
          assertEquals(encode(cut), undefined);
        }
      }
    }),
});
