import { assertEquals } from "@std/assert";
import { commandQueries, scriptQueries } from "../../../src/app/filing/known_tools.ts";

const asked = (queries) => queries.map(({ tool, args }) => `${tool}: ${args.join(" ")}`);

Deno.test("only a known tool is asked for its version, through its launcher if it has one", () => {
  const cases = {
    "/opt/arm-none-eabi-gcc-13 -c a.c": ["arm-none-eabi-gcc-13: --version"],
    "go.exe test ./...": ["go: version"],
    "npx --no-install tsc --noEmit": ["tsc: --no-install tsc --version"],
    "python3.11 -m pytest -q": ["python3.11: --version", "pytest: -m pytest --version"],
    "./deploy gcc": [],
    "rm -r go": [],
    "gcc-wrapper a.c": [],
  };
  for (const [line, queries] of Object.entries(cases)) {
    assertEquals(asked(commandQueries(line.split(" "))), queries, line);
  }
});

Deno.test("a script's tools are those that stand where a program would", () => {
  const tools = (script) => scriptQueries(script).map(({ tool }) => tool);
  assertEquals(tools("# go on\ngcc a.c && timeout 5 valgrind ./a.out | grep node"), [
    "gcc",
    "valgrind",
  ]);
  assertEquals(tools("a: a.c\n\t$(CC) a.c"), ["cc"]);
  assertEquals(tools("CC := clang\na: a.c\n\t$(CC) a.c"), ["clang"]);
});
