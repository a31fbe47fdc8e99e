import { SYSTEM } from "../model/system.ts";
import { cmdJoin } from "./cmd.ts";
import { shellCommand, shellJoin } from "../model/shell.ts";

/** Words as one line for this system's shell: `cmd` on Windows, and a POSIX one elsewhere. */
export function pasteable(words: readonly string[]): string {
  return SYSTEM === "windows" ? cmdJoin(words) : shellJoin(words);
}

/** The same for words of which the first is a program. */
export function pasteableCommand([program, ...rest]: readonly string[]): string {
  return SYSTEM === "windows"
    ? cmdJoin([program.replaceAll("/", "\\"), ...rest])
    : shellCommand([program, ...rest]);
}
