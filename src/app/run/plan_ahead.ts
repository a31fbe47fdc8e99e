import type { Session, TestRequest } from "../../search/session.ts";
import type { CheckpointPace } from "./checkpoint_pace.ts";
import { after } from "./waiting.ts";

/** Less is planned too quickly to matter, and more takes too much memory to plan for twice. */
const BYTES = { least: 2 * 1024, most: 4 * 2 ** 20 };
/**
 * Planning for a wrong guess can hold up the real answer. So it waits until the test has taken this
 * long, divided by the guess's chance: 10 ms for even odds, and 250 ms for one in fifty.
 */
const PATIENCE_MILLISECONDS = 5;

/** Waits for `woken`, and meanwhile plans on a spare core for the answers that `next` may get. */
export async function planAhead(
  session: Session,
  next: TestRequest,
  woken: Promise<void>,
  pace: CheckpointPace,
): Promise<void> {
  if (next.bytes < BYTES.least || next.bytes > BYTES.most || navigator.hardwareConcurrency < 2) {
    return woken;
  }
  const began = performance.now();
  for (const { chance, work } of session.prospects()) {
    let pause = began + PATIENCE_MILLISECONDS / chance - performance.now();
    do {
      if (await endsWithin(woken, pause)) return;
      pause = 0;
    } while (pace.timing(work));
  }
  return woken;
}

function endsWithin(wait: Promise<void>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = after(Math.max(0, milliseconds), () => resolve(false));
    wait.then(() => {
      cancel();
      resolve(true);
    });
  });
}
