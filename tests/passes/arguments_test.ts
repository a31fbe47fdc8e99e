import { assert, assertEquals } from "@std/assert";
import { makePlan } from "../../src/app/startup/plan.ts";
import { ReducibleCommand } from "../../src/app/startup/reducible_command.ts";
import { splitWords } from "../../src/app/startup/split_words.ts";
import { shellJoin } from "../../src/model/shell.ts";
import { ARGUMENT_LIST } from "../../src/source/argument_list.ts";
import { bytesOf, hasAll, reduceFiles } from "../reducing.ts";

/** The test sees the settings and the command as one line. */
function reduceLine(line, test, { env = {}, ...options } = {}) {
  const argv = splitWords(line);
  const plan = makePlan({ paths: ["a.c"], command: argv, ...options });
  const command = new ReducibleCommand(plan, { commands: [{ argv, absolute: [] }], env });
  const lineOf = ({ [ARGUMENT_LIST]: text }) => {
    const { typed, snapshot } = command.reduced(
      text === undefined ? text : { bytes: bytesOf(text) },
    );
    return [...Object.entries(snapshot.env).map((pair) => pair.join("=")), shellJoin(typed)].join(
      " ",
    );
  };
  const tried = [];
  const { texts } = reduceFiles({ "a.c": "a" }, (texts) => {
    tried.push(lineOf(texts));
    return test(lineOf(texts));
  }, { onlyPasses: ["drop-arguments"], givens: { argumentList: command.list } });
  return { line: lineOf(texts), tried };
}

Deno.test("arguments go singly or with their values", () => {
  const isSound = (line) => !/-I (?!lib|inc)|(?<!-I) (?:lib|inc)/.test(line);
  const needs = (line) => isSound(line) && hasAll("inc", "-v", "main.o")(line);
  const { line } = reduceLine("cc -I lib -I inc -v x.o -g main.o -c a.c", needs);
  assertEquals(line, "cc -I inc -v main.o a.c");
});

Deno.test("items of comma lists go, and so do settings", () => {
  const needs = (line) =>
    hasAll("null", "-z,now", "two", "B=")(line) && /y/.test(line) &&
    line.includes("-rpath") === line.includes("lib");
  const { line } = reduceLine(
    "cc -fsanitize=address,null,leak -Wl,-rpath,lib,-z,now --features one,two a.c",
    needs,
    { env: { A: "1", B: "x,y,z", C: "more\nlines=" } },
  );
  assertEquals(line, "B=y cc -fsanitize=null -Wl,-z,now two a.c");
});

Deno.test("the program, its script, the PATHs and what a reference shares all stay", () => {
  const least = (line, options) => reduceLine(line, () => true, options).line;
  assertEquals(least("cc -x ./a.c --in=a.c -y @a.c b.c"), "cc ./a.c --in=a.c @a.c");
  assertEquals(least("python3 -W error -u check.py -v a.c"), "python3 check.py a.c");
  assertEquals(least("sh -e -c 'make all' x"), "sh -c 'make all'");
  assertEquals(least("cc -O2 -fwrapv a.c", { differsFrom: "cc -fwrapv a.c" }), "cc -fwrapv a.c");
});

Deno.test("a flag never comes to take a file outside the copy for its value", () => {
  const { tried } = reduceLine("cc -o out -g /lib/x.o a.c", hasAll("-o", "/lib/x.o"));
  assert(tried.length > 2);
  assertEquals(tried.filter((line) => /-o (?!out)/.test(line)), []);
});
