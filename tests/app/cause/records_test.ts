import { assertEquals } from "@std/assert";
import { keepingOnly } from "../../../src/app/cause/inputs.ts";
import { recordsOf } from "../../../src/app/cause/records.ts";
import { candidateFiles } from "../../../src/source/candidate.ts";
import { fileSet, textsOf } from "../../reducing.ts";

const row = (id: number) => JSON.stringify({ id, tags: [], text: "a, [b".repeat(20) });
const FORMS: Record<string, (rows: string[]) => string> = {
  "a.json": (rows) => `{"about": [1, 2], "rows": [${rows.join(", ")}]}`,
  "a.jsonl": (rows) => `${rows.join("\r\n")}\r\n`,
  "a.log": (rows) => rows.join("\n"),
};

for (const [path, form] of Object.entries(FORMS)) {
  Deno.test(`${path} has the same records whether it is small or too large for a tree`, () => {
    for (const length of [9, 5000]) {
      const files = fileSet({ [path]: form(Array.from({ length }, (_, id) => row(id))) });
      const records = recordsOf(files[0]);
      assertEquals(records.length, length);
      const kept = textsOf(candidateFiles(keepingOnly(files, records, (at) => at < 2 || at === 7)));
      assertEquals(kept[path], form([0, 1, 7].map(row)));
    }
  });
}
