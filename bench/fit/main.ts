import { parseArgs } from "@std/cli/parse-args";
import type { Weights } from "../../src/search/model/model.ts";
import SHIPPED from "../../src/search/model/weights.json" with { type: "json" };
import { COLLECTIONS, forEachCase } from "../cases.ts";
import { ENGINE, type Engine } from "../engine.ts";
import { figure, times } from "../figures.ts";
import { drawGroup, FIRST_HELD_OUT_SEED } from "../findings/draw.ts";
import { LANGUAGES } from "../findings/languages.ts";
import { Linter } from "../findings/linter.ts";
import { reduceFinding } from "../findings/reduce.ts";
import { FAR } from "../findings/score.ts";
import { sha256, Verdicts } from "../verdicts.ts";
import { fitWeights, logLoss, type Run } from "./regression.ts";

const WEIGHTS = new URL("../../src/search/model/weights.json", import.meta.url);
/**
 * Findings are small, in one file, and only compiled. These cases add programs that run, languages
 * with no profile, and large inputs.
 */
const CASES = `js-invoices js-playlist lua-league lua-loot perl-routes python-payroll python-seats
  python-stock ruby-training c-shifts make-firmware sml-shapes awk-weblog tcl-jobs cmake-handbook
  fish-recipes forth-greenhouse vim-outline php-cart prolog-trains pascal-grades verilog-fifo
  cobol-billing esbuild-infer ruff-fstring csmith-char smt-bmc llvm-m68k clang-31852`.split(/\s+/)
  .join();
/** Only so many tests of a run count, so that a few long runs do not outweigh the rest. */
const MOST_EXAMPLES = 1000;
const NUDGES = 3;
const NUDGE_SHARE = 0.1;

const HELP =
  `usage: deno task fit [OPTION...]         reduce a sample, and refit the weights to its verdicts
       deno task fit nudge [OPTION...]   show how its sizes vary when the weights move a little

  --seeds N,M       of the findings suite, below ${FIRST_HELD_OUT_SEED} (default: 1,2,3,4)
  --languages A,B   only these languages of it
  --cases A,B       tuned cases (default: some thirty)`;

const flags = parseArgs(Deno.args, {
  string: ["seeds", "languages", "cases"],
  boolean: ["help"],
  default: { seeds: "1,2,3,4", cases: CASES },
});
const listed = (text: string): string[] => text.split(",").filter(Boolean);

/** Reduces the sample with these weights. It gives each run, by the name of its case. */
async function reduceSample(
  weights: Weights,
): Promise<Map<string, { size: number; examples: Run }>> {
  const runs = new Map<string, { size: number; examples: Run }>();
  const recording = (name: string): Engine => ({
    ...ENGINE,
    async search(input, tester, options) {
      const run = await ENGINE.search(input, tester, { ...options, weights });
      runs.set(name, { size: run.outcome.size, examples: run.examples });
      return run;
    },
  });
  const seeds = listed(flags.seeds).map(Number);
  if (!seeds.every((seed) => seed < FIRST_HELD_OUT_SEED)) throw new Error(HELP);
  for (const language of LANGUAGES) {
    if (flags.languages && !listed(flags.languages).includes(language.name)) continue;
    await using linter = new Linter(language);
    for (const seed of seeds) {
      for (const each of await drawGroup(linter, seed)) {
        await reduceFinding(linter, each, {}, recording(`${seed} ${each.code} ${each.source}`));
      }
    }
  }
  for (const collection of COLLECTIONS.filter((name) => name !== "unseen")) {
    await forEachCase(collection, { cases: listed(flags.cases), parallel: 1 }, async (ready) => {
      await recording(ready.name).search(ready.input, new Verdicts(ready), { cap: 600 });
    });
  }
  return runs;
}

async function refit(): Promise<void> {
  const runs = [...(await reduceSample(SHIPPED)).values()]
    .map(({ examples }) => examples.slice(0, MOST_EXAMPLES));
  const weights = fitWeights(runs, SHIPPED);
  const rows = Object.entries(weights).map(([name, row]) =>
    `  ${JSON.stringify(name)}: [${row.join(", ")}]`
  );
  Deno.writeTextFileSync(WEIGHTS, `{\n${rows.join(",\n")}\n}\n`);
  const [before, after] = [SHIPPED, weights].map((each) => figure(logLoss(runs, each), 3));
  console.log(`${rows.length} rows from ${runs.flat().length} tests in ${runs.length} runs`);
  console.log(`the log loss on them went from ${before} to ${after}`);
}

async function nudge(): Promise<void> {
  const samples = [await reduceSample(SHIPPED)];
  for (let seed = 1; seed <= NUDGES; seed++) {
    const draw = (name: string) => parseInt(sha256(`${seed} ${name}`).slice(0, 4), 16) / 0x8000 - 1;
    const rows = Object.entries(SHIPPED).map((
      [name, row],
    ) => [name, row.map((weight, at) => weight * (1 + NUDGE_SHARE * draw(name + at)))]);
    samples.push(await reduceSample(Object.fromEntries(rows)));
  }
  let far = 0;
  for (const name of samples[0].keys()) {
    const sizes = samples.map((sample) => sample.get(name)!.size);
    const spread = Math.max(...sizes) / Math.min(...sizes);
    if (spread > 1) console.log(times(spread), name, sizes.join(" "));
    if (spread > FAR) far++;
  }
  console.log(`${far} of ${samples[0].size} cases vary by more than ${FAR}×`);
}

if (flags.help) console.log(HELP);
else await (flags._[0] === "nudge" ? nudge() : refit());
