import { assertEquals } from "@std/assert";
import { syntaxChecksFor } from "../../src/app/witness/table.ts";

Deno.test("MoonBit's witness is the most thorough check that is not the failing tool", () => {
  const witnessOf = (...tools) =>
    syntaxChecksFor("a.mbt", tools, []).find(({ isSame }) => !isSame)?.words.join(" ");
  assertEquals(witnessOf("moonfmt"), "moon check");
  assertEquals(witnessOf("moon", "check"), "moonc syncheck");
  assertEquals(witnessOf("moonc", "syncheck"), undefined);
});
