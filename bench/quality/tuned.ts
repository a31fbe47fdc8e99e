import type { FileSet } from "../../src/source/file_set.ts";
import { LEARNT } from "../../src/syntax/learn/learn.ts";
import { type Collection, forEachCase } from "../cases.ts";
import { ENGINE } from "../engine.ts";
import { shortTexts } from "../files.ts";
import { search } from "../search.ts";
import { type Sized, sizeTable } from "../sized.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";

interface Way {
  readonly title: string;
  readonly collection: Collection;
  readonly language?: string;
  /** The script's output is dropped. A probe's own report file still gets through. */
  readonly isSilenced?: boolean;
}

const WAYS: readonly Way[] = [
  { title: "`data-flow`", collection: "data-flow" },
  { title: "`data-flow`, silenced", collection: "data-flow", isSilenced: true },
  { title: "`held-out`", collection: "held-out" },
  { title: "`languages`, with no profile", collection: "languages", language: LEARNT },
];

interface Row extends Sized {
  readonly way: string;
  readonly result?: Record<string, string>;
}

export const tuned: Suite<Row> = {
  name: "tuned",
  about: "failures that come from a value, and other languages; the search was tuned on all",
  async measure(options, save) {
    for (const { title, collection, language, isSilenced } of WAYS) {
      await forEachCase(collection, options, async (ready) => {
        const verdicts = new Verdicts(ready);
        async function test(files: FileSet) {
          const answer = await verdicts.test(files);
          if (!isSilenced) return answer;
          const silent = ENGINE.answer({
            interesting: answer.verdict === "interesting",
            output: "",
          }, files);
          return { ...silent, hints: { ...silent.hints, probed: answer.hints?.probed } };
        }
        const { outcome, best } = await search(ready.input, { test }, {
          language,
          cap: options.cap,
        });
        save({
          id: `${collection} ${ready.name}${isSilenced ? " silenced" : ""}`,
          case: ready.name,
          way: title,
          smallest: ready.small,
          ...outcome,
          result: shortTexts(best),
        });
      });
    }
  },
  summarize: (rows) => ({ tables: [sizeTable(Map.groupBy(rows, ({ way }) => way))], targets: [] }),
};
