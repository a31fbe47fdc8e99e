import { type WorkerSpec, workerSpecs } from "../../evaluator/remote/worker_spec.ts";
import { Refusal } from "../../model/refusal.ts";
import { checkRules } from "../../predicate/rules/check_rules.ts";
import { parseExpectation } from "../../predicate/rules/expectation.ts";
import type { Rules, TextRule } from "../../predicate/rules/rules.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { splitWords } from "./split_words.ts";

/** The options of a run, checked and in the forms that the lower layers take. */
export interface Plan {
  readonly options: CommandOptions;
  readonly rules: Rules;
  /** The main command, then each of `--require`, then that of `--differs-from` or `--slower-than`. */
  readonly commands: readonly (readonly string[])[];
  /** The words of each `--edit-with`. */
  readonly editors: readonly (readonly string[])[];
  /** The words of `--decode` and `--encode`. */
  readonly pair?: { readonly decode: readonly string[]; readonly encode: readonly string[] };
  readonly jobs: number;
  readonly workers: readonly WorkerSpec[];
}

export const MAIN_COMMAND = 0;

export function requiredCommands({ require = [] }: Rules): number[] {
  return require.map((_, index) => 1 + index);
}

export function referenceCommand(
  { require = [], differsFrom, slowerThan }: Rules,
): number | undefined {
  return (differsFrom ?? slowerThan) && 1 + require.length;
}

function defaultJobs(): number {
  return navigator.hardwareConcurrency || 1;
}

export function makePlan(options: CommandOptions): Plan {
  const usage = { hint: "the form is: mbr [options] PATH... -- COMMAND [ARG...]" };
  if (!options.paths?.length) throw new Refusal("no file or folder to reduce is given", usage);
  if (!options.command?.length) throw new Refusal("no command is given", usage);
  assertAdaptive(options);
  assertFitForStandalone(options);
  const rules = rulesOf(options);
  checkRules(rules);
  if (rules.expect?.kind === "timeout" && options.timeoutMilliseconds === undefined) {
    throw new Refusal("--expect timeout needs a fixed --timeout", {
      hint: "add one that a sound run stays well under, such as --timeout 5s",
    });
  }
  const workers = workerSpecs(options.workers ?? [], splitWords);
  const { jobs = defaultJobs() } = options;
  if (!Number.isSafeInteger(jobs) || jobs < (workers.length ? 0 : 1)) {
    throw new Refusal(`--jobs ${jobs} leaves nowhere to run the tests`, {
      hint: "give a whole number of at least 1; it may be 0 only with --worker",
    });
  }
  const { require = [], differsFrom, slowerThan } = rules;
  const reference = differsFrom ?? slowerThan;
  const commands = [options.command, ...require, ...reference ? [reference] : []];
  return {
    options,
    rules,
    commands,
    editors: editorsOf(options),
    pair: pairOf(options),
    jobs,
    workers,
  };
}

/** Only the adaptive search of the files themselves has a place for these. */
function assertAdaptive({ editWith, reduceArgs, strategy, since }: CommandOptions): void {
  const flag = reduceArgs ? "--reduce-args" : editWith?.length && "--edit-with";
  const other = strategy === "classic" ? "--strategy classic" : since !== undefined && "--since";
  if (!flag || !other) return;
  throw new Refusal(`${flag} cannot be used with ${other}`, {
    hint: `run mbr with ${flag} on the files in reduced/ afterwards`,
  });
}

/** The one file is none of the user's, and only its compiler runs on it. */
function assertFitForStandalone(options: CommandOptions): void {
  const [flag] = Object.entries({
    "--in-place": options.inPlace,
    "--since": options.since !== undefined,
    "--stdin": options.stdin,
    "--differs-from": options.differsFrom !== undefined,
    "--slower-than": options.slowerThan !== undefined,
    "--expect timeout": options.expect === "timeout",
    "--strategy classic": options.strategy === "classic",
  }).find(([, isGiven]) => isGiven) ?? [];
  if (!options.standalone || !flag) return;
  throw new Refusal(`--standalone cannot be used with ${flag}`, {
    hint: "it makes a new file of a compiler call that ends in an error; leave out one of the two",
  });
}

function editorsOf({ editWith = [] }: CommandOptions): string[][] {
  return editWith.map((line) => {
    const words = splitWords(line);
    if (words[0]) return words;
    throw new Refusal("--edit-with is empty", { hint: "name the program to run" });
  });
}

function pairOf({ decode, encode, since }: CommandOptions): Plan["pair"] {
  if (decode === undefined && encode === undefined) return undefined;
  const pair = { decode: splitWords(decode ?? ""), encode: splitWords(encode ?? "") };
  if (!pair.decode[0] || !pair.encode[0]) {
    throw new Refusal("--decode and --encode each need the other, and a program", {
      hint: "give both, as in --decode 'xz -d' --encode xz",
    });
  }
  if (since === undefined) return pair;
  throw new Refusal("--decode cannot be used with --since", {
    hint: "run mbr with --decode on the files in reduced/ afterwards",
  });
}

/** The words of the programs that run on this machine, wherever the tests do. */
export function helpersOf({ editors, pair }: Plan): (readonly string[])[] {
  return [...editors, ...Object.values(pair ?? {})];
}

function rulesOf(options: CommandOptions): Rules {
  const { expect, noNewErrors, allowNewErrors, differsFrom, slowerThan } = options;
  if (noNewErrors && allowNewErrors) {
    throw new Refusal("--no-new-errors and --allow-new-errors contradict each other", {
      hint: "give one of them",
    });
  }
  if (options.keepCause && options.shortest) {
    throw new Refusal("--keep-cause and --shortest contradict each other", {
      hint: "give one of them",
    });
  }
  const text = (
    texts: readonly string[] = [],
    kind: TextRule["kind"],
    stream?: TextRule["stream"],
  ) => texts.map((text) => ({ kind, stream, text }));
  return {
    expect: expect === undefined ? undefined : parseExpectation(String(expect)),
    hangMilliseconds: expect === "timeout" ? options.timeoutMilliseconds : undefined,
    text: [
      ...text(options.contains, "contains"),
      ...text(options.notContains, "not-contains"),
      ...text(options.regex, "regex"),
      ...(["stdout", "stderr"] as const).flatMap((stream) => [
        ...text(options[`${stream}Contains`], "contains", stream),
        ...text(options[`${stream}NotContains`], "not-contains", stream),
        ...text(options[`${stream}Regex`], "regex", stream),
      ]),
    ],
    ignoreCase: options.ignoreCase,
    stripLocations: options.stripLocations,
    newErrors: noNewErrors ? "reject" : allowNewErrors ? "allow" : undefined,
    require: options.require?.map((line) => splitWords(line)),
    differsFrom: differsFrom === undefined ? undefined : splitWords(differsFrom),
    slowerThan: slowerThan === undefined ? undefined : splitWords(slowerThan),
    ratio: options.ratio,
    keepCause: options.keepCause,
    shortest: options.shortest,
    repeat: options.repeat,
    quorum: options.quorum,
  };
}
