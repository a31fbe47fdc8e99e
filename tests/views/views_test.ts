import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { totalBytes } from "../../src/source/file_set.ts";
import { assertSafePath } from "../../src/source/portable_path.ts";
import { VIEWS } from "../../src/views/views.ts";
import {
  archive,
  archives,
  base64Of,
  bytesOf,
  gzipped,
  listings,
  members,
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
