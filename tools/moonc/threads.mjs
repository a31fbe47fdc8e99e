// Runs command lines on warm compiler threads, which can be ended when the compiler hangs.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { EXIT, failedReply, Failure } from "./settings.mjs";

const USAGE = `usage: moonc check|build|run [--no-warn] FILE.mbt... | MODULE_FOLDER
       moonc install|start|stop`;
const DEFAULT_TIMEOUT_SECONDS = 30;

/** The compiler allocates heavily, and its functions are too large to repay optimising. */
export function tuneEngine() {
  setFlagsFromString("--min-semi-space-size=64 --max-semi-space-size=64");
  setFlagsFromString("--sparkplug --no-turbo-inlining --max-optimized-bytecode-size=400");
}

function startThread() {
  const resourceLimits = { stackSizeMb: 16, maxOldGenerationSizeMb: 2048 };
  return new Worker(new URL("thread.mjs", import.meta.url), { resourceLimits });
}

/** A slot holds a thread once it has been used. The last one freed, the warmest, is taken first. */
const freeSlots = Array.from({ length: Math.max(2, availableParallelism()) }, () => ({}));
const queue = [];

async function withSlot(work) {
  const slot = freeSlots.pop() ?? await new Promise((resolve) => queue.push(resolve));
  try {
    return await work(slot);
  } finally {
    if (queue.length) queue.shift()(slot);
    else freeSlots.push(slot);
  }
}

function parseRequest(cwd, args) {
  const options = { "no-warn": { type: "boolean" } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [command, ...paths] = positionals;
  if (!["check", "build", "run"].includes(command) || !paths.length) {
    throw new Failure(EXIT.usage, USAGE);
  }
  return { command, cwd, paths, showWarnings: !values["no-warn"] };
}

async function compileOn(slot, request, seconds) {
  slot.thread ??= startThread();
  slot.thread.postMessage(request);
  try {
    return (await once(slot.thread, "message", { signal: AbortSignal.timeout(seconds * 1000) }))[0];
  } catch (error) {
    slot.thread.terminate();
    slot.thread = undefined;
    if (error.name === "AbortError") {
      throw new Failure(EXIT.timeout, `moonc: the compiler ran past ${seconds} s`);
    }
    if (error.code === "ERR_WORKER_OUT_OF_MEMORY") {
      throw new Failure(EXIT.crash, "Error: Out of memory");
    }
    throw error;
  }
}

/** The reply to a command line. One whose caller has gone before its turn is not compiled. */
export async function execute([cwd, timeout, ...args], callerHasGone = () => false) {
  try {
    const request = parseRequest(cwd, args);
    return await withSlot((slot) => {
      if (callerHasGone()) throw new Error("cancelled");
      return compileOn(slot, request, Number(timeout) || DEFAULT_TIMEOUT_SECONDS);
    });
  } catch (error) {
    return failedReply(error);
  }
}
