// Deno cannot open a file whose name is not UTF-8, and older versions do not even list it. So a
// shell does both.
import { basename, dirname } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { Refusal } from "../../model/refusal.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { isUtf8 } from "../../source/utf8.ts";
import { LIMITS } from "../../workspace/listing/manifest.ts";

const LIST = 'LC_ALL=C; for name in *[!\\ -~]*; do [ -f "$name" ] && printf "%s\\0" "$name"; done';
/** The dot keeps a newline at the end of the name. */
const READ = 'name=$(printf "./$1.") && exec head -c "$2" "${name%.}"';

/** The files of a folder that have such a name, spelled for `printf`: `caf\351`. */
export function rawNamesIn(folder: string): string[] {
  if (Deno.build.os === "windows" || !isGranted({ name: "run", command: "sh" })) return [];
  return toByteString(shell(folder, LIST).stdout).split("\0")
    .filter((name) => !isUtf8(fromByteString(name)))
    .map((name) =>
      name.replace(
        /[^ -~]|[%\\]/g,
        (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
      )
    );
}

export function readByRawName(path: string): Uint8Array {
  const most = LIMITS.fileBytes;
  const { success, stdout } = shell(dirname(path), READ, basename(path), `${most + 1}`);
  if (success && stdout.length <= most) return stdout;
  throw new Refusal(`${path} is no readable file of at most 256 MiB`);
}

function shell(cwd: string, script: string, ...args: string[]): Deno.CommandOutput {
  return new Deno.Command("sh", { args: ["-c", script, "sh", ...args], cwd }).outputSync();
}
