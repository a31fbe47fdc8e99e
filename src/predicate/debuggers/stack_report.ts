import type { Observation } from "../../model/observation.ts";
import { transcribe } from "../output/transcript.ts";
import { type Debugger, type DebuggerName, DEBUGGERS } from "./debugger.ts";

const FRAME =
  /^[ *]*#\d+ +(?:(?<address>0x\w+) in )?(?<name>\S.*?|) \([^()]*\)(?: from (?<library>.+?))?(?: at (?<place>.+:\d+))?$/gm;
const NAMELESS = /^(?:\?\?|___lldb_unnamed.*|)$/;
/** The frames that every abort has. */
const ABORT = /^_*(?:GI_+)?(?:raise|gsignal|abort|pthread_kill\w*)$/;
/** Its code for one function differs between processors. */
const C_LIBRARY = /\blibc[.-]/;
/** A process that sends itself a signal has not crashed where it stands. */
const SENDS_SIGNAL = /^_*(?:GI_+)?(?:kill|raise|gsignal|pthread_kill\w*)$/;
/** An address this near to zero is a null pointer's, and this near to the stack's top an overflow. */
const NEAR = 65536;

/**
 * What a debugger's run says of a crash, as if the command had printed it, so that it is read
 * like any other report. There is none if the debugger saw no crash.
 */
export function stackReport(
  run: Observation,
  name: DebuggerName,
  signal: string,
): Observation | undefined {
  const tool = DEBUGGERS[name];
  const { stdout } = transcribe(run);
  const start = stdout.search(tool.stop);
  if (start < 0) return undefined;
  const text = stdout.slice(start);
  const frames = Array.from(text.matchAll(FRAME), ({ groups }) => groups!);
  if (signal !== "SIGABRT" && frames.slice(0, 2).some(({ name }) => SENDS_SIGNAL.test(name))) {
    return undefined;
  }
  const program = tool.program?.exec(text)?.[1] ?? "";
  const named = frames.findIndex(({ name, library }) =>
    !NAMELESS.test(name) && !C_LIBRARY.test(library ?? "") && !ABORT.test(name)
  );
  const stripped = frames.slice(0, named < 0 ? undefined : named)
    .filter(({ name, library = "" }) => NAMELESS.test(name) && !C_LIBRARY.test(library));
  const lines = [
    `the debugger found ${faultOf(text, tool, signal)}`,
    // The place within a page is the same wherever the program is loaded.
    ...stripped.map(({ address, library = program }) =>
      `  at offset_${address.slice(-3)} [${library}]`
    ),
    ...frames.filter(({ name }) => !NAMELESS.test(name) && !ABORT.test(name))
      .map(({ name, library = "", place = library }) => `  in ${name} [${place}]`),
  ];
  const output = (text: string) => ({ bytes: new TextEncoder().encode(text), truncated: false });
  return {
    ...run,
    outcome: { kind: "signal", signal },
    stdout: output(""),
    stderr: output(`${lines.join("\n")}\n`),
  };
}

function faultOf(text: string, { fault, stackPointer }: Debugger, signal: string): string {
  if (signal !== "SIGSEGV" && signal !== "SIGBUS") return `a ${signal}`;
  const [address, top] = [fault, stackPointer].map((regex) => Number(regex.exec(text)?.[1]));
  if (address < NEAR) return "a null pointer";
  return Math.abs(address - top) < NEAR ? "a stack overflow" : "a bad address";
}
