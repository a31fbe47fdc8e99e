import { assertEquals } from "@std/assert";
import { reachableCode } from "../../src/app/standalone/reachable_code.ts";

const SOURCE = "lib::Box<Big> box;\n";
/** A line stays from the guess with its number on, or in none. */
const HEADER = `1 namespace lib {
1 typedef long size;
- typedef short unused;
3 int helper(void);
1 template <class T> struct Box {
1   Box() {}
1   size count;
3   int peek() { return helper(); }
1 };
2 bool operator==(int a, Box<int> b);
1 }
1 struct Big {};
`;

Deno.test("system headers are cut to what the source names, by ever more careful guesses", () => {
  const fileOf = (text) => ({ path: "a.cpp", bytes: new TextEncoder().encode(text) });
  const guesses = reachableCode(fileOf(HEADER.replace(/^. /gm, "") + SOURCE), fileOf(SOURCE));
  const keeping = (marks) =>
    HEADER.replace(/^(.) (.*\n)/gm, (_, mark, line) => marks.includes(mark) ? line : "") + SOURCE;
  assertEquals(
    Array.from(guesses, ({ bytes }) => new TextDecoder().decode(bytes)),
    ["1", "12", "13", "123"].map(keeping),
  );
});
