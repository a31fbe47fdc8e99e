import type { CommandOptions } from "../../app/api/command_options.ts";

/** All that a command line or a config file can say. */
export interface Arguments extends Partial<CommandOptions> {
  readonly config?: string;
  readonly json?: boolean;
  readonly quiet?: boolean;
  readonly help?: boolean;
  readonly version?: boolean;
}

/** One row of the table that parsing, config files, help and completions all read. */
export interface Option {
  readonly name: string;
  readonly short?: string;
  /** Another spelling, which is taken but not shown. */
  readonly alias?: string;
  /** Its field in `Arguments`, where that is not its name in camel case. */
  readonly key?: keyof Arguments;
  /** The placeholder of its value, which also says how to read it. A switch has none. */
  readonly value?: Placeholder;
  readonly repeatable?: boolean;
  /** The only values allowed, or with `open` some of them. */
  readonly choices?: readonly string[];
  readonly open?: boolean;
  readonly help: string;
}

export type Placeholder =
  | "BYTES"
  | "CLASS"
  | "CMD"
  | "D"
  | "DIR"
  | "FILE"
  | "GLOB"
  | "K"
  | "K=V"
  | "N"
  | "NAME"
  | "PATH"
  | "REGEX"
  | "REV"
  | "TEXT";

function textRules(prefix: string, subject: string): Option[] {
  const repeatable = true;
  return [
    { name: `${prefix}contains`, value: "TEXT", repeatable, help: `${subject} must have TEXT` },
    {
      name: `${prefix}not-contains`,
      value: "TEXT",
      repeatable,
      help: `${subject} must not have TEXT`,
    },
    { name: `${prefix}regex`, value: "REGEX", repeatable, help: `${subject} must match REGEX` },
  ];
}

// deno-fmt-ignore
export const OPTION_GROUPS: Record<string, readonly Option[]> = {
  "Where the command runs": [
    { name: "workspace", value: "DIR", help: "copy all of DIR and run there" },
    { name: "with", value: "PATH", repeatable: true, help: "also copy PATH, but never reduce it" },
    { name: "exclude", value: "GLOB", repeatable: true, help: "leave out of the copy" },
    { name: "protect", value: "GLOB", repeatable: true, help: "copy, but never reduce" },
    { name: "no-ignore", help: "also reduce what git ignores, and caches" },
    { name: "build-cache", value: "DIR", repeatable: true,
      help: "keep a build folder from test to test" },
    { name: "since", value: "REV", help: "reduce the change since a git revision that passes" },
    { name: "standalone", help: "one file from the compiler call that fails" },
    { name: "stdin", help: "feed the candidate on stdin" },
    { name: "env", value: "K=V", repeatable: true, help: "set a variable for the command" },
    { name: "writable", value: "PATH", repeatable: true, help: "let tests write to PATH" },
    { name: "no-sandbox", help: "run tests unconfined, with all your rights" },
    { name: "language", value: "NAME", help: "a language for all files, or your own FILE.json" },
  ],
  "What is inside a file": [
    { name: "decode", value: "CMD", help: "reduce what CMD makes of the file, stdin to stdout" },
    { name: "encode", value: "CMD", help: "turn that back into the file, for each test" },
    { name: "no-views", help: "never open archives, notebooks or encoded text" },
  ],
  "What counts as the failure": [
    { name: "expect", value: "CLASS", choices: ["nonzero", "crash", "timeout"], open: true,
      help: "nonzero, crash, timeout, an exit code or a signal" },
    ...textRules("", "the output"),
    ...textRules("stdout-", "stdout"),
    ...textRules("stderr-", "stderr"),
    { name: "ignore-case", help: "match in any case" },
    { name: "strip-locations", help: "match without line and column numbers" },
    { name: "no-new-errors", help: "reject errors that the original did not have" },
    { name: "allow-new-errors", help: "accept them, even with an inferred signature" },
    { name: "require", value: "CMD", repeatable: true, help: "CMD must also succeed" },
    { name: "differs-from", value: "CMD", help: "stdout or exit status must differ from CMD's" },
    { name: "slower-than", value: "CMD", help: "must take far more processor time than CMD" },
    { name: "ratio", value: "N", help: "how many times as much (default 5)" },
    { name: "keep-cause", help: "keep your calls and the data at fault; only remove" },
    { name: "shortest", help: "the shortest way to fail, without your cause" },
    { name: "no-debugger", help: "never ask gdb or lldb for a silent crash's stack" },
    { name: "repeat", value: "N", help: "a flaky failure: at least N runs to show it" },
    { name: "quorum", value: "K", help: "K of those must fail (default 1)" },
  ],
  "Effort": [
    { name: "jobs", short: "j", value: "N", help: "tests at once (default: the cores)" },
    { name: "worker", key: "workers", value: "CMD", repeatable: true,
      help: "also test on a worker that CMD starts; N*CMD for N" },
    { name: "timeout", key: "timeoutMilliseconds", value: "D",
      help: "per run: 500ms, 10s, 2m (default: adapts)" },
    { name: "memory-limit", value: "BYTES", help: "per run: 500MiB, 4GiB (default: adapts)" },
    { name: "max-time", key: "maxMilliseconds", value: "D", help: "stop after this long" },
    { name: "max-tests", value: "N", help: "stop after N runs" },
    { name: "output-limit", value: "BYTES", help: "kept of each stream (default 1MiB)" },
    { name: "strategy", value: "NAME", choices: ["adaptive", "classic"],
      help: "adaptive (default) or classic" },
    { name: "effort", value: "NAME", choices: ["quick", "normal", "max"],
      help: "quick, normal (default) or max" },
    { name: "only-pass", key: "onlyPasses", value: "NAME", repeatable: true,
      help: "use only these passes" },
    { name: "skip-pass", key: "skipPasses", value: "NAME", repeatable: true,
      help: "leave a pass out" },
    { name: "reduce-args", help: "also remove arguments of the command, and --env" },
    { name: "edit-with", value: "CMD", repeatable: true, help: "let CMD propose edits too" },
    { name: "edit-timeout", key: "editTimeoutMilliseconds", value: "D",
      help: "per run of those (default 1m)" },
    { name: "keep-names", help: "never rename" },
    { name: "keep-files", help: "never remove a file" },
    { name: "minify", help: "fewest bytes instead of a readable layout" },
  ],
  "Output": [
    { name: "output", short: "o", value: "DIR", help: "a new or empty folder (default mbr-out)" },
    { name: "in-place", help: "also change the files, after saving PATH.orig" },
    { name: "anonymize", alias: "anonymise", help: "also write share/, without your own words" },
    { name: "config", value: "FILE", help: "read options from JSON; flags win" },
    { name: "json", help: "print report.json on stdout" },
    { name: "quiet", short: "q", help: "no progress" },
    { name: "help", short: "h", help: "show this help" },
    { name: "version", short: "V", help: "show the version" },
  ],
};

export const OPTIONS: readonly Option[] = Object.values(OPTION_GROUPS).flat();

export function keyOf({ name, key }: Option): keyof Arguments {
  return key ?? name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()) as keyof Arguments;
}

export interface Subcommand {
  readonly operands: string;
  readonly help: string;
  /** The options that it takes besides `--help` and `--version`, where that is not all. */
  readonly options?: readonly string[];
}

const RUN = "[options] PATH... -- COMMAND [ARG...]";

export const SHELLS = ["bash", "zsh", "fish"];

export const SUBCOMMANDS: Record<string, Subcommand> = {
  reduce: { operands: RUN, help: "reduce; the word may be left out" },
  triage: {
    operands: "[options] DIR... -- COMMAND {}",
    help: "one small reproducer for each bug in DIR",
  },
  check: { operands: RUN, help: "run the start-up checks, and say what would be kept" },
  permissions: { operands: RUN, help: "print the least Deno flags for a run" },
  resume: {
    operands: "DIR",
    help: "continue a run",
    options: [
      "jobs",
      "worker",
      "memory-limit",
      "max-time",
      "max-tests",
      "anonymize",
      "writable",
      "no-sandbox",
      "json",
      "quiet",
    ],
  },
  replay: {
    operands: "DIR",
    help: "run the result again; exit 0 if it still fails",
    options: ["jobs", "worker", "memory-limit", "writable", "no-sandbox", "quiet"],
  },
  passes: { operands: "", help: "list the passes", options: [] },
  languages: { operands: "[NAME]", help: "list the language profiles, or print one", options: [] },
  creduce: {
    operands: "[flags] TEST FILE...",
    help: "stand in for creduce and cvise",
    options: [],
  },
  worker: { operands: "", help: "serve tests over stdin and stdout", options: ["jobs"] },
  completions: { operands: SHELLS.join("|"), help: "print a completion script", options: [] },
};
