import { passCatalog } from "../../src/reducer/catalog.ts";
import { forEachCase } from "../cases.ts";
import { figure, geometricMean, table, times } from "../figures.ts";
import { type Outcome, search } from "../search.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";

interface Row {
  readonly id: string;
  readonly pass: string;
  readonly case: string;
  readonly on: Outcome;
  readonly off: Outcome;
}

function adaptivePasses(): string[] {
  return passCatalog().filter(({ strategy }) => strategy === "adaptive").map(({ name }) => name);
}

export const passes: Suite<Row> = {
  name: "passes",
  about: "size and calls on the corpus with each pass switched off in turn",
  measure: (options, save) =>
    forEachCase("corpus", options, async (ready) => {
      const verdicts = new Verdicts(ready);
      const without = async (...skipPasses: string[]) =>
        (await search(ready.input, verdicts, { skipPasses, cap: options.cap })).outcome;
      const on = await without();
      for (const pass of options.passes ?? adaptivePasses()) {
        save({ id: `${pass} ${ready.name}`, pass, case: ready.name, on, off: await without(pass) });
      }
    }),
  summarize(rows) {
    const lines = adaptivePasses().flatMap((pass) => {
      const own = rows.filter((row) => row.pass === pass);
      if (!own.length) return [];
      const growth = ({ on, off }: Row) => off.size / on.size;
      const worst = own.reduce((a, b) => growth(b) > growth(a) ? b : a);
      const capped = own.filter(({ on, off }) => !on.finished || !off.finished).length;
      return [[
        `\`${pass}\``,
        `${own.length}${capped ? `, ${capped} capped` : ""}`,
        times(geometricMean(own.map(growth))),
        times(geometricMean(own.map(({ on, off }) => off.calls / on.calls))),
        growth(worst) > 1
          ? `${worst.case}: ${figure(worst.on.size)} to ${figure(worst.off.size)}`
          : "",
      ]];
    });
    return {
      tables: [table(["Without", "Cases", "Size", "Calls", "Worst loss"], lines)],
      targets: [],
    };
  },
};
