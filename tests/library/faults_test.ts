import { assertEquals } from "@std/assert";
import { reduce, reduceCommand, Session } from "../../mod.ts";
import { ADAPTIVE_PASSES } from "../../src/passes/adaptive_passes.ts";
import { inSandbox } from "../e2e/harness.ts";

const TEXT = "one\nbug\n";

const ENTRIES = {
  reduce: () => reduce(TEXT, (text) => text.includes("bug")),
  reduceCommand: () =>
    inSandbox({ "a.txt": TEXT }, async (box) => {
      const command = box.finds({ "a.txt": ["bug"] });
      await reduceCommand({ cwd: box.folder, paths: ["a.txt"], command, expect: 0, maxTests: 5 });
    }),
  Session() {
    const session = new Session(TEXT);
    for (let request; (request = session.next());) session.record(request, "uninteresting");
  },
};

for (const [name, run] of Object.entries(ENTRIES)) {
  Deno.test(`${name} warns once of a pass that throws`, async () => {
    const deleteItems = ADAPTIVE_PASSES.find(({ name }) => name === "delete");
    const [{ propose }, { warn }, warnings] = [deleteItems, console, []];
    deleteItems.propose = () => [].missing.field;
    console.warn = (_, text) => warnings.push(text.split(",")[0]);
    try {
      await run();
    } finally {
      [deleteItems.propose, console.warn] = [propose, warn];
    }
    assertEquals(warnings, ["mbr: the pass delete failed"]);
  });
}
