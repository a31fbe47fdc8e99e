import { assert, assertEquals } from "@std/assert";
import { maskClue } from "../../src/predicate/masking/mask.ts";
import { Vocabulary } from "../../src/predicate/masking/vocabulary.ts";
import { normalise } from "../../src/predicate/output/transcript.ts";

const COPY = String.raw`C:\Users\Zoë B (x)\Temp\mbr-1f\00002a`;
const FOLDERS = { workspace: `${COPY}\\work`, tmp: `${COPY}\\tmp` };
const FILE = `${FOLDERS.workspace}\\src\\new.c`;

Deno.test("each way that Windows tools spell the copy is masked alike", () => {
  const slashed = FILE.replaceAll("\\", "/");
  const escaped = JSON.stringify(FILE).slice(1, -1);
  const spellings = [
    FILE,
    slashed,
    escaped,
    FILE.toLowerCase(),
    `\\\\?\\${FILE}`,
    `${FOLDERS.workspace}/src\\new.c`,
  ];
  for (const spelling of spellings) {
    assertEquals(normalise(`at ${spelling}:3: bad`, FOLDERS), "at <workspace>/src/new.c:3: bad");
  }
  assertEquals(normalise(`file:///${encodeURI(slashed)}`, FOLDERS), "file://<workspace>/src/new.c");
  assertEquals(normalise(`${FOLDERS.tmp}\\x.o`, FOLDERS), "<tmp>/x.o");
});

Deno.test("an escape that follows a path in JSON stays an escape", () => {
  const text = JSON.stringify(`${FILE}\nnext`);
  assertEquals(normalise(text, FOLDERS), JSON.stringify("<workspace>/src/new.c\nnext"));
});

Deno.test("a relative path with backslashes is masked whole, as one with slashes is", () => {
  const vocabulary = new Vocabulary({ inputs: [{ path: "src/v2/a.c", bytes: new Uint8Array() }] });
  const masked = (path) =>
    maskClue({ text: `bad table in ${path}:3:1` }, { rank: "error", code: [] }, vocabulary);
  assert(masked("src/v2/a.c").shown.endsWith("in <file>"));
  for (const path of ["src\\v2\\a.c", ".\\src\\v2\\a.c", "src\\\\v2\\\\a.c"]) {
    assertEquals(masked(path), masked("src/v2/a.c"));
  }
});
