import { assertEquals, assertLess, assertNotMatch, assertStringIncludes } from "@std/assert";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { bytesOf, CONTROL, filesOf, hostileSummary, installed, summaryOf } from "./support.ts";

Deno.test("report.md is a bug report: the case, the command and what it prints", () => {
  const summary = summaryOf({ "a.C": "int a;\nbug;\n" }, { "a.C": "bug;\n" }, {
    command: ["/home/me/cc.sh", "a.C"],
    stderr: "\x1b[1m/tmp/copy/work/a.C:\x1b[m error\r\n",
    reproduction: { scripts: { "/home/me/cc.sh": "./cc.sh" } },
    companions: [{ path: "./cc.sh", isOutside: true, bytes: bytesOf('cc "$@"\n') }],
    environment: { system: "Linux, x86_64", tools: [{ tool: "cc", version: "cc 12.2.0" }] },
  });
  assertEquals(renderMarkdown(summary).split("\n\n"), [
    "### Test case",
    "`a.C` (5 B)",
    "```c\nbug;\n```",
    "`./cc.sh` (8 B)",
    '```sh\ncc "$@"\n```',
    "### How to reproduce",
    "```sh\n./cc.sh a.C\n```",
    "It exits with code 1, and prints:",
    "```text\na.C: error\n```",
    "### Environment",
    "```text\ncc:     cc 12.2.0\nsystem: Linux, x86_64\n```",
    "---",
    "Reduced from 12 B to 5 B by mbr 1.2.3, in 40 tests and 1.5s.",
    "<details><summary>About the reduction</summary>",
    "The failure that it kept:",
    "```text\n--expect 1\n```",
    "</details>\n",
  ]);
});

Deno.test("report.md warns when the pasted text is not the file", () => {
  const caption = (bytes) => renderMarkdown(summaryOf({ a: bytes }, { a: bytes })).split("\n")[2];
  assertStringIncludes(caption("a\r\n"), "CRLF");
  for (const bytes of ["\0", "\x1b", "\ufeffa", Uint8Array.of(0xe9), "a".repeat(99_999)]) {
    assertStringIncludes(caption(bytes), "attach the file");
  }
});

const beside = (companions) => renderMarkdown(summaryOf({ a: "" }, { a: "" }, { companions }));

Deno.test("report.md says which files to attach when it cannot show them all", () => {
  const long = { path: "b.h", bytes: bytesOf("b".repeat(30_000)) };
  const text = beside([{ path: "a.h", bytes: bytesOf("a") }, long]);
  assertStringIncludes(text, "beside 2 unchanged files (`a.h`, `b.h`); attach");
  assertStringIncludes(beside(Array(5000).fill({ path: "a.h" })), "5,000 unchanged files; attach");
  assertStringIncludes(beside([{ path: "./cc", isOutside: true }]), "Attach `./cc` too.");
});

Deno.test("report.md installs only what a manifest asks for, with the project's own tool", () => {
  const steps = (texts) => /```sh\n([^]*?)cc a/.exec(beside(filesOf(texts)))[1];
  const manifest = '{"devDependencies": {"zod": "3"}}';
  assertEquals(steps({ "package.json": manifest, "pnpm-lock.yaml": "" }), "pnpm install\n");
  assertEquals(steps({ "package.json": '{"dependencies": {}}', "go.mod": "module a\n" }), "");
  assertEquals(steps({ "Cargo.toml": '[dependencies]\nrand = "1"' }), "cargo fetch\n");
  assertEquals(steps({ "Cargo.toml": "[dependencies]\n\n[lib]" }), "");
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

Deno.test("report.md starts with the file that is run, and folds lock files at the end", () => {
  const names = ["Cargo.lock", "Cargo.toml", "a.rs", "src/failing.rs", "z.rs"];
  const files = Object.fromEntries(names.map((name) => [name, "x\n"]));
  const run = { command: ["rustc", "./z.rs"], stderr: "at src/failing.rs:1\n" };
  assertEquals(
    renderMarkdown(summaryOf(files, files, run)).match(/(?<=^`)[^`]+(?=` \()|Lock files/gm),
    ["z.rs", "src/failing.rs", "a.rs", "Cargo.toml", "Lock files", "Cargo.lock"],
  );
});

Deno.test({
  name: "report.md has a command that writes the bytes which a page would lose",
  ignore: !installed("sh"),
  fn() {
    const command = (bytes) =>
      /^(printf .*) > a$/m.exec(renderMarkdown(summaryOf({ a: bytes }, { a: bytes })))?.[1];
    assertEquals(command("if é:\n\tb\n"), undefined);
    const texts = ["a \n", "a\r\n", "\n", "-a", " \tb\n", "a\u00a0b\n", "\u200b1\n", "\ufeffa\n"];
    for (const bytes of [...texts.map(bytesOf), Uint8Array.from({ length: 256 }, (_, at) => at)]) {
      const { stdout } = new Deno.Command("sh", { args: ["-c", command(bytes)] }).outputSync();
      assertEquals(stdout, bytes);
    }
  },
});
