import { assertEquals, assertLess, assertNotMatch, assertStringIncludes } from "@std/assert";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { CONTROL, hostileSummary, installed, summaryOf } from "./support.ts";

Deno.test("report.md is a bug report: the case, the command and what it prints", () => {
  const summary = summaryOf({ "a.C": "int a;\nbug;\n" }, { "a.C": "bug;\n" }, {
    command: ["/home/me/cc.sh", "a.C"],
    stderr: "\x1b[1m/tmp/copy/work/a.C:\x1b[m error\r\n",
    reproduction: { scripts: { "/home/me/cc.sh": "./cc.sh" } },
  });
  assertEquals(renderMarkdown(summary).split("\n\n"), [
    "### Test case",
    "`a.C` (5 B)",
    "```c\nbug;\n```",
    "### How to reproduce",
    "```sh\n./cc.sh a.C\n```",
    "Attach `./cc.sh` too.",
    "It exits with code 1, and prints:",
    "```text\na.C: error\n```",
    "---",
    "Reduced from 12 B to 5 B by mbr 1.2.3, in 40 tests and 1.5s. The failure that it kept:",
    "```text\n--expect 1\n```\n",
  ]);
});

Deno.test("report.md warns when the pasted text is not the file", () => {
  const caption = (bytes) => renderMarkdown(summaryOf({ a: bytes }, { a: bytes })).split("\n")[2];
  assertStringIncludes(caption("a\r\n"), "CRLF");
  for (const bytes of ["\0", "\x1b", "\ufeffa", Uint8Array.of(0xe9), "a".repeat(99_999)]) {
    assertStringIncludes(caption(bytes), "attach the file");
  }
});

Deno.test("report.md says which other files the case was tested with", () => {
  const text = (support) =>
    renderMarkdown(summaryOf({ a: "" }, { a: "" }, { reproduction: { support } }));
  assertStringIncludes(text(["a.h", "b.h"]), "beside 2 unchanged files (`a.h`, `b.h`); attach");
  assertStringIncludes(text(Array(5000).fill("a.h")), "beside 5,000 unchanged files; attach");
});

Deno.test("report.md fits in a GitHub issue however large the result", () => {
  for (const text of ["a\n", "\x1b", "\0", "`"].map((unit) => unit.repeat(100_000))) {
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [index, text]));
    assertLess(renderMarkdown(summaryOf(files, files, { stderr: text })).length, 65_536);
  }
});

Deno.test({
  name: "GitHub's Markdown parser finds hostile text only inside code",
  ignore: !installed("cmark-gfm"),
  async fn() {
    const markdown = renderMarkdown(hostileSummary()) + [79, 80, 300].map((count) => {
      const text = `${"`".repeat(count)}\n<b>pwned</b>`;
      return renderMarkdown(summaryOf({ [text]: text }, { [text]: text }));
    }).join("");
    assertNotMatch(markdown, CONTROL);
    const parser = new Deno.Command("cmark-gfm", {
      args: ["--unsafe", "-e", "autolink", "-e", "table"],
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    const [page] = await Promise.all([
      new Response(parser.stdout).text(),
      new Response(markdown).body.pipeTo(parser.stdin),
      parser.status,
    ]);
    assertStringIncludes(page, "pwned");
    assertNotMatch(page, /language-mermaid|secret/);
    assertNotMatch(page.replace(/<code[^>]*>[^<]*<\/code>/g, ""), /pwned|alert|everyone|`/);
  },
});
