import type { FileSet } from "../../source/file_set.ts";
import type { Display } from "./display.ts";
import { renderFrame, renderWaitingFrame, type Screen } from "./frame.ts";
import { every, noticeText, writeStderr } from "./stream.ts";
import { Tally } from "./tally.ts";

const REDRAW_MILLISECONDS = 150;
const ERASE_BELOW = "\r\x1b[J";

/**
 * Draws below the cursor and always puts the cursor back, on a blank line above the view. A resize
 * may rewrap the view, but it can still be erased from there, and neither an echoed `^C` nor a
 * SIGKILL leaves the terminal in a strange mode.
 */
export function liveDisplay(): Display {
  const tally = new Tally();
  const openedAt = performance.now();
  let best: FileSet | undefined;
  let drawn = "";
  let open = true;

  function draw(): void {
    const now = performance.now();
    const lines = best
      ? renderFrame(tally.standing(now), best, screen())
      : renderWaitingFrame((now - openedAt) / 1000, screen());
    const body = lines.map((line) => `\n\x1b[2K${line}\r`).join("");
    // Wrapping is off meanwhile, in case the terminal draws a character wider than we count it.
    const frame = `\x1b[?7l\r\x1b[2K${body}\n\x1b[J\x1b[${lines.length + 1}A\x1b[?7h`;
    if (frame !== drawn) writeStderr(frame);
    drawn = frame;
  }

  function erase(): void {
    if (drawn) writeStderr(ERASE_BELOW);
    drawn = "";
  }

  const stopTimer = every(REDRAW_MILLISECONDS, draw);

  function close(): void {
    open = false;
    stopTimer();
    erase();
  }

  return {
    show(event, files) {
      tally.add(event, performance.now());
      if (best || event.type === "started") best = files;
      if (event.type === "finished") close();
      if (event.type !== "notice") return;
      erase();
      writeStderr(noticeText(event.message));
      if (open && best) draw();
    },
    close,
  };
}

function screen(): Screen {
  const colour = !Deno.noColor;
  try {
    const { columns, rows } = Deno.consoleSize();
    // A pseudo-terminal that nobody has sized says 0.
    return { columns: columns || 80, rows: rows || 24, colour };
  } catch {
    return { columns: 80, rows: 24, colour }; // The terminal has hung up.
  }
}
