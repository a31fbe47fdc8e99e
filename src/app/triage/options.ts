import { resolve } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { shellJoin } from "../../model/shell.ts";
import { selectLanguage, selectPasses } from "../../search/catalog.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { makePlan, type Plan } from "../startup/plan.ts";
import { withProfileRead } from "../startup/profile_file.ts";
import { splitWords } from "../startup/split_words.ts";

/** Stands for the input's name in the commands, until there is an input. */
const MARK = "@mbr-input@";
/** `@@` is AFL's. */
const WHOLE_WORD = /^(?:\{\}|@@)$/;
/** As in `--file={}` and `sh -c 'parse < {}'`. */
const IN_WORD = /(?<=[\s=<:/"'])(?:\{\}|@@)(?=$|[\s;|&)"'])/g;
const AFTERWARDS = "run mbr with it on a bug's file in reduced/ afterwards";
const UNFIT: Record<string, [flag: string, hint: string]> = {
  inPlace: ["--in-place", "triage never writes its inputs"],
  since: ["--since", "it reduces a change to a project, and not an input"],
  standalone: ["--standalone", AFTERWARDS],
  reduceArgs: ["--reduce-args", AFTERWARDS],
  anonymize: ["--anonymize", "afterwards, for each bug: mbr resume mbr-out/NAME --anonymize"],
};

export function assertFitForTriage(options: object): void {
  for (const [key, value] of Object.entries(options)) {
    if (!value || !Object.hasOwn(UNFIT, key)) continue;
    const [flag, hint] = UNFIT[key];
    throw new Refusal(`mbr triage does not take ${flag}`, { hint });
  }
}

/** Checks the options, and marks where the commands name the input. Without a place, it is stdin. */
export function planTriage(typed: CommandOptions): Plan {
  if (!typed.paths?.length || !typed.command?.length) {
    throw new Refusal("mbr triage needs a folder of inputs and a command", {
      hint: "for example: mbr triage crashes -- ./fuzzer {}",
    });
  }
  assertFitForTriage(typed);
  if (WHOLE_WORD.test(typed.command[0])) {
    throw new Refusal("an input cannot be the program itself", {
      hint: "run it through its interpreter, as in: -- sh {}",
    });
  }
  // Beside a plain placeholder or `--stdin`, the braces within a word are the command's own.
  const marked = (words: readonly string[]) =>
    typed.stdin || words.some((word) => WHOLE_WORD.test(word))
      ? words.map((word) => word.replace(WHOLE_WORD, MARK))
      : words.map((word) => word.replace(IN_WORD, MARK));
  const markedLine = (line: string) => shellJoin(marked(splitWords(line)));
  const command = marked(typed.command);
  const plan = makePlan(withProfileRead({
    ...typed,
    cwd: resolve(typed.cwd ?? "."),
    command,
    stdin: typed.stdin || !command.some((word) => word.includes(MARK)),
    require: typed.require?.map(markedLine),
    differsFrom: typed.differsFrom && markedLine(typed.differsFrom),
    slowerThan: typed.slowerThan && markedLine(typed.slowerThan),
  }));
  selectPasses(plan.options);
  selectLanguage(plan.options);
  return plan;
}

/** The options that a bug's own run takes from the triage whenever it is resumed or replayed. */
export function machineOptions({ options: { jobs, workers, memoryLimit, noSandbox } }: Plan) {
  return { jobs, workers, memoryLimit, noSandbox };
}

/** Plain data with this name at each mark. The name must need no quoting, in JSON or a shell. */
export function named<T>(marked: T, name: string): T {
  return JSON.parse(JSON.stringify(marked).replaceAll(MARK, name));
}
