import { encode } from "../../../source/utf8.ts";
import { realPathOf } from "../../../workspace/looking.ts";
import { BIND } from "./mounts.ts";
import type { Script, Variable } from "./script.ts";
import { OPEN } from "./system_calls.ts";

/** Services that any program may call, and that are never told of its files. */
const OF_SYSTEM =
  /\/(?:nscd|sss|systemd|udev|dbus|at-spi|avahi|cups|pulse|pipewire|gnupg|keyring|samba)\b|\.X11-unix|\.ICE-unix|wayland|agent|\/(?:bus|log)$/;

/** The Unix sockets that were open when the run began. */
export interface Sockets {
  readonly ofSystem: readonly string[];
  /** Such as a compile server's or Docker's. */
  readonly ofServers: readonly string[];
}

export function surveyMachine(): { mountPoints: string[]; disks: string[]; sockets: Sockets } {
  // Deno keeps /proc from a program that lacks any of its permissions.
  const args = ["/proc/self/mountinfo", "/proc/net/unix", "/proc/partitions"];
  const text = new TextDecoder().decode(new Deno.Command("/bin/cat", { args }).outputSync().stdout);
  const found = (pattern: RegExp) => [...new Set(Array.from(text.matchAll(pattern), (m) => m[1]))];
  const unescaped = (path: string) =>
    path.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(parseInt(octal, 8)));
  const sockets = found(/^[0-9a-f]+:(?: +\w+){6} (\/.*)$/gm).map(realPathOf);
  return {
    mountPoints: found(/^\d+ \d+ \d+:\d+ \S+ (\S+)/gm).map(unescaped),
    disks: found(/^(?: +\d+){3} (\S+)$/gm).map((name) => `/dev/${name}`),
    sockets: {
      ofSystem: sockets.filter((path) => OF_SYSTEM.test(path)),
      ofServers: sockets.filter((path) => !OF_SYSTEM.test(path)),
    },
  };
}

/**
 * Mounts a socket of our own over each server's. It hangs up on every caller, and writes `note` to
 * `log`. The current folder must be writable.
 */
export function standInForServers(
  script: Script,
  servers: readonly string[],
  log: Variable,
  note: string,
): void {
  const [unix, stream, name] = [1, 1, "stand-in"];
  const address = Uint8Array.of(unix, 0, ...encode(name));
  const socket = script.call("socket", [unix, stream | OPEN.closeOnExec]);
  script.call("bind", [socket, script.data(address), address.length]);
  script.call("listen", [socket, 64]);
  for (const path of servers) script.attempt("mount", [name, path, 0, BIND]);
  script.fork(0, () => {
    const again = script.place();
    const caller = script.call("accept4", [socket]);
    script.call("write", [log, note, note.length]);
    script.call("close", [caller]);
    script.jump(again);
  });
}
