import { assert, assertEquals, assertRejects } from "@std/assert";
import fc from "fast-check";
import { concat } from "@std/bytes/concat";
import { equals } from "@std/bytes/equals";
import { framesOf, ProtocolError, readMessages } from "../../src/evaluator/remote/frames.ts";
import {
  packBase,
  packEdits,
  unpackBase,
  unpackEdits,
} from "../../src/evaluator/remote/packing.ts";
import { workerSpecs } from "../../src/evaluator/remote/worker_spec.ts";
import { sameFiles } from "../../src/source/file_set.ts";
import { encode } from "../../src/source/utf8.ts";
import { assertRefused, text } from "../workspace/folders.ts";

const BODY = Uint8Array.from({ length: 120_000 }, (_, at) => at * 7);
const FRAMES = [...framesOf({ type: "x" }, [BODY])].map(text);

function read(wire: string, readSize = 1000, messageLimit = 2 ** 20) {
  async function* reads() {
    for (let at = 0; at < wire.length; at += readSize) yield encode(wire.slice(at, at + readSize));
  }
  return Array.fromAsync(readMessages(reads(), { messageLimit }));
}

Deno.test("a message survives banners, CRLF and any size of reads", async () => {
  const noisy = `Welcome!\n\nprompt> ${FRAMES.join("\x07 a broadcast\n")}`.replaceAll("\n", "\r\n");
  for (const readSize of [7, 4096, 10 ** 6]) {
    const [{ message, body }, ...others] = await read(noisy, readSize);
    assertEquals([message, others], [{ type: "x" }, []]);
    assert(equals(body, BODY));
  }
});

Deno.test("a damaged frame is an error that says how", async () => {
  const [first, second, last] = FRAMES;
  for (
    const [wire, cause] of [
      [first + second, "truncated"],
      [first + last, "truncated"],
      [first + second + last.slice(0, -9), "truncated"],
      [`${first.slice(0, 99)}a broadcast\n${first.slice(99)}`, "truncated"],
      ["mbr:99999999999:AAAA\n", "oversized"],
      ["x".repeat(2 ** 21), "oversized"],
      [`${"y".repeat(999)}\n`.repeat(2000), "not frames"],
      ["mbr:3:AAAA\n", "no message"],
    ]
  ) await assertRejects(() => read(wire, 65536), ProtocolError, cause);
});

Deno.test("any base can be sent in terms of any other", () => {
  const runs = fc.array(fc.nat(5), { maxLength: 20 }).map((kinds) =>
    concat(kinds.map((kind) => BODY.subarray(kind * 31, kind * 41)))
  );
  const base = fc.uniqueArray(fc.record({ path: fc.constantFrom("a", "b", "c/d"), bytes: runs }), {
    selector: ({ path }) => path,
  });
  fc.assert(
    fc.property(base, base, (before, changed) => {
      const after = [
        ...changed,
        ...before.filter((old) => changed.every((f) => f.path != old.path)),
      ];
      const [files, body] = packBase(before, after);
      return sameFiles(
        unpackBase(before, JSON.parse(JSON.stringify(files)), concat(body)),
        after,
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a base with scattered cuts costs bytes by the cut, not by the file", () => {
  const lines = Array.from({ length: 50_000 }, (_, n) => `int variable_${n} = ${n * n};\n`);
  const base = (lines: string[]) => [{ path: "a.c", bytes: encode(lines.join("")) }];
  const [files, body] = packBase(base(lines), base(lines.filter((_, n) => n % 500)));
  assert(JSON.stringify(files).length + concat(body).length < 100 * 50);
});

Deno.test("edits keep an empty text apart from a removed file", () => {
  const edits = [encode("new"), encode(""), null].map((text, file) => (
    { file, start: 1, end: 2, text }
  ));
  const [packed, body] = packEdits(edits);
  assertEquals(unpackEdits(JSON.parse(JSON.stringify(packed)), concat(body)), edits);
});

Deno.test("N* starts N workers, each with its own name", () => {
  const specs = (...values: string[]) => workerSpecs(values, (cmd) => cmd.match(/\S+/g) ?? []);
  assertEquals(specs("2* ssh a", "ssh 3*b"), [
    { name: "ssh a #1", argv: ["ssh", "a"] },
    { name: "ssh a #2", argv: ["ssh", "a"] },
    { name: "ssh 3*b", argv: ["ssh", "3*b"] },
  ]);
  for (const bad of ["", "2*", "0*ssh a", "99999*ssh a"]) assertRefused(() => specs(bad), /N\*CMD/);
});
