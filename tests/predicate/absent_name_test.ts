import { assertEquals } from "@std/assert";
import { absentName } from "../../src/predicate/masking/code_spans.ts";

Deno.test("the missing name is read from GCC's words and from Clang's", () => {
  const messages = ["‘totl’ undeclared (first use)", "use of undeclared identifier 'totl'"];
  assertEquals(messages.map(absentName), ["totl", "totl"]);
});
