import { liveDisplay } from "./live.ts";
import { plainDisplay } from "./plain.ts";
import { noticeText, writeStderr } from "./stream.ts";
import type { Display } from "./display.ts";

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
