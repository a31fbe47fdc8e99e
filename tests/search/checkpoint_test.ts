import { assertEquals, assertLessOrEqual } from "@std/assert";
import fc from "fast-check";
import { STUBBORN } from "../../bench/stubborn_inputs.ts";
import { fromFiles, toFiles } from "../../src/app/store/plain_data.ts";
import { Answers } from "../../src/search/answers.ts";
import { Session } from "../../src/search/session.ts";
import { candidateFiles } from "../../src/source/candidate.ts";
import { totalBytes } from "../../src/source/file_set.ts";
import { check, languageName, sourceText } from "../arbitraries.ts";
import { fileSet, textsOf } from "../reducing.ts";

/** Answers by the digest, so with no pattern; one request in `odds` is interesting. */
function byDigest(odds) {
  return ({ id }) => {
    const draw = parseInt(id.slice(0, 6), 16) % odds;
    const rejection = ["syntax", "name", "valid"][draw % 4];
    const hints = { rejection, names: [id[7]], positions: [{ path: "a", line: 1 + draw % 3 }] };
    return { verdict: ["interesting", "timeout"][draw] ?? "uninteresting", hints };
  };
}

/** Runs for at most `limit` calls, and stores the wanted checkpoints, `gap` calls apart. */
function follow(session, answer, limit, gap, isWanted) {
  const [ids, checkpoints] = [[], []];
  for (let request, due = 0; (request = session.next()) && ids.length < limit;) {
    const checkpoint = ids.length >= due && session.checkpoint();
    if (checkpoint && isWanted(checkpoint)) {
      checkpoints.push([ids.length, toFiles(checkpoint)]);
      due = ids.length + gap;
    }
    ids.push(request.id);
    session.receive(request, answer(request));
  }
  const { best, passes, counts } = session;
  const ending = {
    best: textsOf(best),
    passes,
    counts,
    survivors: session.survivors(),
    origins: session.origins(),
  };
  return { ids, checkpoints, ending };
}

/** Gives the number of checkpoints that it has tried. */
function assertResumes(files, options, answer, limit, gap, isWanted = () => true) {
  const whole = follow(new Session(files, options, { hints: {} }), answer, limit, gap, isWanted);
  for (const [calls, stored] of whole.checkpoints) {
    const checkpoint = fromFiles(stored);
    const rest = follow(
      new Session(files, options, { checkpoint }),
      answer,
      limit - calls,
      0,
      () => false,
    );
    assertEquals(rest.ids, whole.ids.slice(calls));
    assertEquals(rest.ending, whole.ending);
  }
  return whole.checkpoints.length;
}

Deno.test("from any checkpoint a session goes on as if it had never stopped", () => {
  const projects = fc.dictionary(fc.constantFrom("a", "d/b"), sourceText(30), { minKeys: 1 });
  const efforts = fc.constantFrom("normal", "max");
  let tried = 0;
  check(25, projects, languageName, efforts, (texts, language, effort) => {
    tried += assertResumes(fileSet(texts), { language, effort }, byDigest(12), 150, 40);
  });
  assertLessOrEqual(25, tried);
});

Deno.test("it does so from the middle of a sweep too", () => {
  const { input } = STUBBORN["many files"](6000);
  const least = totalBytes(input) * 0.95;
  const answer = (request) =>
    request.bytes > least ? byDigest(3)(request) : { verdict: "uninteresting" };
  const options = { onlyPasses: ["delete", "shrink-literals"] };
  const isWanted = ({ bookmark }) => bookmark.sweep && bookmark.revision.serial > 0;
  assertLessOrEqual(1, assertResumes(input, options, answer, 100, 50, isWanted));
});

Deno.test("it keeps the revisions that it may go back to", () => {
  const [long, short] = ["theLongInstanceOfTheFailure();", "brief();"];
  const input = fileSet({ "a.js": `${long}\n${"somethingElse();\n".repeat(12)}${short}\n` });
  const answer = ({ candidate }) => {
    const text = textsOf(candidateFiles(candidate))["a.js"] ?? "";
    return {
      verdict: text.includes(long) || text.includes(short) ? "interesting" : "uninteresting",
    };
  };
  const options = { onlyPasses: ["delete"] };
  const { ending } = follow(
    new Session(input, options, { hints: {} }),
    answer,
    100,
    0,
    () => false,
  );
  assertEquals(ending.best["a.js"].trim(), short);
  const isWanted = ({ bookmark }) => bookmark.milestones.length > 0;
  assertLessOrEqual(1, assertResumes(input, options, answer, 100, 1, isWanted));
});

Deno.test("however long a run is, it holds a bounded number of answers", () => {
  const answers = new Answers();
  for (let call = 0; call < 50_000; call++) {
    const [asked, guessed] = [{ id: `asked ${call}` }, { id: `guessed ${call}` }];
    for (const request of [guessed, asked]) answers.add(request, { verdict: "uninteresting" });
    answers.take({ request: asked });
  }
  assertLessOrEqual(answers.rejected.flat().length, 20_000);
  const known = ["asked 0", "guessed 0", "asked 40000", "guessed 49000"]
    .map((id) => answers.peek(id) !== undefined);
  assertEquals(known, [false, false, true, true]);
});
