import { assertEquals } from "@std/assert";
import { replace } from "../../src/edit/changes.ts";
import { single } from "../../src/edit/pass.ts";
import { drive } from "../../src/app/run/drive.ts";
import { Meter } from "../../src/app/run/meter.ts";
import { Session } from "../../src/search/session.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { fileSet, textsOf } from "../reducing.ts";
import { oneByOne, placesOf, reduceWith } from "./toy_passes.ts";

const fail = () => {
  throw new TypeError("no such node");
};
const BROKEN = {
  "while it proposes": fail,
  "while it builds a change": (document) =>
    placesOf(document, /a/g).map((place) => single("", [place], 9, fail)),
};

for (const [when, propose] of Object.entries(BROKEN)) {
  Deno.test(`a pass that throws ${when} is set aside, with one notice`, async () => {
    const files = fileSet({ "a.txt": "a b a bug" });
    const passes = [{ name: "broken", description: "", propose }, oneByOne("cut", /\w /g)];
    const session = new Session(files, { skipPasses: ["layout"] }, { passes });
    const notices = [];
    const meter = new Meter(files, { onEvent: ({ message }) => message && notices.push(message) });
    const test = ({ candidate }) => {
      const hasBug = textsOf(candidateFiles(candidate))["a.txt"].includes("bug");
      return Promise.resolve({ verdict: hasBug ? "interesting" : "uninteresting" });
    };
    await drive(session, { capacity: 2, test }, meter);
    meter.close();
    assertEquals(textsOf(session.best), { "a.txt": "bug" });
    assertEquals(session.faults, [{ pass: "broken", message: "TypeError: no such node" }]);
    assertEquals(notices.map((text) => text.split(",")[0]), ["the pass broken failed"]);
  });
}

Deno.test("a pass that is set aside for one text is asked again for the next", () => {
  const cut = oneByOne("picky", /b/g);
  const picky = { ...cut, propose: (text) => text.files[0].size > 2 ? fail() : cut.propose(text) };
  const session = new Session(fileSet({ "a.txt": "abc" }), { skipPasses: ["layout"] }, {
    passes: [picky, oneByOne("cut", /a/g)],
  });
  for (let request; (request = session.next());) session.record(request, "interesting");
  assertEquals(textsOf(session.best), { "a.txt": "c" });
});

Deno.test("no pass can split a character, or write invalid UTF-8 into a valid file", () => {
  const text = "25\xc2\xb0C 2024\xe5\xb9\xb4";
  const spoiling = {
    name: "spoil",
    description: "",
    propose: (document) =>
      placesOf(document, /2024/g).map((at) => single("", [at], 3, () => [replace(at, "\xe5")])),
  };
  const run = reduceWith([oneByOne("byte", /[\x80-\xff]/g), spoiling], text, () => true);
  assertEquals([run.text, run.calls], [text, 0]);
});
