import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { fitWeights } from "../../bench/fit/regression.ts";
import { Model } from "../../src/search/model/model.ts";
import { Session } from "../../src/search/session.ts";
import { fileSet, reduceText } from "../reducing.ts";
import { linesOf, oneByOne, weightsOf } from "./toy_passes.ts";

Deno.test("a rejection lowers the chance of its own hurdle, and says nothing of later ones", () => {
  const passing = (outcome) =>
    new Model({}).after(["kind: a"], outcome).predict(["kind: a"]).passing;
  const signs = (outcome) => passing(outcome).map((chance) => Math.sign(chance - 0.5));
  assertEquals(signs("syntax"), [-1, 0, 0]);
  assertEquals(signs("name"), [1, -1, 0]);
  assertEquals(signs("valid"), [1, 1, -1]);
  assertEquals(signs("rejected"), [-1, -1, -1]);
});

Deno.test("a syntax error does not count as a sign that the code is needed", () => {
  const passes = [
    oneByOne("word", /\w/g, { chance: 0.9, traits: { isEssential: true } }),
    oneByOne("row", /.+\n/g, { stage: "fine" }),
  ];
  const featuresOfLines = (rejection) => {
    const givens = {
      passes,
      weights: { ...weightsOf(passes), "pass: row": [0, 0, 9] },
    };
    const session = new Session(fileSet({ "a.txt": linesOf(2, (at) => `(a b ${at})`) }), {
      skipPasses: ["layout"],
    }, givens);
    let request;
    while ((request = session.next()).pass !== "row") {
      session.record(request, "uninteresting", { rejection });
    }
    return session.features.filter((feature) => feature.startsWith("loses places:"));
  };
  assertEquals(featuresOfLines("valid"), ["loses places: needed, 2"]);
  for (const rejection of ["syntax", "name", "type"]) assertEquals(featuresOfLines(rejection), []);
});

Deno.test("a pass that the shipped weights do not know gets its tests", () => {
  const givens = { passes: [oneByOne("unheard-of", /drop\d+\n/g)] };
  const text = linesOf(20, (at) => `keep${at}\ndrop${at}`);
  const run = reduceText("a.txt", text, () => true, { givens, skipPasses: ["layout"] });
  assert(!run.text.includes("drop"));
});

Deno.test("a fit recovers the chances behind verdicts, and keeps the kinds that it has not seen", () => {
  const example = (kind, outcome) => ({ features: [`kind: ${kind}`], outcome });
  const run = (seed) =>
    Array.from({ length: 10 }, (_, at) => [
      example("good", (at + seed) % 5 ? "accepted" : "valid"),
      example("bad", (at + seed) % 10 ? "syntax" : "accepted"),
    ]).flat();
  const weights = fitWeights(Array.from({ length: 40 }, (_, seed) => run(seed)), {
    "kind: rare": [1, 1, -1],
  });
  const model = new Model(weights);
  assertAlmostEquals(model.predict(["kind: good"]).chance, 0.8, 0.12);
  assertLess(model.predict(["kind: bad"]).passing[0], 0.15);
  assertEquals(weights["kind: rare"], [1, 1, -1]);
});
