import { parseArgs } from "@std/cli/parse-args";
import { Refusal } from "../src/model/refusal.ts";
import { COLLECTIONS, listCases } from "./cases.ts";
import { targetTable } from "./figures.ts";
import { REDUCERS } from "./reducers.ts";
import { loadRows, RESULTS, saveRow } from "./results.ts";
import type { Options, Suite } from "./suite.ts";
import { causes } from "./suites/causes.ts";
import { cargo, cmake, support } from "./suites/copies.ts";
import { corpus, heldOut, unseen } from "./suites/corpus.ts";
import { dataFlow, sealed } from "./suites/data_flow.ts";
import { effort } from "./suites/effort.ts";
import { endurance } from "./suites/endurance.ts";
import { hangs } from "./suites/hangs.ts";
import { jobs } from "./suites/jobs.ts";
import { languages, unprofiled } from "./suites/languages.ts";
import { needles } from "./suites/needles.ts";
import { noScript } from "./suites/no_script.ts";
import { overhead } from "./suites/overhead.ts";
import { passes } from "./suites/passes.ts";
import { projects } from "./suites/projects.ts";
import { race } from "./suites/race.ts";
import { files, limit, size } from "./suites/scale.ts";
import { since } from "./suites/since.ts";
import { startup } from "./suites/startup.ts";
import { stubborn } from "./suites/stubborn.ts";
import { sweep } from "./suites/sweep.ts";
import { virtual } from "./suites/virtual.ts";
import { interruption, withScratch } from "./supervise.ts";
import { workers } from "./workers.ts";
import { writeDocs } from "./write_docs.ts";

const SUITES: readonly Suite[] = [
  ...[corpus, heldOut, unseen],
  ...[noScript, causes, projects, needles, effort, passes, sweep, virtual, race],
  ...[dataFlow, sealed, hangs, languages, unprofiled],
  ...[support, cmake, cargo, since],
  ...[overhead, jobs, workers, size, limit, files, stubborn, endurance, startup],
];

const HELP = `usage: deno task bench [SUITE... | all] [OPTION...]   measure; the default is corpus
       deno task bench show [SUITE...]               print the saved results
       deno task bench docs                          write them into the docs

${SUITES.map(({ name, about }) => `  ${name.padEnd(10)} ${about}`).join("\n")}

  --cases A,B     only these cases, in this order
  --tools A,B     only these reducers (default: mbr and each peer on PATH)
  --passes A,B    only these passes, in the passes suite
  --workers N,M   the worker counts of the virtual suite (default: 4,16,64,256,1024)
  --cap SECONDS   for each run (default: 300)
  --parallel N    cases at a time (default: 1); sizes and calls stay the same, seconds do not
  --results DIR   where results are saved and read (default: bench/results)
  --small         tiny generated inputs, to check a suite; nothing is saved`;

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
    string: ["cases", "tools", "passes", "workers", "cap", "parallel", "results"],
    boolean: ["small", "help"],
    default: { workers: "4,16,64,256,1024", cap: "300", parallel: "1", results: RESULTS },
    unknown(argument: string, flag?: string) {
      if (flag) throw new Refusal(`unknown option ${argument}`, { hint: "see --help" });
    },
  });
  const words: string[] = flags._.map(String);
  const named = (names: string[]) =>
    known("suite", names, SUITES)!.map((name) => SUITES.find((suite) => suite.name === name)!);
  if (flags.help) return console.log(HELP);
  if (words[0] === "docs") return await writeDocs(SUITES, flags.results);
  if (words[0] === "show") {
    return (words[1] ? named(words.slice(1)) : SUITES).forEach((each) => show(each, flags.results));
  }

  const suites = words[0] === "all" ? SUITES : words.length ? named(words) : [corpus];
  const cases = COLLECTIONS.flatMap(listCases);
  const options: Options = {
    cases: known("case", flags.cases?.split(","), cases),
    tools: known("reducer", flags.tools?.split(","), REDUCERS),
    passes: flags.passes?.split(","),
    workers: flags.workers.split(",").map(positive),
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
