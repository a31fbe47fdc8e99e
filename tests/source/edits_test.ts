import { assert, assertEquals, assertThrows } from "@std/assert";
import fc from "fast-check";
import { Refusal } from "../../src/model/refusal.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { OriginMap } from "../../src/source/origin_map.ts";
import { assertSafePath, portabilityNotices } from "../../src/source/portable_path.ts";
import { decodeStrict } from "../../src/source/utf8.ts";
import { anyBytes, check } from "../arbitraries.ts";
import { bytesOf, fileSet, textsOf } from "../reducing.ts";

/** Each says how much to pass over, how much to remove, and what to put there. */
const editPlans = fc.array(fc.tuple(fc.nat(6), fc.nat(6), fc.string({ maxLength: 4 })));

function editsFor(text, plan) {
  const edits = [];
  let at = 0;
  for (const [kept, removed, added] of plan) {
    const start = at + kept;
    if (start + removed > text.length) break;
    edits.push({ file: 0, start, end: start + removed, text: bytesOf(added) });
    at = start + removed + 1;
  }
  return edits;
}

const edited = (text, edits) => textsOf(candidateFiles({ base: fileSet({ a: text }), edits })).a;

Deno.test("edits give what splicing them in from the end gives", () => {
  check(500, anyBytes, editPlans, (text, plan) => {
    const edits = editsFor(text, plan);
    const expected = [...bytesOf(text)];
    for (const { start, end, text } of edits.toReversed()) {
      expected.splice(start, end - start, ...text);
    }
    assertEquals(edited(text, edits), String.fromCharCode(...expected));
  });
});

Deno.test("after any edits origins still rise, and survivors are bytes of the result", () => {
  check(500, anyBytes, fc.array(editPlans, { maxLength: 4 }), (original, plans) => {
    let [text, origins] = [original, OriginMap.identity(original.length)];
    for (const plan of plans) {
      const edits = text ? editsFor(text, plan) : [];
      [text, origins] = [edited(text, edits), origins.after(edits)];
    }
    for (let at = 1; at < text.length; at++) assert(origins.origin(at) > origins.origin(at - 1));
    let from = 0;
    for (const { start, end } of origins.survivors()) {
      from = text.indexOf(original.slice(start, end), from);
      assert(from >= 0);
      from += end - start;
    }
  });
});

Deno.test("an edit with no text removes its file and leaves the others", () => {
  const edits = [{ file: 0, start: 0, end: 1, text: null }];
  assertEquals(textsOf(candidateFiles({ base: fileSet({ a: "1", b: "2" }), edits })), { b: "2" });
});

Deno.test("strict decoding keeps a byte-order mark and refuses Latin-1", () => {
  assertEquals(decodeStrict(bytesOf("\xef\xbb\xbf\xc3\xa9")), "\ufeffé");
  assertEquals(decodeStrict(bytesOf("caf\xe9")), undefined);
});

Deno.test("a path that could leave the copy is refused", () => {
  for (const path of ["/a", "../a", "a/../../b", "a\\..\\b", "C:\\a", "a//b", "", "a\0"]) {
    assertThrows(() => assertSafePath(path), Refusal, "inside the copy");
  }
  for (const path of ["aux.c", "a b/é.c", "..a", "a:b"]) assertSafePath(path);
});

Deno.test("a name that only another system refuses gets a notice", () => {
  assertEquals(portabilityNotices(["src/aux.c", "src/a.c", "src/A.c", "b.c"]), [
    "src/aux.c is not a valid name on Windows",
    "src/a.c and src/A.c would be one name on macOS and Windows",
  ]);
});
