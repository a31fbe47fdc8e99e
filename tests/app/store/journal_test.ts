import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Journal } from "../../../src/app/store/journal.ts";

const idOf = (call) => `${call}`.padStart(64, "0");
const REJECTED = { verdict: "uninteresting", hints: undefined };
const CHECKPOINT = {
  sizes: new Map([["a", Infinity]]),
  rows: Float64Array.of(0.5),
  seen: new Set([1]),
};

/** A journal of 30,000 answers, with a checkpoint before the last, and half a line after it. */
function withLongJournal(use) {
  const folder = Deno.makeTempDirSync();
  const path = join(folder, "journal");
  const reopened = (read) => {
    const journal = new Journal(path);
    try {
      return read(journal);
    } finally {
      journal.close();
    }
  };
  try {
    reopened((journal) => {
      for (let call = 1; call < 30_000; call++) journal.add(idOf(call), REJECTED);
      journal.saveCheckpoint(CHECKPOINT);
      journal.add(idOf(30_000), REJECTED);
    });
    Deno.writeTextFileSync(path, "half a li", { append: true });
    use(reopened, path);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

const contents = (journal) => [
  journal.takeCheckpoint(),
  ...[1, 29_000, 30_000].map((call) => journal.take(idOf(call))),
];

Deno.test("a journal is read only from a little before its checkpoint", () => {
  withLongJournal((reopened) => {
    assertEquals(reopened(contents), [CHECKPOINT, undefined, REJECTED, REJECTED]);
    reopened((journal) => journal.add("next", REJECTED));
    assertEquals(reopened((journal) => journal.take("next")), REJECTED);
    reopened((journal) => journal.clear());
    assertEquals(reopened(contents), [undefined, undefined, undefined, undefined]);
  });
});

Deno.test("with a damaged checkpoint, all of the journal is read", () => {
  withLongJournal((reopened, path) => {
    Deno.truncateSync(`${path}.checkpoint`, 60);
    assertEquals(reopened(contents), [undefined, REJECTED, REJECTED, REJECTED]);
  });
});
