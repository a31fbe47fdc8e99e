import type { Budget } from "../../model/budget.ts";
import type { SearchOptions } from "../../model/search_options.ts";

/** What to reduce and how. Each option means what the flag of the same name does. */
export interface CommandOptions extends SearchOptions, Budget {
  /** The files and folders to reduce. */
  readonly paths: readonly string[];
  /** The program and its arguments. No shell is involved. */
  readonly command: readonly string[];
  /** The folder that relative paths start from. The default is the current one. */
  readonly cwd?: string;
  /** A folder to copy whole, and to run the command in. */
  readonly workspace?: string;
  /** More files and folders to copy, but never reduce. */
  readonly with?: readonly string[];
  /** Globs to leave out of the copy. */
  readonly exclude?: readonly string[];
  /** Globs to copy, but never reduce. */
  readonly protect?: readonly string[];
  /** Also reduce what git ignores, and folders that mark themselves as caches. */
  readonly noIgnore?: boolean;
  /** Folders, such as `target`, that each job keeps from one test to the next. */
  readonly buildCache?: readonly string[];
  /** A git revision on which the command passes. The commit at fault since then is found and reduced. */
  readonly since?: string;
  /** Find the compiler call that the build fails at, and reduce it to one file and a short command. */
  readonly standalone?: boolean;
  /** Feed the candidate to the command's stdin. */
  readonly stdin?: boolean;
  /** Variables to set for the command. */
  readonly env?: Readonly<Record<string, string>>;
  /** Files and folders outside the copy that the command may really change. */
  readonly writable?: readonly string[];
  /** Run the tests unconfined, with all your rights. */
  readonly noSandbox?: boolean;

  /** `nonzero`, `crash`, `timeout`, an exit code or a signal's name. */
  readonly expect?: string | number;
  /** Text that either stream must have. */
  readonly contains?: readonly string[];
  /** Text that neither stream may have. */
  readonly notContains?: readonly string[];
  /** Regexes that either stream must match. */
  readonly regex?: readonly string[];
  /** Text that stdout must have. */
  readonly stdoutContains?: readonly string[];
  /** Text that stdout may not have. */
  readonly stdoutNotContains?: readonly string[];
  /** Regexes that stdout must match. */
  readonly stdoutRegex?: readonly string[];
  /** Text that stderr must have. */
  readonly stderrContains?: readonly string[];
  /** Text that stderr may not have. */
  readonly stderrNotContains?: readonly string[];
  /** Regexes that stderr must match. */
  readonly stderrRegex?: readonly string[];
  /** Match text and regexes in any case. */
  readonly ignoreCase?: boolean;
  /** Match text and regexes without line and column numbers. */
  readonly stripLocations?: boolean;
  /** Reject errors that the original did not have. An inferred signature implies it. */
  readonly noNewErrors?: boolean;
  /** Accept errors that the original did not have. */
  readonly allowNewErrors?: boolean;
  /** Commands that must also succeed. Each is split into words. */
  readonly require?: readonly string[];
  /** A command whose stdout or exit status must differ. It is split into words. */
  readonly differsFrom?: string;
  /** A command that must take less processor time, by the factor `ratio`. It is split into words. */
  readonly slowerThan?: string;
  /** The factor of `slowerThan`. The default is 5. */
  readonly ratio?: number;
  /** Find the shortest way to the failure, even if your own code or a dependency raises it. */
  readonly shortest?: boolean;
  /** Never run a debugger to get the stack of a crash that prints none. */
  readonly noDebugger?: boolean;
  /** Says that the failure is flaky: a candidate gets at least this many runs to show it. */
  readonly repeat?: number;
  /** How many of those runs must show the failure. */
  readonly quorum?: number;

  /** Also remove arguments of the command, items of their comma lists, and entries of `env`. */
  readonly reduceArgs?: boolean;
  /** Commands that propose edits at each fixpoint. Each is split into words. */
  readonly editWith?: readonly string[];
  /** A command that turns a file, on stdin, into what is to be reduced. It is split into words. */
  readonly decode?: string;
  /** The command that turns that back, for each test. */
  readonly encode?: string;
  /** The limit on one run of an editor, a decoder or an encoder. The default is a minute. */
  readonly editTimeoutMilliseconds?: number;

  /** How many tests run at once on this machine. The default is its number of cores. */
  readonly jobs?: number;
  /** Commands that start workers, each as `CMD` or `N*CMD`. */
  readonly workers?: readonly string[];
  /** The limit on one run. The default adapts to the time that the failure takes. */
  readonly timeoutMilliseconds?: number;
  /** The bytes that one run and all its processes may hold. The default follows the original. */
  readonly memoryLimit?: number;
  /** Bytes kept of each stream. */
  readonly outputLimit?: number;
  /** A new or empty folder for the result, the reports and the journal. */
  readonly output?: string;
  /** Also change the reducible files themselves, after saving each path as `PATH.orig`. */
  readonly inPlace?: boolean;
  /** Also write `share/` in `output`: the result without the words that its failure can spare. */
  readonly anonymize?: boolean;
}

/** What may change when a run is resumed. */
export type ResumeOptions = Pick<
  CommandOptions,
  keyof Budget | "jobs" | "workers" | "memoryLimit" | "anonymize" | "writable" | "noSandbox"
>;
