import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "@std/path";
import { languageNames } from "../../src/app/api/catalog.ts";
import { splitWords } from "../../src/app/startup/split_words.ts";
import { parseConfig } from "../../src/cli/arguments/config.ts";
import { EXIT_CODES } from "../../src/cli/failure.ts";
import { OPTION_GROUPS, SUBCOMMANDS } from "../../src/cli/arguments/options.ts";
import { parseArguments } from "../../src/cli/arguments/parse_arguments.ts";
import { ROOT } from "../e2e/harness.ts";
import { blocks, mbrLines, page } from "./pages.ts";

const REFERENCE = page("docs/cli.md");

/** The rows of the table in a section of the reference, without its head. */
function rows(title: string): string[][] {
  const section = REFERENCE.split(/^## /m).find((text) => text.startsWith(`${title}\n`))!;
  return section.split("\n").filter((line) => line.startsWith("|")).slice(2)
    .map((line) => line.split(/(?<!\\)\|/).slice(1, -1).map((cell) => cell.trim()));
}

const quoted = (text: string) => Array.from(text.matchAll(/`(.+?)`/g), ([, word]) => word);

Deno.test("the reference has each option of the table, in its group, with its choices", () => {
  for (const [title, options] of Object.entries(OPTION_GROUPS)) {
    const terms = options.map(({ name, short, value, repeatable }) =>
      `\`${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}\`` +
      (repeatable ? " …" : "")
    );
    assertEquals(rows(title).map(([term]) => term), terms);
    for (const [at, { choices = [] }] of options.entries()) {
      assertEquals(choices.filter((word) => !quoted(rows(title)[at][1]).includes(word)), []);
    }
  }
});

Deno.test("the reference has each subcommand, exit code and language", () => {
  assertEquals(
    rows("Subcommands").map(([term, meaning]) => [
      term.replaceAll("\\", ""),
      quoted(meaning.split("; takes ")[1] ?? ""),
    ]),
    Object.entries(SUBCOMMANDS).map(([name, { operands, options = [] }]) => [
      `\`${`${name} ${operands}`.trim()}\``,
      options.map((option) => `--${option}`),
    ]),
  );
  const codes = rows("Exit codes").map(([code]) => code === "128+n" ? 130 : Number(code));
  assertEquals(new Set(codes), new Set([1, 2, ...Object.values(EXIT_CODES)]));
  assertEquals(quoted(/^The languages are [^]*?\n\n/m.exec(REFERENCE)![0]), languageNames());
});

Deno.test("the reference's config file and the guide's command lines parse", () => {
  assertEquals(parseConfig(blocks("docs/cli.md", "json")[0], "example").keepNames, true);
  for (const line of mbrLines("docs/guide.md").filter((line) => !line.includes("mbr creduce"))) {
    assert(parseArguments(splitWords(line.replace(/ +# .*/, "")).slice(1)).given.paths, line);
  }
});

Deno.test("every link between the pages leads to a file, and to a heading of it", () => {
  const docs = Array.from(Deno.readDirSync(join(ROOT, "docs")), ({ name }) => `docs/${name}`);
  const anchorsOf = (path: string) =>
    Array.from(
      page(path).matchAll(/^#+ (.*)/gm),
      ([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"),
    );
  for (const path of ["README.md", ...docs.filter((path) => path.endsWith(".md"))]) {
    const prose = page(path).replace(/^```[^]*?^```|`.*?`/gm, "");
    for (const [, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      Deno.statSync(join(ROOT, target));
      if (anchor) assert(anchorsOf(target).includes(anchor), `${path} links to ${file}#${anchor}`);
    }
  }
});
