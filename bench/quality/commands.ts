import { forEachCase, listCases } from "../cases.ts";
import { exceptions, overCases } from "../figures.ts";
import { sizeTable } from "../sized.ts";
import type { Suite } from "../suite.ts";
import { causeTable } from "./causes.ts";
import { reduceCommand, type Row } from "./reduce_command.ts";

const COLLECTIONS = ["no-script", "projects", "causes"];

/** The smallest known reproducers lack the cause, so results that keep it are listed apart. */
function setOf({ collection, keptCause }: Row): string {
  return `\`${collection}\`${keptCause ? ", with the cause kept" : ""}`;
}

export const commands: Suite<Row> = {
  name: "commands",
  about: "whether `mbr PATH -- COMMAND`, given no rule, keeps the right bug and its cause",
  async measure(options, save) {
    for (const collection of COLLECTIONS) {
      await forEachCase(collection, options, async (ready) => {
        save(await reduceCommand(collection, ready, options.cap));
      });
    }
  },
  summarize(rows) {
    // The size of a result that has lost its bug means nothing.
    const sized = rows.filter(({ smallest, sameBug }) => smallest && sameBug);
    const lost = rows.filter(({ sameBug }) => !sameBug).map(({ id }) => ({
      case: id.replace(" ", "/"),
    }));
    return {
      tables: [
        sizeTable(Map.groupBy(sized, setOf)),
        ...causeTable(rows),
      ],
      targets: overCases(rows.length, COLLECTIONS.flatMap(listCases).length, [{
        measure: "Results that lose their bug or its cause",
        goal: "none",
        ...exceptions(lost),
      }]),
    };
  },
};
