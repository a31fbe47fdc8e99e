import type { Outcome } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { SYSTEM } from "../../model/system.ts";

/** A class of failure: how the command must end. */
export type Expectation =
  | { readonly kind: "nonzero" }
  | { readonly kind: "crash" }
  | { readonly kind: "timeout" }
  | { readonly kind: "exit"; readonly code: number }
  | { readonly kind: "signal"; readonly signal: string };

const LINUX_SIGNALS = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM " +
  "STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
const MACOS_SIGNALS = "HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM " +
  "URG STOP TSTP CONT CHLD TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH INFO USR1 USR2";

/** Signal n is at index n - 1. */
const SIGNALS = (SYSTEM === "darwin" ? MACOS_SIGNALS : LINUX_SIGNALS).split(" ").map((name) =>
  `SIG${name}`
);
const CRASHES = ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE", "SIGTRAP"];

/** Windows has no signals: a crash there is one of these NTSTATUS exit codes. */
const WINDOWS_CRASHES = new Map([
  [0xc0000005, "SIGSEGV"],
  [0xc00000fd, "SIGSEGV"],
  [0xc0000409, "SIGABRT"],
  [0xc0000374, "SIGABRT"],
  [0xc000001d, "SIGILL"],
  [0xc0000094, "SIGFPE"],
  [0x80000003, "SIGTRAP"],
]);

/** Reads the value of `--expect`. */
export function parseExpectation(text: string): Expectation {
  const kind = text.toLowerCase();
  if (kind === "nonzero" || kind === "crash" || kind === "timeout") return { kind };
  const code = /^\d+$/.test(text) ? Number(text) : NaN;
  // Only Windows has larger exit codes, and those in use have their top bit set.
  if (code <= 255 || (code >= 2 ** 31 && code < 2 ** 32)) return { kind: "exit", code };
  const signal = `SIG${text.toUpperCase().replace(/^SIG/, "")}`;
  if (SIGNALS.includes(signal)) return { kind: "signal", signal };
  throw new Refusal(`--expect does not know ${JSON.stringify(text)}`, {
    hint: "give nonzero, crash, timeout, an exit code from 0 to 255, or a signal such as SIGSEGV",
  });
}

/** The value of `--expect` that gives this class. */
export function formatExpectation(expect: Expectation): string {
  if (expect.kind === "exit") return String(expect.code >>> 0);
  return expect.kind === "signal" ? expect.signal : expect.kind;
}

/** The signal that ended the command, also when a shell reports it as 128 + n. */
function signalOf(outcome: Outcome): string | undefined {
  if (outcome.kind === "signal") return outcome.signal;
  if (outcome.kind !== "exit") return undefined;
  return SIGNALS[outcome.code - 129] ?? WINDOWS_CRASHES.get(outcome.code >>> 0);
}

/** The signal that ended the command, if it is one of a crash. */
export function crashSignalOf(outcome: Outcome): string | undefined {
  const signal = signalOf(outcome);
  return signal !== undefined && CRASHES.includes(signal) ? signal : undefined;
}

export function meets(outcome: Outcome, expect: Expectation): boolean {
  switch (expect.kind) {
    case "nonzero":
      return outcome.kind === "signal" || (outcome.kind === "exit" && outcome.code !== 0);
    case "crash":
      return crashSignalOf(outcome) !== undefined;
    case "timeout":
      return outcome.kind === "timeout";
    case "exit":
      return outcome.kind === "exit" && outcome.code >>> 0 === expect.code >>> 0;
    case "signal":
      return signalOf(outcome) === expect.signal;
  }
}

/** A phrase such as `exit code 1`, for an outcome or a class of them. */
export function describeEnding(ending: Outcome | Expectation): string {
  switch (ending.kind) {
    case "nonzero":
      return "a nonzero exit code or a signal";
    case "crash":
      return "a crash signal";
    case "timeout":
      return "a timeout";
    case "exit":
      return `exit code ${ending.code}`;
    case "signal":
      return `signal ${ending.signal}`;
    case "out-of-memory":
      return `more than the memory limit of ${Math.round(ending.limit / 2 ** 20)} MiB`;
    case "launch-failed":
      return `a failed launch (${ending.reason})`;
  }
}
