import { assert, assertEquals } from "@std/assert";
import { Session } from "../../../src/search/session.ts";
import { fileSet, reduceText, solid } from "../../reducing.ts";

const START = "long_way(round);\n";
const holds = (text) => text.includes("long_way(round)") || text.includes("shortcut");

/** Each editor gives the new text for a text and an attempt. */
function withEditors(...editors) {
  const asked = [];
  const run = reduceText("a.c", START, (text, { asks }) => {
    if (!asks) return holds(text);
    asked.push(`${asks.editor}:${asks.attempt}`);
    const edit = { path: "a.c", start: 0, end: text.length };
    const edits = [{ ...edit, text: editors[asks.editor](text, asks.attempt) }];
    return { verdict: "uninteresting", hints: { edits } };
  }, { givens: { editors: editors.length } });
  return { ...run, asked: asked.join(" ") };
}

Deno.test("an edit that grows the text is kept if it ends smaller", () => {
  const { text, asked } = withEditors((text) =>
    `int a, b, c;\n${text}\nvoid f() { shortcut(1); }\n`.replace("long_way", "g")
  );
  assertEquals(solid(text), "shortcut");
  assertEquals(asked, "0:1 0:1 0:2 0:3 0:4");
});

Deno.test("edits that lose the failure or end no smaller change nothing", () => {
  const { text, asked } = withEditors(
    () => "rubbish",
    (text) => `int more;\n${text}`,
    (text) => text,
  );
  assertEquals(text, withEditors().text);
  assertEquals(asked, "0:1 0:2 0:3 0:4 1:1 1:2 1:3 1:4 2:1 2:2 2:3");
});

Deno.test("an editor may pass on an attempt, and one that never runs dry is left", () => {
  assertEquals(solid(withEditors((text, at) => at === 3 ? "shortcut" : text).text), "shortcut");
  assert(withEditors((_, attempt) => `rubbish ${attempt}`).asked.endsWith(" 0:16"));
});

Deno.test("no editor is run on a guess", () => {
  const session = new Session(fileSet({ "a.c": START }), {}, { editors: 2 });
  let asked = 0;
  for (let request; (request = session.next());) {
    const [, ...guesses] = session.forecast().take(8);
    assertEquals(guesses.filter(({ asks }) => asks), []);
    if (request.asks) asked++;
    session.record(request, "uninteresting");
  }
  assertEquals(asked, 6);
});
