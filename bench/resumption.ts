import { join } from "@std/path";
import type { ReductionEvent } from "../src/model/event.ts";
import { readJsonLines } from "./results.ts";
import { MBR, supervise } from "./supervise.ts";

const CAP_SECONDS = 20;
/** How long the run goes on after its first candidate, so that the signal finds it at work. */
const WORK_SECONDS = 2;

export interface Resumption {
  /** From the start of `mbr resume` to the verdict on its first candidate; null if none came. */
  readonly resumeSeconds: number | null;
  /** From a signal to the end of the process. */
  readonly signalSeconds: number;
}

const eventsPath = (work: string) => join(work, "mbr-out/events.ndjson");

export function eventsIn(work: string): ReductionEvent[] {
  return readJsonLines(eventsPath(work));
}

/** Resumes the stopped run in `work`, and stops it again with a signal. */
export async function resumeAndStop(
  work: string,
  env: Record<string, string>,
): Promise<Resumption> {
  const events = Deno.openSync(eventsPath(work));
  events.seekSync(0, Deno.SeekMode.End);
  const buffer = new Uint8Array(2 ** 16);
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  let news = "";
  let resumeSeconds: number | null = null;
  const stopWhen = () => {
    if (resumeSeconds !== null) return elapsed() > resumeSeconds + WORK_SECONDS;
    news += new TextDecoder().decode(buffer.subarray(0, events.readSync(buffer) ?? 0));
    if (news.includes('"type":"tested"')) resumeSeconds = Number(elapsed().toFixed(2));
    return false;
  };
  const argv = [...MBR, "resume", "mbr-out", "-q"];
  const { seconds } = await supervise(argv, work, { cap: CAP_SECONDS, env, stopWhen })
    .finally(() => events.close());
  return { resumeSeconds, signalSeconds: Number((elapsed() - seconds).toFixed(2)) };
}
