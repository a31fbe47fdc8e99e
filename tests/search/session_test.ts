import { assert, assertEquals, assertLessOrEqual, assertThrows } from "@std/assert";
import fc from "fast-check";
import { simulate } from "../../bench/virtual_clock.ts";
import { Refusal } from "../../src/model/refusal.ts";
import { Session } from "../../src/search/session.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { decodeStrict } from "../../src/source/utf8.ts";
import { anyBytes, check, languageName, sourceText } from "../arbitraries.ts";
import { bytesOf, fileSet, hasAll, reduceFiles, reduceText, solid, textsOf } from "../reducing.ts";

/** Accepts one candidate in `odds`, with no pattern that a search could rely on. */
function capricious(seed, odds) {
  return (texts) => {
    let hash = seed;
    for (const character of JSON.stringify(texts)) {
      hash = Math.imul(hash ^ character.charCodeAt(0), 16777619);
    }
    return (hash >>> 8) % odds === 0;
  };
}

const seeds = fc.integer();
const strategies = fc.constantFrom("adaptive", "adaptive", "classic");
const projects = fc.dictionary(fc.constantFrom("a", "b", "d/c"), sourceText(30), { minKeys: 1 });

Deno.test("any run ends, with the original or a candidate that was accepted", () => {
  const inputs = fc.oneof(projects, anyBytes.map((a) => ({ a })));
  check(200, inputs, languageName, strategies, seeds, (input, language, strategy, seed) => {
    const accepted = new Set([JSON.stringify({ ...input })]);
    const isLucky = capricious(seed, 12);
    const test = (texts) => isLucky(texts) && !!accepted.add(JSON.stringify(texts));
    const { texts } = reduceFiles(input, test, { language, strategy });
    assert(accepted.has(JSON.stringify(texts)));
    assertLessOrEqual(
      solid(Object.values(texts).join("")).length,
      solid(Object.values(input).join("")).length,
    );
  });
});

Deno.test("every candidate of valid UTF-8 is valid UTF-8, and none is rejected twice", () => {
  check(100, sourceText(30), languageName, seeds, (text, language, seed) => {
    const rejected = new Set();
    const isLucky = capricious(seed, 30);
    reduceText("a", text, (candidate) => {
      assert(decodeStrict(bytesOf(candidate)) !== undefined, JSON.stringify(candidate));
      assert(!rejected.has(candidate));
      return isLucky(candidate) || !rejected.add(candidate);
    }, { language, effort: "max" });
  });
});

/** Gives each rejection a class, which no forecast can guess. */
const classed = (test) => (texts, { id }) => {
  const rejection = ["syntax", "name", "type", "valid"][parseInt(id[9], 16) % 5];
  return test(texts)
    ? { verdict: "interesting" }
    : { verdict: "uninteresting", hints: { rejection } };
};

function onWorkers(input, test, options, workers, seed) {
  const session = new Session(fileSet(input), options);
  const order = capricious(seed, 2);
  const simulated = simulate(session, {
    workers,
    answerTo: (request) => classed(test)(textsOf(candidateFiles(request.candidate)), request),
    finishOrder: (started) => started.toSorted((a, b) => order([a.id, b.id]) ? 1 : -1),
  });
  return { ...simulated, texts: textsOf(session.best) };
}

Deno.test("the result is the same on 1, 3 and 64 workers that finish in any order", () => {
  check(30, projects, languageName, strategies, seeds, (input, language, strategy, seed) => {
    const [test, options] = [capricious(seed, 6), { language, strategy }];
    const { texts } = reduceFiles(input, classed(test), options);
    for (const workers of [3, 64]) {
      assertEquals(onWorkers(input, test, options, workers, seed).texts, texts);
    }
  });
});

Deno.test("planning ahead changes no request, and leaves no work after a right guess", () => {
  const input = fileSet({ "a.c": "int f(int a) { g(a, 1); return bug(a + 2); }\nint h;\n" });
  const hints = { values: ["2"] };
  const [plain, ahead] = [0, 1].map(() => new Session(input, {}, { hints }));
  let accepted = 0;
  for (let request; (request = plain.next());) {
    assertEquals(ahead.next().id, request.id);
    for (const { work } of ahead.prospects()) while (work());
    const answer = classed((texts) => texts["a.c"].includes("bug("))(
      textsOf(candidateFiles(request.candidate)),
      request,
    );
    const isAccepted = answer.verdict === "interesting";
    if (isAccepted) answer.hints = hints;
    plain.record(request, answer.verdict, answer.hints);
    ahead.receive(request, answer);
    if (!isAccepted || request.isProbe) continue;
    assert(ahead.advance());
    const { cached } = ahead.counts;
    assert(!ahead.advance() || ahead.counts.cached > cached);
    accepted++;
  }
  assertEquals(ahead.next(), undefined);
  assert(accepted > 2);
});

Deno.test("64 workers reduce a program to the same bytes in a sixth of the steps", () => {
  const functions = Array.from(
    { length: 60 },
    (_, at) => `int f${at}(int a) {\n  g(a, ${at});\n  return mark${at}x(a + 1);\n}\n`,
  );
  const input = { "a.c": functions.join("") };
  const hasMarks = hasAll(...[3, 9, 17, 26, 31, 44, 52, 58].map((at) => `return mark${at}x(`));
  const test = (texts) => hasMarks(texts["a.c"]);
  const alone = reduceFiles(input, classed(test));
  const together = onWorkers(input, test, {}, 64, 1);
  assertEquals(together.texts, alone.texts);
  assertLessOrEqual(together.steps, alone.calls / 6);
});

Deno.test("asking again before a verdict gives the same request", () => {
  const session = new Session(fileSet({ "a.c": "a; b; c;" }));
  const request = session.next();
  assertEquals([...session.forecast()][0], request);
  assertEquals(session.next(), request);
});

Deno.test("an acceptance with the right digest and other bytes accepts nothing", () => {
  const session = new Session(fileSet({ "a.c": "a; b; c;" }));
  const request = session.next();
  const forged = { ...request, candidate: { base: fileSet({ "a.c": "x" }), edits: [] } };
  session.record(forged, "interesting");
  assertEquals(textsOf(session.best), { "a.c": "a; b; c;" });
  assertEquals(session.next(), request);
});

Deno.test("a timeout is not remembered as a rejection", () => {
  const repeats = (verdict) => {
    const session = new Session(fileSet({ "a.txt": "a\nb\n" }));
    const ids = [];
    for (let request; (request = session.next()); ids.push(request.id)) {
      session.record(request, verdict);
    }
    return ids.length - new Set(ids).size;
  };
  assertEquals(repeats("uninteresting"), 0);
  assert(repeats("timeout") > 0);
});

Deno.test("an unknown pass or language is refused with the way out", () => {
  const start = (options) => () => new Session(fileSet({ a: "a" }), options);
  assertThrows(start({ skipPasses: ["hoyst"] }), Refusal, 'no pass called "hoyst"');
  assertThrows(start({ language: "cobol" }), Refusal, 'no language called "cobol"');
  assertThrows(start({ onlyPasses: ["ddmin"] }), Refusal, "belongs to the classic strategy");
});
