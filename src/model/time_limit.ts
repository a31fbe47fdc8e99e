import { Script } from "node:vm";

// Only a script can be given a time limit, and a script sees only globals.
const SLOT = "mbr.limitedWork";
const globals = globalThis as Record<symbol, unknown>;
let callSlot: Script | undefined;

/** Runs work that nothing else could stop, such as a regex. Gives nothing if it does not finish. */
export function withinSeconds<T>(seconds: number, work: () => T): { result: T } | undefined {
  callSlot ??= new Script(`globalThis[Symbol.for("${SLOT}")]()`);
  globals[Symbol.for(SLOT)] = work;
  try {
    return { result: callSlot.runInThisContext({ timeout: seconds * 1000 }) };
  } catch {
    return undefined;
  } finally {
    delete globals[Symbol.for(SLOT)];
  }
}
