import { renderProgressLine } from "../../report/progress_line.ts";
import type { Display } from "./display.ts";
import { every, noticeText, writeStderr } from "./stream.ts";
import { Tally } from "./tally.ts";

const SHORTEST_SILENCE_SECONDS = 5;
const LONGEST_SILENCE_SECONDS = 60;

/** For logs: news comes ever less often as the run ages, with or without a gain, but each minute. */
export function plainDisplay(
  write: (text: string) => void = writeStderr,
  now: () => number = () => performance.now(),
): Display {
  const tally = new Tally();
  let printed = { seconds: 0, bytes: 0 };
  let stopTimer: (() => void) | undefined;

  function print(): void {
    const standing = tally.standing(now());
    printed = standing;
    write(`${renderProgressLine(standing)}\n`);
  }

  function printIfDue({ seconds, bytes }: { seconds: number; bytes: number }): void {
    const pause = bytes === printed.bytes
      ? Math.max(SHORTEST_SILENCE_SECONDS, printed.seconds / 2)
      : Math.max(1, printed.seconds / 4);
    if (seconds - printed.seconds >= Math.min(pause, LONGEST_SILENCE_SECONDS)) print();
  }

  return {
    show(event) {
      tally.add(event, now());
      if (event.type === "notice") write(noticeText(event.message));
      else if (event.type === "started") {
        print();
        stopTimer ??= every(1000, () => printIfDue(tally.standing(now())));
      } else if (event.type === "tested") printIfDue(event);
    },
    close: () => stopTimer?.(),
  };
}
