import type { ReductionEvent } from "../../model/event.ts";
import type { FileSet } from "../../source/file_set.ts";
import { liveDisplay } from "./live.ts";
import { plainDisplay } from "./plain.ts";
import { noticeText, writeStderr } from "./stream.ts";

/** Shows a run on stderr. Nothing else may write to the terminal until it is closed. */
export interface Display {
  show(event: ReductionEvent, best: FileSet): void;
  /** Takes the live view off the screen. Calling it again does nothing. */
  close(): void;
}

/** A live view on a terminal, an occasional line elsewhere, and only notices when quiet. */
export function createDisplay({ quiet = false }: { quiet?: boolean } = {}): Display {
  if (quiet) return quietDisplay(writeStderr);
  const watched = Deno.stderr.isTerminal() && variable("TERM") !== "dumb" && !inCi();
  return watched ? liveDisplay() : plainDisplay();
}

export function quietDisplay(write: (text: string) => void): Display {
  return {
    show(event) {
      if (event.type === "notice") write(noticeText(event.message));
    },
    close() {},
  };
}

function inCi(): boolean {
  return !["", "0", "false"].includes(variable("CI") ?? "");
}

/** The look of the display is not worth a permission, so a hidden variable counts as unset. */
function variable(name: string): string | undefined {
  const { state } = Deno.permissions.querySync({ name: "env", variable: name });
  return state === "granted" ? Deno.env.get(name) : undefined;
}
