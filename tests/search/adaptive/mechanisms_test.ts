// Each test has a ceiling that the search breaks without the mechanism that the test names.

import { assertEquals, assertLessOrEqual } from "@std/assert";
import { hasAll } from "../../reducing.ts";
import { inGroups, linesOf, oneByOne, reduceWith } from "../toy_passes.ts";

const LINES = /.*\n/g;
const count = (text, pattern) => text.match(pattern)?.length ?? 0;
const keeps = (pattern, wanted) => (text) => count(text, pattern) === wanted;

function mechanism(name, ceiling, reduce) {
  Deno.test(name, () => {
    const { text, calls, expected, cost = calls } = reduce();
    assertEquals(text, expected);
    assertLessOrEqual(cost, ceiling);
  });
}

mechanism("halving: what is left of a failed run is not tested whole again", 12, () => {
  const text = linesOf(1024, (at) => at === 0 ? "keep" : "drop");
  return { ...reduceWith([inGroups("a", LINES)], text, hasAll("keep")), expected: "keep\n" };
});

mechanism("groups: their size follows the share of units that are needed", 635, () => {
  const text = linesOf(512, (at) => `${at % 4 ? "drop" : "keep"}${1000 + at}`);
  const expected = text.replace(/drop.*\n/g, "");
  return { ...reduceWith([inGroups("a", LINES)], text, keeps(/keep/g, 128)), expected };
});

/** The calls until the last success. */
function untilLastGain(passes, text, test, options) {
  let [calls, cost] = [0, 0];
  const run = reduceWith(passes, text, (candidate) => {
    calls++;
    return test(candidate) && !!(cost = calls);
  }, options);
  return { ...run, cost };
}

mechanism(
  "learnt chances, surprise: a kind that works overtakes one that promised more",
  58,
  () => {
    const text = linesOf(30, (at) => `keep${100 + at} drop${100 + at}`);
    const passes = [
      oneByOne("a", /keep\d+/g, { chance: 0.9 }),
      oneByOne("b", / drop\d+/g, { chance: 0.2 }),
    ];
    const expected = text.replace(/ drop\d+/g, "");
    return { ...untilLastGain(passes, text, keeps(/keep/g, 30)), expected };
  },
);

mechanism("sizes: small edits go first where large ones of every kind fail", 32, () => {
  const kinds = [..."ABCDEFGHIJKLMNOPQRST"];
  const text = kinds.map((kind) => `${kind.repeat(16)} ${kind.repeat(16)};\n`).join("") +
    "x1x2x3x4\n";
  const passes = kinds.map((kind) => oneByOne(kind, new RegExp(`${kind}+`, "g")));
  const run = untilLastGain(
    [...passes, oneByOne("small", /x\d/g, { chance: 0.9 })],
    text,
    keeps(/[A-T]/g, 640),
  );
  return { ...run, expected: text.replace(/x\d/g, "") };
});

mechanism("no restarts: a failure is not tried again after each success", 55, () => {
  const text = `${linesOf(20, (at) => `keep this line ${at}`)}abcdefghij`;
  // Only the last letter can go, so there are ten successes one after another.
  const passes = [oneByOne("a", /keep.*/g), oneByOne("b", /[a-j]$/g, { chance: 0.03 })];
  return { ...reduceWith(passes, text, keeps(/keep/g, 20)), expected: text.slice(0, -10) };
});

mechanism("retries: a failure gets another try once the text has halved", 8, () => {
  const [needed, blocker] = [linesOf(30, (at) => `k${at}`), "B".repeat(2000)];
  const text = `${"A".repeat(3000)}${"P".repeat(5000)}${blocker}${needed}`;
  const test = (text) => keeps(/k/g, 30)(text) && (text.includes("A") || !text.includes("B"));
  const passes = [
    oneByOne("a", /A+/g, { chance: 0.9 }),
    oneByOne("b", /B+|P+/g, { chance: 0.2 }),
    oneByOne("c", /k\d+/g),
  ];
  return { ...untilLastGain(passes, text, test), expected: needed };
});

mechanism("the recheck: a failure gets another try after the last success", 3, () => {
  const text = `AAAA B ${"kept ".repeat(9)}`;
  const test = (text) => text.includes("A") || !text.includes("B");
  const run = reduceWith([oneByOne("a", /A+ |B /g)], text, test);
  return { ...run, expected: "kept ".repeat(9) };
});

mechanism("patience: a kind that always fails is given up", 50, () => {
  const text = linesOf(300, (at) => `keep${at}`);
  return { ...reduceWith([oneByOne("a", LINES)], text, keeps(/keep/g, 300)), expected: text };
});

mechanism("merging: successes of one round are joined with one test", 220, () => {
  const text = `keep\n${linesOf(200, (at) => `drop${at}`)}`;
  const run = reduceWith([oneByOne("a", /drop.*\n/g)], text, hasAll("keep"));
  return { ...run, expected: "keep\n" };
});

mechanism("the quota: rounds shrink while their successes clash", 200, () => {
  const text = linesOf(120, (at) => `line${100 + at}`);
  let lines = 120;
  // No more than one line can go at a time.
  const test = (text) => {
    const left = count(text, /line/g);
    return left >= Math.max(60, lines - 1);
  };
  const run = reduceWith([oneByOne("a", LINES)], text, (text, { candidate }) => {
    lines = candidate.base[0].bytes.length / 8;
    return test(text);
  });
  return { ...run, text: count(run.text, /line/g), expected: 60 };
});

mechanism("the cutoff: a round ends before small edits that a large one may save", 15, () => {
  const text = linesOf(64, (at) => at === 9 ? "keep" : "a b c d e f g h");
  const passes = [inGroups("a", LINES), oneByOne("b", / \w/g, { chance: 0.05 })];
  const test = (text) => text.includes("keep") && !/^a(?! b c d e f g h)/m.test(text);
  return { ...reduceWith(passes, text, test), expected: "keep\n" };
});

mechanism("stages: fine edits wait until the others have nothing left", 28, () => {
  const text = linesOf(20, (at) => `${at ? "drop" : "keep"} longname${at}`);
  const passes = [
    oneByOne("a", LINES, { chance: 0.02 }),
    oneByOne("b", /longname\d+/g, { chance: 0.9, text: "n", stage: "fine" }),
  ];
  return { ...reduceWith(passes, text, hasAll("keep")), expected: "keep n\n" };
});

mechanism("hangs: a kind that hangs waits, and is not tried again where it hung", 5, () => {
  const text = linesOf(12, (at) => `drop${at} step_the_loop${at}`);
  let cost = 0;
  const passes = [
    oneByOne("a", /step\w+/g, { chance: 0.9 }),
    oneByOne("b", /drop.*\n/g, { chance: 0.1 }),
  ];
  const run = reduceWith(passes, `keep\n${text}`, (text) => {
    const hangs = / \n/.test(text);
    cost += Number(hangs);
    return { verdict: hangs ? "timeout" : "interesting" };
  });
  return { ...run, cost, expected: "keep\n" };
});

mechanism("named places: the lines of the failure are kept out of groups", 10, () => {
  const text = linesOf(512, (at) => at % 200 === 77 ? `keep${at}` : "drop");
  const hintsFor = (text) => ({
    positions: text.split("\n").flatMap((line, at) =>
      line.startsWith("keep") ? { path: "a.txt", line: at + 1 } : []
    ),
  });
  const test = (text) =>
    keeps(/keep/g, 3)(text) && { verdict: "interesting", hints: hintsFor(text) };
  const passes = [inGroups("a", LINES, { discards: true })];
  const run = reduceWith(passes, text, test, { hints: hintsFor(text) });
  return { ...run, expected: "keep77\nkeep277\nkeep477\n" };
});

mechanism("large gains: one gets its test at the end, however little chance it has", 1, () => {
  const passes = [oneByOne("a", /drop.*\n/g, { chance: 0.0001 })];
  return { ...reduceWith(passes, "keep\ndrop all of this\n", hasAll("keep")), expected: "keep\n" };
});
