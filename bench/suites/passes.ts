import { passCatalog } from "../../src/search/catalog.ts";
import { forEachCase } from "../cases.ts";
import { figure, geometricMean, table, times } from "../figures.ts";
import { type Outcome, search } from "../search.ts";
import type { Suite } from "../suite.ts";
import { Verdicts } from "../verdicts.ts";

/** Those with a script, apart from the ones that must stay unseen. */
const COLLECTIONS = ["corpus", "languages", "data-flow"];

/** What one pass did on one case. */
interface Use {
  readonly pass: string;
  readonly tests: number;
  /** The run without it. There is none if the result owes nothing to the pass. */
  readonly off?: Outcome;
}

interface Row {
  readonly id: string;
  readonly on: Outcome;
  readonly uses: readonly Use[];
}

export const passes: Suite<Row> = {
  name: "passes",
  about: "size and calls with each pass switched off in turn",
  async measure(options, save, saved) {
    for (const collection of COLLECTIONS) {
      await forEachCase(collection, options, async (ready) => {
        const verdicts = new Verdicts(ready);
        const without = (...skipPasses: string[]) =>
          search(ready.input, verdicts, { skipPasses, cap: options.cap });
        const { outcome: on, passes } = await without();
        const isChosen = (pass: string) => options.passes?.includes(pass) ?? true;
        const uses = saved.find(({ id }) => id === ready.name)?.uses
          .filter(({ pass }) => !isChosen(pass)) ?? [];
        for (const { name, tests, accepted } of passes) {
          if (!isChosen(name) || !adaptivePasses().includes(name)) continue;
          // A probe is never accepted, but others build on it.
          const matters = accepted || name === "probe";
          uses.push({
            pass: name,
            tests,
            off: matters ? (await without(name)).outcome : undefined,
          });
        }
        save({ id: ready.name, on, uses });
      });
    }
  },
  summarize(rows) {
    const lines = adaptivePasses().map((pass) => [`\`${pass}\``, ...earnings(pass, rows)]);
    const header = ["Pass", "Tests", "Cases helped", "Size without", "Calls without", "Worst loss"];
    const idle = lines.filter(([, tests]) => tests === "0").map(([name]) => name);
    return {
      tables: [
        `On ${rows.length} cases: ${rows.map(({ id }) => id).join(", ")}.`,
        table(header, lines.filter(([name]) => !idle.includes(name))),
        ...idle.length ? [`These cost no test there: ${idle.join(", ")}.`] : [],
      ],
      targets: [],
    };
  },
};

function adaptivePasses(): string[] {
  return passCatalog().filter(({ strategy }) => strategy === "adaptive").map(({ name }) => name);
}

function earnings(pass: string, rows: readonly Row[]): string[] {
  const own = rows.flatMap(({ id, on, uses }) =>
    uses.filter((use) => use.pass === pass).map((use) => ({ id, on, ...use }))
  );
  const tests = figure(own.reduce((sum, use) => sum + use.tests, 0));
  const rerun = own.flatMap(({ id, on, off }) => off ? [{ id, on, off }] : []);
  if (!rerun.length) return [tests, "0", "", "", ""];
  const growth = ({ on, off }: { on: Outcome; off: Outcome }) => off.size / on.size;
  const worst = rerun.reduce((a, b) => growth(b) > growth(a) ? b : a);
  const capped = rerun.filter(({ on, off }) => !on.finished || !off.finished).length;
  return [
    tests,
    `${rerun.length}${capped ? `, ${capped} capped` : ""}`,
    times(geometricMean(rerun.map(growth))),
    times(geometricMean(rerun.map(({ on, off }) => off.calls / on.calls))),
    growth(worst) > 1 ? `${worst.id}: ${figure(worst.on.size)} to ${figure(worst.off.size)}` : "",
  ];
}
