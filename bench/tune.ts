import { parseArgs } from "@std/cli/parse-args";
import type { SearchOptions } from "../src/model/search_options.ts";
import { COLLECTIONS, forEachCase } from "./cases.ts";
import { figure, geometricMean, percent, times } from "./figures.ts";
import { drawGroup, FIRST_HELD_OUT_SEED } from "./findings/draw.ts";
import { LANGUAGES } from "./findings/languages.ts";
import { Linter } from "./findings/linter.ts";
import { baseline, bestKnown, reduceFinding } from "./findings/reduce.ts";
import { FAR, score, type Scored } from "./findings/score.ts";
import { engineIn } from "./engine.ts";
import { recall, remember } from "./memo.ts";
import { commitOf } from "./results.ts";
import { type Outcome, search, sizeInCalls } from "./search.ts";
import { Verdicts } from "./verdicts.ts";

/** Cases of the tuned collections whose tests are cheap. */
const SAMPLE = `c-project python-module sql-wrong-result xml-catalog lua perl js-invoices lua-loot
  python-seats awk-weblog php-cart tcl-jobs`.split(/\s+/);

const HELP = `usage: deno task tune [OPTION...]         the findings suite, on seeds for tuning
       deno task tune cases [OPTION...]   a cheap sample of the tuned cases

Runs the engine in-process, prints a line a case and saves no results.

  --seeds N,M       below ${FIRST_HELD_OUT_SEED} (default: 1); each is three files a language
  --languages A,B   of ${LANGUAGES.map(({ name }) => name).join(", ")}
  --cases A,B       other cases than the sample
  --against DIR     compare with the engine of this checkout (default: $MBR_BASELINE)
  --effort LEVEL    quick, normal or max
  --skip A,B        leave these passes out
  --show            print each result that is larger than the best known, and that one`;

const flags = parseArgs(Deno.args, {
  string: ["seeds", "languages", "cases", "against", "effort", "skip"],
  boolean: ["show", "help"],
  default: { seeds: "1", against: Deno.env.get("MBR_BASELINE") },
});
const options: SearchOptions = { effort: flags.effort, skipPasses: flags.skip?.split(",") };

function report(name: string, now: Outcome, best: number, before?: Outcome): void {
  const cells = [sizeInCalls(now), `best ${best}`, times(now.size / best)];
  if (before) cells.push(`baseline ${sizeInCalls(before)}`);
  console.log(name.padEnd(56), ...cells.map((cell) => cell.padEnd(12)));
}

function total(title: string, rows: readonly Scored[]): void {
  if (!rows.length) return;
  const { files, ratio, far, calls, unparsed } = score(rows);
  console.log(
    `${title}: ${times(ratio)} the best, ${far} of ${files} over ${FAR}×, ${
      figure(calls)
    } calls, ` +
      `${percent(unparsed)} did not parse, ${
        figure(geometricMean(rows.map((r) => r.size)), 1)
      } bytes`,
  );
}

async function tuneOnFindings(): Promise<void> {
  const seeds: number[] = flags.seeds.split(",").map(Number);
  if (!seeds.every((seed) => seed < FIRST_HELD_OUT_SEED)) throw new Error(HELP);
  const [own, others]: Scored[][] = [[], []];
  for (const language of LANGUAGES) {
    if (flags.languages?.split(",").includes(language.name) === false) continue;
    await using linter = new Linter(language);
    for (const seed of seeds) {
      const runs = [];
      for (const each of await drawGroup(linter, seed)) {
        const before = flags.against ? await baseline(linter, each, flags.against) : undefined;
        runs.push({ each, before, now: await reduceFinding(linter, each, options) });
      }
      for (const { each, before, now } of runs) {
        const { size: best, result } = bestKnown(each)!;
        report(`${seed} ${language.name} ${each.code} ${each.mode}`, now, best, before);
        if (flags.show && now.size > best) console.log(`${now.result}\n-- best:\n${result}\n`);
        own.push({ ...now, best });
        if (before) others.push({ ...before, best });
      }
    }
  }
  total("this checkout", own);
  total("baseline     ", others);
}

async function tuneOnCases(): Promise<void> {
  const pairs: [Outcome, Outcome][] = [];
  const chosen = { cases: flags.cases?.split(",") ?? SAMPLE, parallel: 1 };
  for (const collection of COLLECTIONS.filter((name) => name !== "unseen")) {
    await forEachCase(collection, chosen, async (ready) => {
      const { outcome, best } = await search(ready.input, new Verdicts(ready), {
        ...options,
        cap: 600,
      });
      let before: Outcome | undefined;
      if (flags.against) {
        const key = `baseline ${commitOf(flags.against)} ${collection} ${ready.name}`;
        const engine = await engineIn(flags.against);
        before = recall(key) ?? remember(
          key,
          (await engine.search(ready.input, new Verdicts(ready, engine), { cap: 600 })).outcome,
        );
        pairs.push([outcome, before!]);
      }
      report(ready.name, outcome, ready.small, before);
      if (flags.show) best.forEach(({ bytes }) => console.log(new TextDecoder().decode(bytes)));
    });
  }
  const change = (field: "size" | "calls") =>
    times(geometricMean(pairs.map(([now, before]) => now[field] / before[field])));
  if (pairs.length) {
    console.log(`against the baseline: size ${change("size")}, calls ${change("calls")}`);
  }
}

if (flags.help) console.log(HELP);
else await (flags._[0] === "cases" ? tuneOnCases() : tuneOnFindings());
