import { Refusal } from "../../model/refusal.ts";
import type { CommandOptions } from "./command_options.ts";

type Form = readonly [wanted: string, fits: (value: unknown) => boolean];

const COUNT: Form = [
  "a whole number of at least 1",
  (value) => Number.isSafeInteger(value) && (value as number) >= 1,
];
const AMOUNT: Form = ["a number above zero", (value) => typeof value === "number" && value > 0];
const TEXTS: Form = [
  "a list of strings",
  (value) => Array.isArray(value) && value.every((one) => typeof one === "string"),
];

function oneOf(...choices: string[]): Form {
  return [`one of ${choices.join(", ")}`, (value) => choices.includes(value as string)];
}

// deno-fmt-ignore
const FORMS: [Form, (keyof CommandOptions)[]][] = [
  [oneOf("adaptive", "classic"), ["strategy"]],
  [oneOf("quick", "normal", "max"), ["effort"]],
  [COUNT, ["repeat", "quorum", "outputLimit", "memoryLimit"]],
  [AMOUNT, ["ratio", "maxTests", "maxMilliseconds", "timeoutMilliseconds", "editTimeoutMilliseconds"]],
  [TEXTS, [
    "paths", "command", "with", "exclude", "protect", "buildCache", "writable",
    "require", "editWith", "workers", "onlyPasses",
    "skipPasses", "contains", "notContains", "regex", "stdoutContains", "stdoutNotContains",
    "stdoutRegex", "stderrContains", "stderrNotContains", "stderrRegex",
  ]],
];

/** Refuses what the command line's parser would, since a caller in JavaScript has no types. */
export function checkOptions(options: Partial<CommandOptions>): void {
  for (const [[wanted, fits], names] of FORMS) {
    const name = names.find((name) => options[name] !== undefined && !fits(options[name]));
    if (name) throw new Refusal(`${name} must be ${wanted}, not ${options[name]}`);
  }
}
