import { isGranted } from "./host.ts";

const NUMBERS: Partial<Record<Deno.Signal, number>> = Deno.build.os === "windows"
  ? { SIGINT: 2, SIGBREAK: 21 }
  : { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 };
const SILENT = { stdin: "null", stdout: "null", stderr: "null" } as const;

/**
 * Calls `stop` with 128 + n for each signal n that asks us to end. A hang-up does not ask that if
 * we were started deaf to it, as by `nohup`.
 */
export function onStopSignal(stop: (exitCode: number) => void): void {
  const deaf = NUMBERS.SIGHUP !== undefined && isDeafToHangUps();
  for (const [name, number] of Object.entries(NUMBERS)) {
    Deno.addSignalListener(name as Deno.Signal, async () => {
      if (name !== "SIGHUP" || !await deaf) stop(128 + number);
    });
  }
}

/**
 * Deno does not tell, and its first listener for any signal undoes the deafness. Until then a child
 * inherits it, so one is made to hang up on itself.
 */
function isDeafToHangUps(): boolean | Promise<boolean> {
  try {
    if (isGranted({ name: "run" })) {
      return new Deno.Command("/bin/sh", { args: ["-c", "kill -HUP $$"], ...SILENT })
        .outputSync().success;
    }
    if (!isGranted({ name: "run", command: "kill" }) || !canDetach()) return false;
    // `kill` can name itself only as its group, which `detached` gives it alone.
    return new Deno.Command("kill", { args: ["-s", "HUP", "0"], detached: true, ...SILENT })
      .spawn().status.then(({ success }) => success);
  } catch {
    return false;
  }
}

/** Deno before 2.4 ignores `detached` in silence. */
function canDetach(): boolean {
  return Deno.version.deno.localeCompare("2.4", "en", { numeric: true }) >= 0;
}
