import type { View } from "../model/confinement.ts";
import type { Rate } from "../model/failure_rate.ts";
import type { Observation } from "../model/observation.ts";
import type { TestOrder } from "../model/test_order.ts";
import type { DebuggerName } from "./debuggers/debugger.ts";
import type { PassingTests } from "./output/passing_tests.ts";
import type { Expectation } from "./rules/expectation.ts";
import type { ErrorKind } from "./signature/new_errors.ts";
import type { Rules } from "./rules/rules.ts";
import type { Signature } from "./signature/signature.ts";

/** The failure to keep. Plain JSON, and all that a matcher needs. */
export interface Failure {
  /** Releases up to 0.2.0 stored version 1, which `upgraded` reads. */
  readonly version: 1 | 2;
  readonly rules: Rules;
  /** The user's class, or else exactly how the original ended. */
  readonly expect: Expectation;
  /** Absent when the rules say what to keep, or the output has nothing to go on. */
  readonly signature?: Signature;
  /** The original's errors, when no others may appear. */
  readonly knownErrors?: readonly ErrorKind[];
  /** The kinds of the original's warnings, when a result without others is preferred. */
  readonly knownWarnings?: readonly string[];
  /** Whether the original's output was cut at the limit. */
  readonly truncated?: boolean;
  /** How the command of `--differs-from` or `--slower-than` ended on the original. */
  readonly referenceExpect?: Expectation;
  /** How many times slower than asked a candidate of the search must be, so that it confirms. */
  readonly margin?: number;
  /** How often the original shows it, if it is flaky. */
  readonly rate?: Rate;
  /** How the copy and the machine appear to the tests. */
  readonly view?: View;
  /** What a debugger must say of a crash that prints no stack. */
  readonly stack?: KeptStack;
  /** The user's functions that the failure must go through, innermost first. */
  readonly chain?: readonly string[];
  readonly trigger?: Trigger;
  readonly limits?: Limits;
  /** Under `--since`: the tests that pass at both ends of the change, and must go on passing. */
  readonly passing?: PassingTests;
  /** If the failed test passes alone. It must go on doing so. */
  readonly testOrder?: TestOrder;
  /** The programs that accepted the original, and must accept each result. */
  readonly witnesses?: readonly Witness[];
  /** How long the original took, if a result may not take far longer. */
  readonly pace?: RunTime;
  /** If a dependency fails: where the search starts in place of the original. */
  readonly directCall?: DirectCall;
  /** If a compiler crashes under a build tool. */
  readonly crashingCall?: CrashingCall;
}

/** The one call of a build that crashes. It can reject a candidate sooner than the build. */
export interface CrashingCall {
  readonly variation: { readonly program: string; readonly args: readonly string[] };
  /** The paths of the files that it is given. */
  readonly sources: readonly string[];
}

/** A command that mbr has chosen, and that must succeed as one of `--require` must. */
export interface Witness {
  /** The program and its own options. `witnessCommand` adds the rest. */
  readonly command: readonly string[];
  /** Flags of the user's command, each with its value, as `["-D", "A=1"]`. */
  readonly flags?: readonly (readonly string[])[];
  readonly operands?: readonly string[];
  /** It reads the files with this extension that views decode, so no `--require` can stand for it. */
  readonly decoded?: string;
  /** What it shows, for people, where the command is too long to read. */
  readonly claim?: string;
  /** It runs the user's code, and so only ever in a sandbox. */
  readonly executes?: boolean;
  readonly timeoutMilliseconds: number;
}

export function witnessCommand(
  { command, flags = [], operands = [] }: Pick<Witness, "command" | "flags" | "operands">,
): string[] {
  return [...command, ...flags.flat(), ...operands];
}

/** One of the reducible files, rewritten to make only the calls on which a dependency fails. */
export interface DirectCall {
  readonly path: string;
  readonly text: string;
  /** The other files that stay. */
  readonly kept: readonly string[];
}

export type RunTime = Pick<Observation, "milliseconds" | "processorMilliseconds">;

export interface KeptStack {
  readonly name: DebuggerName;
  readonly signal: string;
  readonly signature: Signature;
}

/** A piece of a reducible file, as a byte string. Its spacing may change. */
export interface SourcePiece {
  readonly path: string;
  readonly text: string;
}

/** The piece of input without which the command succeeds. */
export interface Trigger extends SourcePiece {
  /**
   * The text of a record, at or before the trigger, from which the control run cuts the list. That
   * is needed if later records fail too, or if the trigger cannot go without its section.
   */
  readonly cutFrom?: string;
}

/** What edits may do, where the output cannot show that the cause is lost. They may only remove. */
export interface Limits {
  /** What must stay, in the order of the text. */
  readonly pinned: readonly SourcePiece[];
  /** The files that may lose only whole definitions. */
  readonly codeUnderTest: readonly string[];
  /** The files that stay as they are, unless they go whole. */
  readonly wholeFiles?: readonly string[];
  /** Whether what is pinned may go with all of its file. */
  readonly filesMayGo?: boolean;
  /** The decoded files of code that the failure goes through, such as `a.zip/main.py`. */
  readonly packed?: readonly string[];
}

/** One run of the command, with that of `--differs-from` on the same files if there is one. */
export interface Trial {
  readonly observation: Observation;
  readonly reference?: Observation;
}
