import { dirname } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { escapeRegex } from "../../predicate/masking/mask.ts";
import { toByteString } from "../../source/byte_string.ts";
import { encode } from "../../source/utf8.ts";
import { ANY_HOME } from "../secrets/home_folder.ts";

export const IDENTITY_VARIABLES = ["HOME", "USERPROFILE", "USER", "USERNAME", "LOGNAME"];

/** Names that many machines have, and that programs use as words. */
const NOBODY =
  /^(?:.{0,2}|root|user|admin|test|build|node|deno|dev|app|runner|ubuntu|debian|linux|localhost)$/i;

export function knowsIdentity(): boolean {
  return isGranted({ name: "sys", kind: "hostname" }) &&
    IDENTITY_VARIABLES.every((variable) => isGranted({ name: "env", variable }));
}

/**
 * Takes the user and their machine out of a byte string. `top` is the project's real folder, and
 * `programs` are the real paths of those that stand outside the copy.
 */
export function identityRemover(
  top: string,
  programs: readonly string[],
): (text: string) => string {
  const [home, profile, ...users] = IDENTITY_VARIABLES.map((name) => Deno.env.get(name));
  const host = Deno.hostname();
  const exactly = (text: string, edge: string) =>
    new RegExp(`(?<!${edge})${escapeRegex(toByteString(encode(text)))}(?!${edge})`, "gi");
  const folders = (mask: string, path: string) =>
    (/[\\/]./.test(path) ? [path, path.replaceAll("\\", "/")] : [])
      .map((path) => [exactly(path, "[\\w-]"), mask] as const);
  const names = (mask: string, ...words: (string | undefined)[]) =>
    words.flatMap((word) =>
      word && !NOBODY.test(word) ? [[exactly(word, "[a-z]"), mask] as const] : []
    );
  const places = new Map([
    ...programs.flatMap(installFolder).map((path) => [path, "/path/to/tool"] as const),
    [top, "/path/to/project"],
    [home ?? "", "~"],
    [profile ?? "", "~"],
  ]);
  const innermostFirst = [...places].sort(([a], [b]) => b.length - a.length);
  const masks = [
    ...innermostFirst.flatMap(([path, mask]) => folders(mask, path)),
    [ANY_HOME, "~"] as const,
    ...names("host", host, host.split(".")[0]),
    ...names("user", ...users),
  ];
  return (text) => masks.reduce((left, [pattern, mask]) => left.replace(pattern, mask), text);
}

/** A crashing compiler prints its own path, and those of the libraries beside its `bin`. */
function installFolder(program: string): string[] {
  const folder = dirname(program).replace(/[\\/]\.?s?bin$/, "");
  return /^\/usr\/|^\/?[^\\/]*$/.test(folder) ? [] : [folder];
}
