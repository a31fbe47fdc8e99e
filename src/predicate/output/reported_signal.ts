import { crashSignalOf, type Expectation, meets } from "../rules/expectation.ts";
import { STREAMS, type Transcript } from "./transcript.ts";

/** What the C library, ctest and Go call each signal, in lower case. */
const DESCRIPTIONS: Record<string, string> = {
  "segmentation fault": "SIGSEGV",
  "segfault": "SIGSEGV",
  "aborted": "SIGABRT",
  "abort trap": "SIGABRT",
  "bus error": "SIGBUS",
  "illegal instruction": "SIGILL",
  "illegal": "SIGILL",
  "floating point exception": "SIGFPE",
  "numerical": "SIGFPE",
  "trace/breakpoint trap": "SIGTRAP",
  "trace/bpt trap": "SIGTRAP",
};

/** The group of each is a signal's description, name or number, or a shell's 128 + n. */
const REPORTS = [
  /^(?:\S+: )*(?:(?:line \d+:)? +\d+ )?(Segmentation fault|Abort trap|Bus error|Illegal instruction|Floating point exception|Trace\/\w+ trap)(?:: \d+)?(?:$|\S| \(core| {2}|(?<=\d) )/,
  // On its own, this word may also be a program's way to say that it gave up.
  /^(?:(?:\S+: )+(?:line \d+:)? +\d+ |(?=Aborted(?:$| \(core)))(Aborted)/,
  /^g?make(?:\[\d+\])?: \*\*\* \[.*\] (?:Error (\d+)$|([A-Za-z/ ]+?)(?:: \d+)?(?: \(core dumped\))?$)/,
  /^FAILED: \[code=(\d+)\]/, // ninja
  /\bTest +#\d+: .*(?:(aborted|Bus error|SIG\w+)\*{3}|\*{3}Exception: +([A-Z]\w+))/, // ctest
  /^npm (?:ERR!|error) (?:signal (SIG\w+)|code (\d+))$/,
  /(?:didn't exit successfully: .*\(|exited with )signal: \d+(?:, | \()(SIG\w+)/, // cargo, moon
  /^signal: ([a-z/ ]+?)(?: \(core dumped\))?$/, // go
  /^signal (\d+)$/, // moon
  /^(?:E +)?subprocess\.CalledProcessError: .* died with <Signals\.(SIG\w+)/,
  /^E .*\bCompletedProcess\(.*returncode=(-\d+)/, // pytest
];
const MAY_REPORT =
  /^.{0,400}?(?:fault|bort|Bus error|Illegal|xception|trap|signal|Signals|\*\*\*|code).*/gm;
const MAX_LINE = 2000;

/** The signal of a crash: the command's own, or a child's, as a build tool or a shell reports it. */
export function crashOf(transcript: Transcript): string | undefined {
  const { outcome } = transcript;
  const own = crashSignalOf(outcome);
  if (own || outcome.kind !== "exit" || outcome.code === 0) return own;
  for (const stream of STREAMS) {
    for (const [line] of transcript[stream].matchAll(MAY_REPORT)) {
      const signal = signalIn(line.slice(0, MAX_LINE).trimEnd());
      if (signal) return signal;
    }
  }
}

function signalIn(line: string): string | undefined {
  const said = REPORTS.flatMap((report) => report.exec(line)?.slice(1) ?? []).find(Boolean);
  if (!said) return undefined;
  if (said.startsWith("SIG")) return crashSignalOf({ kind: "signal", signal: said });
  if (!/^-?\d+$/.test(said)) return DESCRIPTIONS[said.toLowerCase()];
  const isSignalNumber = said.startsWith("-") || line.startsWith("signal");
  return crashSignalOf({ kind: "exit", code: Math.abs(Number(said)) + (isSignalNumber ? 128 : 0) });
}

/** Whether a run ended in this way, counting a child's crash as the command's. */
export function endsAs(transcript: Transcript, expect: Expectation): boolean {
  if (meets(transcript.outcome, expect)) return true;
  const signal = (expect.kind === "crash" || expect.kind === "signal") && crashOf(transcript);
  return Boolean(signal) && (expect.kind !== "signal" || expect.signal === signal);
}
