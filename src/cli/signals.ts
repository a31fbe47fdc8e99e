import { onStopSignal } from "../app/api/stop_signals.ts";

/** A terminal and a wrapper such as npx may each send the one Ctrl-C. */
const ECHO_MILLISECONDS = 1000;

export interface Interruption {
  readonly signal: AbortSignal;
  /** 128 + n after signal n. */
  readonly exitCode: number | undefined;
}

/** From now on a signal asks the run to stop and save. A later one ends the process at once. */
export function listenForSignals(): Interruption {
  const controller = new AbortController();
  const interruption = { signal: controller.signal, exitCode: undefined as number | undefined };
  let first: number | undefined;
  onStopSignal((exitCode) => {
    first ??= performance.now();
    interruption.exitCode ??= exitCode;
    if (performance.now() - first > ECHO_MILLISECONDS) Deno.exit(interruption.exitCode);
    controller.abort();
  });
  return interruption;
}
