import { assert, assertEquals, assertLessOrEqual, assertStringIncludes } from "@std/assert";
import fc from "fast-check";
import { learntLanguages } from "../../src/search/catalog.ts";
import { languagesOf } from "../../src/syntax/languages.ts";
import { learnProfile } from "../../src/syntax/learn/learn.ts";
import { isParameter } from "../../src/syntax/names/definitions.ts";
import { Names } from "../../src/syntax/names/names.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { fileSet, reduceText, solid, textOf } from "../reducing.ts";

const sample = (name) =>
  textOf(Deno.readFileSync(new URL(`../../testdata/unknown-languages/${name}`, import.meta.url)));

/** By sample: how many statements it has at the top, the openers of its blocks, and its names. */
const READINGS = {
  "count.sls": [3, "", "count-items some"],
  "counter.v": [2, "module begin begin begin case begin", "counter full state last default"],
  "counter.vhd": [2, "entity architecture process if", "counter clk reset q count tick step"],
  "family.pl": [5, "", "parent ancestor"],
  "greet.fish": [3, "function switch for if", "greeting greet"],
  "greet.m4": [3, "` ` ` ` ` ` ` ` ` ` `", ""],
  "mean.m": [3, "function switch for if", "column_mean n m x"],
  "payroll.cob": [8, "PERFORM IF", "PROGRAM-ID MAIN-PART PAY-HOUR"],
  "power.bc": [3, "", "power half scale"],
  "shapes.nim": [4, "", "Shape size area result square"],
  "shapes.vb": [2, "Function Select Sub Do If", "Area Show n"],
  "squares.bas": [5, "FOR WHILE", "A"],
  "stock.adb": [2, "procedure record function loop case if", "Stock Part Count Parts Total Sum K"],
  "stock.erl": [5, "case fun", "total Count double"],
  "stock.pas": [
    5,
    "record function begin begin begin repeat case begin",
    "TPart name count parts i Total k",
  ],
  "sums.fth": [5, "do if begin", "total add-one sum-to wait-for"],
  "swap.sed": [3, "", ""],
  "totals.awk": [4, "", "clamp count"],
  "tree.sml": [3, "let struct", "tree size a b Show name"],
  "trim.vim": [3, "function if try for", "count Trim"],
};

for (const [name, expected] of Object.entries(READINGS)) {
  Deno.test(`the blocks and names of ${name} are learnt, however it was saved`, () => {
    const text = sample(name);
    for (const saved of [text, `\xef\xbb\xbf${text.replaceAll("\n", "\r\n")}`, text.trimEnd()]) {
      const files = fileSet({ [name]: saved });
      const file = new ParsedFile(files[0], languagesOf(files)[0]);
      const openers = [...file.blocks.keys()].sort((a, b) => a - b).map((at) =>
        file.tokens.text(at)
      );
      const names = new Names([file]).definitions.filter((each) => !isParameter(each));
      assertEquals([
        file.nodes[0].children.length,
        openers.join(" "),
        [...new Set(names.map((each) => each.name))].join(" "),
      ], expected);
    }
  });
}

Deno.test("a closer that no language has is learnt from indentation", () => {
  const text = "wenn a\n  b\nsonst\n  c\nfertig\nsolange d\n  wenn e\n    f\n  fertig\nfertig\n";
  assertEquals(learnProfile(fileSet({ a: text })).blocks, [
    "wenn _ ... sonst ... ^fertig",
    "solange _ ... ^fertig",
  ]);
});

Deno.test("a file learns from its siblings of the same extension, and from no others", () => {
  const files = fileSet({ "a.vim": sample("trim.vim"), "b.vim": "x\n", "c.txt": "x\n" });
  const [vim, sibling, other] = languagesOf(files);
  assert(sibling === vim && vim.closers.has("endif"));
  assertEquals(other.profile.name, "generic");
});

Deno.test("a shared extension keeps its profile unless the text is in another language", () => {
  const nameOf = (path, text) => languagesOf(fileSet({ [path]: text }))[0].profile.name;
  assertEquals(nameOf("a.m", sample("mean.m")), "learnt");
  assertEquals(nameOf("a.m", "@interface A\n@end\n"), "c");
  assertEquals(nameOf("a.pl", sample("family.pl")), "learnt");
  assertEquals(nameOf("a.pl", "print(1);\n"), "perl");
});

Deno.test("what was learnt is described, also where the profiles are switched off", () => {
  const files = fileSet({ "a.lua": "-- adds one\nfunction f(a)\n  return a + 1\nend\n" });
  assertEquals(learntLanguages(files, {}), {});
  const facts = learntLanguages(files, { language: "learnt" })[".lua"].map((fact) =>
    fact.join(": ")
  );
  assertStringIncludes(facts.join("\n"), "comments: --\n");
  assertStringIncludes(facts.join("\n"), "block: function _ ... end\n");
});

Deno.test("empty blocks and unused functions go from a program in an unknown language", () => {
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const isBalanced = (text) =>
    count(text, /\b(begin|record|case)\b/g) === count(text, /\bend\b/g) &&
    count(text, /\brepeat\b/g) === count(text, /\buntil\b/g);
  const run = reduceText(
    "a.pas",
    sample("stock.pas"),
    (text) => isBalanced(text) && text.includes("writeln(i)"),
  );
  assertEquals(solid(run.text), "writeln(i)");
  assertLessOrEqual(run.calls, 70);
});

for (const path of ["a.go", "a.unknown"]) {
  Deno.test(`each import of a list goes with its last use in ${path}`, () => {
    const text =
      `package p\nimport (\n\t"a/io"\n\tm "math"\n)\ntype T struct {\n\tn int\n\tr io.R\n}
func f(x int) int {\n\treturn m.Abs(x)\n}\nfunc bug() {}\n`;
    const isValid = (text) =>
      text.includes("a/io") === text.includes("io.R") &&
      text.includes("math") === text.includes("m.Abs");
    const run = reduceText(path, text, (text) => isValid(text) && text.includes("func bug()"));
    assertEquals(solid(run.text), "funcbug()");
    assertLessOrEqual(run.calls, 40);
  });
}

Deno.test("an import without a qualifier goes with the last name that it could have given", () => {
  const text = 'package p\nimport . "sort"\nvar bug = 1\nvar a = Search\n';
  const isValid = (text) => text.includes('. "sort"') === text.includes("Search");
  const run = reduceText("a.go", text, (text) => isValid(text) && text.includes("var bug"));
  assertEquals(solid(run.text), "varbug");
});

Deno.test("any mixture of keywords and marks can be learnt from, and parsed", () => {
  const piece = fc.constantFrom(
    ..."if then else end endif begin do done case of let fun : ; . , | -> = :: ( ) { } \" ' # a b 1"
      .split(" "),
    ...["\n", "\n  ", "constructor", "toString", "$", "end if", "10", "`"],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
      const files = fileSet({ a: pieces.join(" ") });
      const file = new ParsedFile(files[0], languagesOf(files)[0]);
      for (const { first, last, parent } of file.nodes) {
        assert(first < last && (!parent || (parent.first <= first && last <= parent.last)));
      }
      for (const { node, token } of new Names([file]).definitions) {
        assert(node.first <= token && token < node.last);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a sigil or a scope is no part of the name that it stands before", () => {
  const text = "let s:a = 1\nfunction s:F(b)\n  return s:a + a:b + @c + @d + @c\nendfunction\n";
  const files = fileSet({ x: text.replaceAll("s:a", "s:n") });
  const file = new ParsedFile(files[0], languagesOf(files)[0]);
  assertEquals([...file.language.words.sigils], ["$", "@", "s:", "a:"]);
  const uses = new Names([file]).defined.map(({ text, uses }) => `${text} ${uses.length}`);
  assertEquals(uses, ["n 1", "F 0", "b 1"]);
});

Deno.test("only blanks end a word where definitions stand between : and ;", () => {
  const files = fileSet({ x: ": >next cell+ ;\n: sum 0 ?do >next +! loop ;\n" });
  const file = new ParsedFile(files[0], languagesOf(files)[0]);
  assertEquals(file.tokens.texts.join(" "), ": >next cell+ ; : sum 0 ?do >next +! loop ;");
  assertEquals(new Names([file]).defined.map(({ text }) => text), [">next", "sum"]);
  assertEquals(file.blocks.size, 1);
});

Deno.test("operators and commands are learnt, and a wrong guess at one still gets renamed", () => {
  const text = "a = b ++ c\nemit a .. b\nemit c\n";
  const { operators, clauses } = learnProfile(fileSet({ x: text }));
  assertEquals([operators, clauses], ["++ ..", "emit"]);
  const run = reduceText("x", text, (text) => /^\w+ c$/m.test(text));
  assertEquals(run.text.trim(), "e c");
});

Deno.test("of two guesses at strings and comments, the one that pairs more brackets is taken", () => {
  for (const odd of ['say("a (\nb")', "#1) no blank", "#[[ a (\n]]", "x = /[(]/", "x = r'('"]) {
    const files = fileSet({ x: `# Sets a few things.\na = f(1)\n${odd}\nb = g(2)\n` });
    assert(new ParsedFile(files[0], languagesOf(files)[0]).tokens.balanced, odd);
  }
});

Deno.test("the rules of a grammar are definitions, and its declarations end with their lines", () => {
  const text = "%token A\n%token B\n%%\ns\n  : t\n  | u\n  ;\nt\n  : A\n  | B\n  ;\nu : A B ;\n";
  const files = fileSet({ x: text });
  const file = new ParsedFile(files[0], languagesOf(files)[0]);
  assertEquals(file.nodes[0].children.length, 6);
  assertEquals(new Names([file]).defined.map(({ text }) => text), ["s", "t", "u"]);
});

Deno.test("a first arm without its mark stays with its match", () => {
  const files = fileSet({ "a.ml": "let f e =\n  match e with\n  A -> 1\n  | B -> 2\n" });
  const file = new ParsedFile(files[0], languagesOf(files)[0]);
  const arms = file.statementAt(file.tokens.texts.indexOf("A")).parent.children;
  assertEquals(arms.map(({ text }) => text), ["A -> 1", "| B -> 2"]);
});

Deno.test("in a language that is taken for C, a name before a colon is no label", () => {
  const text = "priv fn f(a: u8) -> u8 {\n  int b = 1;\n  int c = 2;\n  S { d: b };\n}\n";
  const files = fileSet({ x: text });
  const { nodes, language } = new ParsedFile(files[0], languagesOf(files)[0]);
  assert(language.profile.declarators);
  assert(nodes.some(({ text }) => text === "d: b") && !nodes.some(({ text }) => text === "d:"));
  assertEquals(nodes.filter(({ role }) => role === "type").at(2).text, "u8");
});

/** Reduces a text in no known language for as long as a pattern is found in it. */
const reduceUnknown = (text, pattern) =>
  solid(reduceText("a.unknown", text, (other) => pattern.test(solid(other))).text);

Deno.test("a word that stands before and after prose encloses a comment", () => {
  const text = "NOTE\n  What this program is for.\nNOTE\nBEGIN\n  a := 1\nEND\n";
  assertEquals(learnProfile(fileSet({ a: text })).blockComment, ["NOTE", "NOTE"]);
});

Deno.test("a function whose value follows a colon is inlined", () => {
  const text = "def empty: {};\ndef order(key): empty | sort;\ndef other: 1;\norder(2)\n";
  const failing =
    /^(defempty:\{\};)?(deforder\(key\):(empty|\{\})\|sort;(defother:1;)?order\(2\)|(empty|\{\})\|sort)$/;
  assertEquals(reduceUnknown(text, { test: (t) => failing.test(t) && /\{/.test(t) }), "{}|sort");
});

Deno.test("the last statement of a block takes the separator before it along", () => {
  const text = "BEGIN\n  a := 1;\n  bug (a);\n  b := 2\nEND\n";
  assertEquals(reduceUnknown(text, /^BEGINa:=1;bug\(a\)(;b:=2)?END$/), "BEGINa:=1;bug(a)END");
});

Deno.test("elements are learnt where a tag stands for an expression, and not from comparisons", () => {
  const hasElements = (text) => !!learnProfile(fileSet({ "a.x": text })).elements;
  assert(hasElements("const a = 1;\nconst b = () => {\n  return <P q={a} />;\n};\n"));
  assert(!hasElements("const a = 1;\nif (a <b) {\n  f<T>(a);\n}\n"));
});
