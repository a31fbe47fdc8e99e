import { isGranted } from "../../evaluator/host.ts";
import { escapeRegex } from "../../predicate/masking/mask.ts";
import { toByteString } from "../../source/byte_string.ts";
import { encode } from "../../source/utf8.ts";

export const IDENTITY_VARIABLES = ["HOME", "USERPROFILE", "USER", "USERNAME", "LOGNAME"];

/** Names that many machines have, and that programs use as words. */
const NOBODY =
  /^(?:.{0,2}|root|user|admin|test|build|node|deno|dev|app|runner|ubuntu|debian|linux|localhost)$/i;
const ANY_HOME = /(?<![\w.])(?:\/home|\/Users|[A-Z]:[\\/]+Users)[\\/]+[^\s\\/"'`:]+/gi;

export function knowsIdentity(): boolean {
  return isGranted({ name: "sys", kind: "hostname" }) &&
    IDENTITY_VARIABLES.every((variable) => isGranted({ name: "env", variable }));
}

/** Takes the user and their machine out of a byte string. `top` is the project's real folder. */
export function identityRemover(top: string): (text: string) => string {
  const [home, profile, ...users] = IDENTITY_VARIABLES.map((name) => Deno.env.get(name));
  const host = Deno.hostname();
  const exactly = (text: string, edge: string) =>
    new RegExp(`(?<!${edge})${escapeRegex(toByteString(encode(text)))}(?!${edge})`, "gi");
  const folders = (mask: string, ...paths: (string | undefined)[]) =>
    paths.flatMap((path) => path && /[\\/]./.test(path) ? [path, path.replaceAll("\\", "/")] : [])
      .map((path) => [exactly(path, "[\\w-]"), mask] as const);
  const names = (mask: string, ...words: (string | undefined)[]) =>
    words.flatMap((word) =>
      word && !NOBODY.test(word) ? [[exactly(word, "[a-z]"), mask] as const] : []
    );
  const masks = [
    ...folders("/path/to/project", top === home ? undefined : top),
    ...folders("~", home, profile),
    [ANY_HOME, "~"] as const,
    ...names("host", host, host.split(".")[0]),
    ...names("user", ...users),
  ];
  return (text) => masks.reduce((left, [pattern, mask]) => left.replace(pattern, mask), text);
}
