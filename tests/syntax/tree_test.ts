import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { Revision } from "../../src/search/revision.ts";
import { languageNamed } from "../../src/syntax/languages.ts";
import { ParsedFile } from "../../src/syntax/parsed_file.ts";
import { anyBytes, check, languageName, sourceText } from "../arbitraries.ts";
import { fileSet } from "../reducing.ts";

const anyText = fc.oneof(sourceText(60), anyBytes);
const parse = (text, name) => new ParsedFile(fileSet({ a: text })[0], languageNamed(name));

Deno.test("children lie in order inside their parent, and every token has a node", () => {
  check(2000, anyText, languageName, (text, name) => {
    const file = parse(text, name);
    for (const node of file.nodes) {
      assert(node.first < node.last);
      let at = node.first;
      for (const child of node.children) {
        assert(child.parent === node && child.first >= at && child.last <= node.last);
        at = child.last;
      }
    }
    for (let token = 0; token < file.tokens.count; token++) {
      const { first, last } = file.nodeAt(token);
      assert(first <= token && token < last);
    }
  });
});

Deno.test("an unclosed bracket does not swallow the next MoonBit block", () => {
  const file = parse("fn a() {\n  g(\n///|\nfn b() {\n}\n", "moonbit");
  assertEquals(file.nodes[0].children.at(-1).text, "fn b() {\n}");
});

Deno.test("a Go value of a type without a name is one statement", () => {
  assertEquals(parse("rows := []struct{ a int }{{1}}\nf()\n", "go").nodes[0].children.length, 2);
});

Deno.test("an operator may follow a line that a backslash continues", () => {
  const { nodes } = parse("a \\\n  && b\n", "shell");
  assertEquals(nodes.flatMap(({ operator }) => operator ?? []), ["&&"]);
});

Deno.test("a variable in markup that has no profile is a leaf", () => {
  const rows = "  <name>${a}</name>\n  <path>$b/$(c)</path>\n".repeat(4);
  const files = fileSet({ "a.pom": `<?xml version="1.0"?>\n<project>\n${rows}</project>\n` });
  const [{ nodes }] = Revision.original(files).parsed;
  const shapes = nodes.filter(({ text }) => text === "${a}").map(({ shape }) => shape);
  assertEquals(new Set(shapes), new Set(["statements", "statement", "token"]));
});
