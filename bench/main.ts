import { parseArgs } from "@std/cli/parse-args";
import { Refusal } from "../src/model/refusal.ts";
import { COLLECTIONS, listCases, UNREAD } from "./cases.ts";
import { targetTable } from "./figures.ts";
import { GROUPS, SUITES } from "./groups.ts";
import { twinCases } from "./quality/twins/twin_cases.ts";
import { aflTmin, llvmReduce, REDUCERS, wasmReduce } from "./reducers.ts";
import { loadRows, RESULTS, saveRow } from "./results.ts";
import type { Options, Suite } from "./suite.ts";
import { interruption, withScratch } from "./supervise.ts";
import { writeDocs } from "./write_docs.ts";

/** The seeds that the docs report. */
const SEEDS = "4001,4002,4003,4004";

const HELP = `usage: deno task bench SUITE|GROUP|all... [OPTION...]   measure and save
       deno task bench show [SUITE|GROUP...]            print the saved results
       deno task bench docs                             write them into the docs

${Object.entries(GROUPS).map(describe).join("\n")}

  --cases A,B     only these cases, or collections of bench/cases, or the unread ones: unread
  --tools A,B     only these reducers (default: mbr and each peer on PATH)
  --seeds N,M     for findings (default: ${SEEDS})
  --against DIR   for findings: also run the engine of this checkout
  --cap SECONDS   for each run (default: 300)
  --parallel N    cases at a time (default: 1); sizes and calls stay the same, seconds do not
  --results DIR   where results are saved and read (default: bench/results)
  --small         tiny generated inputs, to check a suite; nothing is saved`;

function describe([group, suites]: [string, readonly Suite[]]): string {
  return [group, ...suites.map(({ name, about }) => `  ${name.padEnd(11)} ${about}`)].join("\n");
}

function suitesNamed(word: string): readonly Suite[] {
  if (word === "all") return SUITES;
  if (Object.hasOwn(GROUPS, word)) return GROUPS[word];
  known("suite", [word], SUITES);
  return SUITES.filter(({ name }) => name === word);
}

function known(kind: string, names: string[] | undefined, all: readonly { name: string }[]) {
  const unknown = names?.find((name) => !all.some((each) => each.name === name));
  if (unknown === undefined) return names;
  const hint = `choose from ${all.map(({ name }) => name).join(", ")}`;
  throw new Refusal(`there is no ${kind} ${unknown}`, { hint });
}

function positive(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new Refusal(`${text} is not a positive whole number`);
}

function show(suite: Suite, results: string): void {
  const rows = loadRows(results, suite.name);
  const { tables, targets } = rows.length
    ? suite.summarize(rows)
    : { tables: ["Not measured."], targets: [] };
  const parts = [`## ${suite.name}`, ...tables, ...targets.length ? [targetTable(targets)] : []];
  console.log(`${parts.join("\n\n")}\n`);
}

async function measure(suites: readonly Suite[], options: Options, results: string): Promise<void> {
  await Deno.mkdir(results, { recursive: true });
  for (const suite of suites) {
    const save = (row: { id: string }) => {
      saveRow(results, suite.name, row);
      console.error(`${suite.name}: measured ${row.id}`);
    };
    await suite.measure(options, save, loadRows(results, suite.name));
    show(suite, results);
  }
}

async function main(): Promise<void> {
  const flags = parseArgs(Deno.args, {
    string: ["cases", "tools", "seeds", "against", "cap", "parallel", "results"],
    boolean: ["small", "help"],
    default: { seeds: SEEDS, cap: "300", parallel: "1", results: RESULTS },
    unknown(argument: string, flag?: string) {
      if (flag) throw new Refusal(`unknown option ${argument}`, { hint: "see --help" });
    },
  });
  const words: string[] = flags._.map(String);
  if (flags.help || !words.length) return console.log(HELP);
  if (words[0] === "docs") return await writeDocs(SUITES, flags.results);
  if (words[0] === "show") {
    return (words[1] ? words.slice(1).flatMap(suitesNamed) : SUITES).forEach((each) =>
      show(each, flags.results)
    );
  }

  const suites = words.flatMap(suitesNamed);
  const cases = [
    ...[...COLLECTIONS, UNREAD].map((name) => ({ name })),
    ...COLLECTIONS.flatMap(listCases),
    ...["twins", "fresh-twins"].flatMap(twinCases),
  ];
  const options: Options = {
    cases: known("case", flags.cases?.split(","), cases),
    tools: known("reducer", flags.tools?.split(","), [
      ...REDUCERS,
      llvmReduce,
      aflTmin,
      wasmReduce,
    ]),
    seeds: flags.seeds.split(",").map(positive),
    against: flags.against,
    cap: positive(flags.cap),
    parallel: positive(flags.parallel),
    small: flags.small,
  };
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => interruption.abort());
  }
  const measureInto = (results: string) => measure(suites, options, results);
  await (options.small ? withScratch(measureInto) : measureInto(flags.results));
}

try {
  await main();
} catch (error) {
  if (interruption.signal.aborted) Deno.exit(130);
  if (!(error instanceof Refusal)) throw error;
  console.error(`error: ${error.message}${error.hint ? `\n  hint: ${error.hint}` : ""}`);
  Deno.exit(2);
}
