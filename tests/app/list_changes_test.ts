import { assertEquals } from "@std/assert";
import fc from "fast-check";
import { listChanges } from "../../src/app/since/list_changes.ts";
import { fromByteString, toByteString } from "../../src/source/byte_string.ts";
import { treeOf } from "../../src/source/change_list.ts";

const text = fc.array(
  fc.constantFrom("a", "bc", " ", " = ", "\n", "\n", "\r\n", '"', "\\", '" +"', "\xe9", "(", "\t"),
  { maxLength: 30, size: "max" },
).map((pieces) => pieces.join(""));
const file = fc.option(
  fc.oneof({ arbitrary: text, weight: 9 }, { arbitrary: fc.constant("a\0"), weight: 1 }),
  { nil: undefined },
);
const bytesOf = (content?: string) => content === undefined ? undefined : fromByteString(content);

Deno.test("a whole list of changes gives the new file, and an empty one the old", () => {
  fc.assert(
    fc.property(file, file, (old, now) => {
      fc.pre(old !== now);
      const before = old === undefined ? [] : [{ path: "f", bytes: fromByteString(old) }];
      const applying = (bytes: Uint8Array) =>
        treeOf({ before }, [{ path: "f", bytes }]).map(({ bytes }) => toByteString(bytes))[0];
      assertEquals(applying(listChanges(bytesOf(old), bytesOf(now))), now);
      assertEquals(applying(new Uint8Array()), old);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("an edited line changes token by token, and any other comes or goes whole", () => {
  const list = listChanges(
    bytesOf("x = f(a, 1)\nsame\ngone\n"),
    bytesOf("new\nx = g(a, 2)\nsame\n"),
  );
  assertEquals(toByteString(list).split("\n"), [
    '1:0 -"" +"new\\n"',
    '1:4 -"f" +"g"',
    '1:9 -"1" +"2"',
    "",
    '3:0 -"gone\\n" +""',
    "",
    "",
  ]);
});

Deno.test("a last line without a line break is never joined to a new one", () => {
  const list = listChanges(bytesOf("a\nend"), bytesOf("a\nother"));
  assertEquals(toByteString(list), '2:0 -"end" +"other"\n\n');
});
