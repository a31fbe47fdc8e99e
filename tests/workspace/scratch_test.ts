import { assert, assertEquals } from "@std/assert";
import { concat } from "@std/bytes/concat";
import { equals } from "@std/bytes/equals";
import { join } from "@std/path";
import fc from "fast-check";
import { OWNER_MARKER, Scratch } from "../../src/workspace/scratch.ts";
import { writeChunks } from "../../src/workspace/tree_writer.ts";
import { assertRefused, exists, readTree, testInFolder, windows, writeTree } from "./folders.ts";
import { cannotWrite } from "../../src/workspace/file_errors.ts";

testInFolder("only an issued folder at its real path is removed", async (mine) => {
  writeTree(mine, { "keep": "me" });
  const scratch = new Scratch();
  const [plain, swapped] = [scratch.issue(), scratch.issue()];
  Deno.symlinkSync(mine, join(plain, "link"));
  Deno.removeSync(swapped);
  Deno.symlinkSync(mine, swapped);
  for (const folder of [plain, swapped, mine]) await scratch.remove(folder);
  assertEquals([exists(plain), exists(swapped)], [false, true]);
  assert(scratch.close());
  assertEquals(readTree(mine), { "keep": "me" });
}, windows);

Deno.test("a scratch folder with another owner's marker stays", () => {
  const scratch = new Scratch();
  Deno.writeTextFileSync(join(scratch.path, OWNER_MARKER), "another");
  assert(!scratch.close());
  Deno.writeTextFileSync(join(scratch.path, OWNER_MARKER), scratch.owner);
  assert(scratch.close());
});

Deno.test("read-only subfolders are removed", { ignore: windows }, async () => {
  const scratch = new Scratch();
  const folder = scratch.issue();
  writeTree(folder, { "a/b/c": "" });
  Deno.chmodSync(join(folder, "a/b"), 0o000);
  Deno.chmodSync(join(folder, "a"), 0o555);
  await scratch.remove(folder);
  assert(!exists(folder));
  scratch.close();
});

testInFolder("chunks of any sizes are written in order", (top) => {
  const sizes = fc.array(fc.oneof(fc.nat(50), fc.nat(100_000)), { maxLength: 8 });
  fc.assert(
    fc.property(sizes, (sizes) => {
      const chunks = sizes.map((size, index) => new Uint8Array(size).fill(index));
      writeChunks(join(top, "file"), chunks, 0o644);
      return equals(Deno.readFileSync(join(top, "file")), concat(chunks));
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a full disk is a refusal", { ignore: !exists("/dev/full") }, () => {
  assertRefused(() => {
    try {
      writeChunks("/dev/full", [Uint8Array.of(1)], 0o644);
    } catch (error) {
      throw cannotWrite("here", error, "go elsewhere");
    }
  }, /^cannot write in here: No space left on device$/);
});
