import { assert } from "@std/assert";
import { areAlike, areNested } from "../../../src/app/triage/likeness.ts";
import { encode } from "../../../src/source/utf8.ts";

const holds = (relation, ...texts) => relation(...texts.map(encode));

Deno.test("a result is nested in the same with something around it, whatever the spacing", () => {
  assert(holds(areNested, '"\\u', '{ "\\u'));
  assert(holds(areNested, "a = [ [", "a=[["));
  assert(!holds(areNested, "op1", "op2"));
  assert(!holds(areNested, "", "x"));
});

Deno.test("programs are alike despite details, and binary results never", () => {
  const program = (type) => `fn spawn(job : async () -> ${type} raise) = "%async.run"`;
  assert(holds(areAlike, program("Unit"), program("Int")));
  assert(!holds(areAlike, program("Unit"), "struct Timer { due : Int; priority : Priority }"));
  assert(!holds(areAlike, `\0${program("Unit")}`, `\0${program("Int")}`));
});
