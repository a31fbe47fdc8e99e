import type { Observation, Outcome } from "../model/observation.ts";
import { Refusal } from "../model/refusal.ts";
import { NOTHING } from "../source/edit.ts";
import { isMissingPermission, systemReason } from "../workspace/file_errors.ts";
import { Capture } from "./capture.ts";
import { within } from "./deadline.ts";
import type { MemoryAllowance } from "./memory_watch.ts";
import type { ProcessTree, Supervisor } from "./supervisor.ts";

/** How long pipes may stay open after a command's end, before and after a sweep for their holder. */
const DRAIN_MILLISECONDS = [10, 200];
/** A process stuck in the kernel, or run as another user, outlives a kill. We do not wait for it. */
const DEATH_MILLISECONDS = 5000;
/**
 * A signal meant for mbr can also hit a test: Ctrl-C before it has left our group, or a service
 * manager that stops every process. Such a death is no verdict, so we wait to hear of it ourselves.
 */
const SHARED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const SHARED_SIGNAL_MILLISECONDS = 100;
const SILENCE = { bytes: NOTHING, truncated: false };

export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly leadsSession?: boolean;
  readonly stdin: readonly Uint8Array[] | undefined;
  readonly outputLimit: number;
  readonly timeoutMilliseconds: number;
  readonly memory: MemoryAllowance | undefined;
  /** Settles when the run is no longer wanted. */
  readonly cancelled: Promise<unknown>;
}

type LaunchResult = Omit<Observation, "folders">;

/** Starts a command at once, and settles when its whole tree has ended. */
export async function launch(supervisor: Supervisor, request: Launch): Promise<LaunchResult> {
  const { argv, cwd, env, leadsSession, stdin, outputLimit } = request;
  const started = performance.now();
  let tree: ProcessTree;
  try {
    const streams = { stdin: stdin ? "piped" : "null", stdout: "piped", stderr: "piped" } as const;
    tree = supervisor.spawn(argv, { cwd, env, leadsSession, ...streams }, request.memory);
  } catch (error) {
    if (!isMissingPermission(error)) return failedLaunch(systemReason(error));
    throw new Refusal(error.message, { hint: "`mbr permissions` prints the flags for a run" });
  }
  const { child } = tree;
  const captures = [child.stdout, child.stderr].map((stream) => new Capture(stream, outputLimit));
  if (stdin) feed(child.stdin, stdin);

  const ended = child.status.then(outcomeOf, unnamedSignal);
  const cancelled = request.cancelled.then(() => undefined);
  const swollen = tree.memory?.exceeded.then((limit): Outcome => ({
    kind: "out-of-memory",
    limit,
  }));
  const first = Promise.race([ended, cancelled, swollen ?? ended]);
  let outcome = await within(request.timeoutMilliseconds, first);
  const milliseconds = performance.now() - started;
  const endedByItself = outcome && outcome.kind !== "out-of-memory";
  const processorMilliseconds = endedByItself ? await tree.processorMilliseconds : undefined;
  if (outcome?.kind === "out-of-memory") await cutShort(tree, ended);
  outcome ??= await cutShort(tree, ended);
  await tree.reap();
  await drain(captures, supervisor);
  if (outcome.kind === "signal" && SHARED_SIGNALS.includes(outcome.signal)) {
    await within(SHARED_SIGNAL_MILLISECONDS, cancelled);
  }

  const [stdout, stderr] = captures.map((capture) => capture.output);
  const reason = supervisor.host.setsid && setsidFailure(argv[0], outcome, stderr.bytes);
  if (reason) return failedLaunch(reason);
  const peakBytes = tree.memory?.peak;
  return { outcome, stdout, stderr, milliseconds, processorMilliseconds, peakBytes };
}

async function cutShort(tree: ProcessTree, ended: Promise<Outcome>): Promise<Outcome> {
  await tree.kill();
  const last = await within(DEATH_MILLISECONDS, ended);
  if (!last) tree.child.unref();
  // A command that ended by itself while we were busy did not time out. Windows cannot tell.
  const killed = !last || Deno.build.os === "windows" ||
    last.kind === "signal" && last.signal === "SIGKILL";
  return killed ? { kind: "timeout" } : last;
}

export function failedLaunch(reason: string): LaunchResult {
  const outcome = { kind: "launch-failed", reason } as const;
  return { outcome, stdout: SILENCE, stderr: SILENCE, milliseconds: 0 };
}

function outcomeOf({ code, signal }: Deno.CommandStatus): Outcome {
  return signal ? { kind: "signal", signal } : { kind: "exit", code };
}

/** Deno rejects the status of a process that a real-time signal ended. */
function unnamedSignal(): Outcome {
  return { kind: "signal", signal: "SIGRT" };
}

/** `setsid` exits 126 or 127 as a command may, but also prints one line that names the program. */
function setsidFailure(program: string, outcome: Outcome, stderr: Uint8Array): string | undefined {
  if (outcome.kind !== "exit" || outcome.code !== 126 && outcome.code !== 127) return undefined;
  const line = /^setsid: (.*): (.*)\n$/.exec(new TextDecoder().decode(stderr));
  // The words around the name depend on the locale.
  const words = (text: string) => ` ${text.replaceAll("'", " ")} `;
  return line && words(line[1]).includes(words(program)) ? line[2] : undefined;
}

async function feed(stdin: WritableStream<Uint8Array>, chunks: readonly Uint8Array[]) {
  const writer = stdin.getWriter();
  try {
    for (const chunk of chunks) await writer.write(chunk);
    await writer.close();
  } catch {
    // A command need not read its input.
  }
}

async function drain(captures: readonly Capture[], supervisor: Supervisor): Promise<void> {
  const closed = Promise.all(captures.map((capture) => capture.ended));
  for (const milliseconds of DRAIN_MILLISECONDS) {
    if (await within(milliseconds, closed)) return;
    supervisor.sweep();
  }
  await Promise.all(captures.map((capture) => capture.cancel()));
}
