import { assertEquals, assertLessOrEqual } from "@std/assert";
import { reduceText, solid } from "../reducing.ts";
import { numbered } from "./examples.ts";

function check(title, path, text, test, result, mostCalls) {
  for (const newline of ["\n", "\r\n"]) {
    Deno.test(`${title}, with ${JSON.stringify(newline)}`, () => {
      const isWanted = (candidate) => !!test(candidate.replaceAll("\r\n", "\n"));
      assertEquals(isWanted(text), true);
      const run = reduceText(path, text.replaceAll("\n", newline), isWanted);
      assertEquals(solid(run.text), solid(result));
      assertLessOrEqual(run.calls, mostCalls);
    });
  }
}

const rowsOf = (text) => text.trim().split("\n").map((line) => line.trim().split(/\s+/));

check(
  "countedLines lowers the header of a formula",
  "a.cnf",
  `c a comment\np cnf 9 200\n${
    numbered(200, (at) => at === 77 ? "-7 -7 0\n" : `${at % 9 + 1} 3 0\n`)
  }`,
  (text) => {
    const [, count, rest] = /^p cnf 9 (\d+)\n([^]*)/m.exec(text) ?? [];
    return rest?.includes("-7 -7 0") && rowsOf(rest).length === +count;
  },
  "p cnf 9 1\n-7 -7 0",
  90,
);

function isSoundDiff(text) {
  const hunks = text.split(/^--- .*\n\+\+\+ .*\n/m).flatMap((file) => file.split(/^(?=@@)/m));
  return !/\+ .*\n(?!@)/.test(text) && hunks.filter(Boolean).every((hunk) => {
    const [, old, fresh, body] = /^@@ -1,(\d+) \+1,(\d+) @@\n([^]*)/.exec(hunk) ?? [];
    const count = (pattern) => body.match(pattern)?.length ?? 0;
    return body && !count(/^[^ +\n-]/gm) && count(/^[ -]/gm) === +old &&
      count(/^[ +]/gm) === +fresh;
  });
}

for (const added of [10, 14]) {
  const lines = numbered(9, (at) => ` same ${at}\n`) + numbered(10, (at) => `-old ${at}\n`) +
    numbered(added, (at) => at === 4 ? "+bug\n" : `+new ${at}\n`) + " end\n";
  const patch = `--- a\n+++ b\n@@ -1,20 +1,${10 + added} @@\n${lines}`;
  check(
    `countedLines lowers both counts of a hunk that adds ${added} lines`,
    "a.diff",
    patch + patch.replace("bug", "fine"),
    (text) => isSoundDiff(text) && /^--- a\n\+\+\+ b\n[^]*\+bug/.test(text),
    "--- a\n+++ b\n@@ -1,0 +1,1 @@\n+bug",
    200,
  );
}

check(
  "countedLines reads N words and then M lines",
  "input.txt",
  `40 30\n${numbered(40, (at) => `${at + 100} `)}\n${numbered(30, (at) => `q ${at + 500}\n`)}`,
  (text) => {
    const [[n, m], words = [], ...queries] = rowsOf(text);
    return words.length === +n && queries.length === +m && /117[^]*q 521/.test(text);
  },
  "1 1\n117\nq 521",
  110,
);

check(
  "countedLines keeps a matrix square",
  "input.txt",
  `12\n${
    numbered(12, (y) => `${numbered(12, (x) => x === 7 && y === 7 ? "77 " : `${x % 3} `)}\n`)
  }`,
  (text) => {
    const [[n], ...rows] = rowsOf(text);
    return rows.length === +n && rows.every((row) => row.length === +n) && text.includes("77");
  },
  "1\n77",
  80,
);

check(
  "countedItems lowers the length of an array",
  "a.rs",
  `const A: [u8; 30] = [${numbered(30, (at) => `${at + 100}, `)}];\n`,
  (text) => {
    const [, length, items] = /\[u8; (\d+)\] = \[(.*)\]/.exec(text) ?? [];
    return items?.includes("117") && items.match(/\d+/g).length === +length;
  },
  "[u8; 1] = [117]",
  140,
);

check(
  "countedItems lowers the length of a string",
  "a.txt",
  's:26:"abcdefghijklmnopqrstuvwxyz";\n',
  (text) => {
    const [, length, word] = /s:(\d+):"(.*)"/.exec(text) ?? [];
    return word?.includes("m") && word.length === +length;
  },
  's:1:"m"',
  60,
);

check(
  "countedLines takes lines that a plain deletion could not",
  "a.cnf",
  `c made by x 2\np cnf 50 120\n${
    numbered(120, (at) => at === 77 ? "7 -13 42 0\n" : `${at % 49 + 1} -${at * 7 % 50 + 1} 0\n`)
  }`,
  (text) => {
    const [header, ...rows] = text.split("\n").filter((line) => line.trim() && line[0] !== "c");
    return +/^p cnf \d+ (\d+)/.exec(header)?.[1] === rows.length &&
      rows.every((row) => / 0\s*$/.test(row)) && text.includes("-13 42");
  },
  "p cnf 0 1\n-13 42 0",
  160,
);

check(
  "countedLines lowers the index of the last item with the count",
  "input.txt",
  `30\n${numbered(30, (at) => `${at % 7} `)}\n@30\n`,
  (text) => {
    const [[n], words = [], [index] = []] = rowsOf(text);
    return words.length === +n && index === `@${n}` && words.includes("6");
  },
  "1\n6\n@1",
  80,
);

check(
  "countedLines takes no part of a character for a blank",
  "input.txt",
  `30\n${numbered(30, (at) => `d\xc3\xa0${at + 100} `)}\n`,
  (text) => {
    const [count, words = ""] = text.split("\n");
    return words.trim().split(/ +/).length === +count && text.includes("d\xc3\xa0117");
  },
  "1\nd\xc3\xa0117",
  110,
);
