import { assertEquals } from "@std/assert";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { listCases } from "../../bench/cases.ts";
import { readFiles } from "../../bench/files.ts";
import { corpus } from "../../bench/peers/corpus.ts";

const perfect = listCases("corpus").map(({ name, small }) => ({
  id: name,
  tool: "mbr",
  version: "0",
  case: name,
  final_nonws_bytes: small,
  calls: 100,
  best_after: { 300: 1, 1000: 1 },
  finished: true,
  exit_code: 0,
  verified: true,
  curve: [[1, 1000]],
}));

function missed(rows) {
  return corpus.summarize(rows).targets.filter(({ met }) => !met).map(({ result }) => result);
}

Deno.test("corpus targets name the case that misses them", () => {
  assertEquals(missed(perfect), []);
  const [first, ...rest] = perfect;
  assertEquals(missed([{ ...first, final_nonws_bytes: 64 }, ...rest]), ["c-csmith"]);
  assertEquals(missed([{ ...first, verified: false }, ...rest]), ["c-csmith"]);
  assertEquals(missed([{ ...first, calls: 1e9 }, ...rest]), ["0.43×, on 6 cases"]);
});

Deno.test("no corpus target is met until every case is measured", () => {
  const verdicts = corpus.summarize(perfect.slice(1)).targets.map(({ met }) => met);
  assertEquals(new Set(verdicts), new Set([undefined]));
});

Deno.test("the stored inputs are the ones that were measured", () => {
  for (const { folder, file, sha256 } of ["corpus", "held-out"].flatMap(listCases)) {
    if (!sha256 || existsSync(`${folder}/make-input.sh`)) continue;
    const hash = createHash("sha256");
    for (const { bytes } of readFiles(folder, file)) hash.update(bytes);
    assertEquals(hash.digest("hex"), sha256, folder);
  }
});
