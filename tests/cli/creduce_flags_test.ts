import { assert, assertEquals, assertGreater, assertThrows } from "@std/assert";
import { parseCreduceArguments } from "../../src/cli/creduce/flags.ts";
import { Refusal } from "../../src/model/refusal.ts";
import { installed, run } from "../report/support.ts";

function parse(line) {
  const { flags, ignored, operands } = parseCreduceArguments(line.split(" "));
  return { ...Object.fromEntries(flags), ignored: ignored.join(" "), operands: operands.join(" ") };
}

/** How each tool's help lists a flag: its names, and a placeholder for each value. */
const LISTED = {
  creduce: /^ {3}(--[a-z-]+)((?: [<[][a-z-]+[>\]])*)/gim,
  cvise: /(?:^ {2}|, )(--?[a-z][a-z\d-]*)((?: [A-Z[{]\S*?)?)(?=,? {2}|, -|$)/gm,
};

for (const [tool, listed] of Object.entries(LISTED)) {
  Deno.test({
    name: `every flag in the help of the installed ${tool} is taken, with its values`,
    ignore: !installed(tool),
    fn() {
      const help = run(tool, ["--help"]).stdout.split(/options:\n/).at(-1);
      const flags = [...help.matchAll(listed)];
      assertGreater(flags.length, 20);
      for (const [, flag, placeholders] of flags) {
        // C-Reduce's help shows no value for --timeout, though it needs one.
        const values = flag === "--timeout"
          ? " 1"
          : placeholders.replace("<pass>", "pass_lines").replace(/ (?!pass_)\S+/g, " 1");
        assertEquals(parse(`${flag}${values} test a.c`).operands, "test a.c", flag);
      }
    },
  });
}

Deno.test("flags may be abbreviated, attached to their values, and put anywhere", () => {
  const expected = { "--n": "4", "--tidy": "", ignored: "", operands: "test a.c" };
  for (const line of ["--n 4 --tidy test a.c", "test -n4 a.c --tid", "--n=4 --tidy -- test a.c"]) {
    assertEquals(parse(line), expected);
  }
});

Deno.test("the flags of the newest C-Vise are taken, and older prefixes keep their meaning", () => {
  const hints = "--hints-file h --hint-begin-index 0 --hint-end-index 1";
  assertEquals(parse(`--action=reduce --shell zsh --stop .5 ${hints} --sh --st x --h a.c`), {
    "--action": "reduce",
    "--shell": "zsh",
    "--stopping-threshold": ".5",
    "--help": "",
    ignored: "--hints-file --hint-begin-index --hint-end-index --shaddap --start-with-pass",
    operands: "a.c",
  });
});

Deno.test("--remove-pass takes a sub-pass in C-Reduce's form only", () => {
  for (const pass of ["pass_clang remove-namespace", "pass_lines", "ClangPass,LinesPass"]) {
    const { operands, ignored } = parse(`--remove-pass ${pass} test a.c`);
    assertEquals([operands, ignored], ["test a.c", "--remove-pass"]);
  }
});

Deno.test("removing a pass that renames keeps the names", () => {
  const removals = ["pass_clang rename-fun", "LinesPass,ClexPass::rename-toks"];
  for (const flag of ["--keep-names", ...removals.map((pass) => `--remove-pass ${pass}`)]) {
    assertEquals(parse(`${flag} t a.c`), { "--keep-names": "", ignored: "", operands: "t a.c" });
  }
});

Deno.test("a flag that is unknown, ambiguous or short of a value is refused", () => {
  const refusal = (line) => assertThrows(() => parse(line), Refusal);
  assertEquals(refusal("--sloww").hint, "did you mean --sllooww?");
  assert(refusal("--tim").hint.includes("--timeout or --timestamp"));
  assertEquals(refusal("test a.c --n").message, "--n needs a value");
  assertEquals(refusal("--tidy=1").message, "--tidy takes no value");
});
