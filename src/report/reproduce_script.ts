import type { Reproduction } from "./run_summary.ts";
import { shellCommand, shellQuote } from "../model/shell.ts";

/** `reproduce.sh`. It exits as the command does. `up` leads from its folder to that of the result. */
export function renderReproduceScript(reproduction: Reproduction, up = ""): string {
  const { command, env = {}, stdin, differsFrom, privateFolder } = reproduction;
  const { spliced = {}, ownPath } = reproduction;
  const seen = ownPath ? shellQuote(ownPath.top) : '"$scratch/copy/work"';
  const inCopy = (word: string) =>
    Object.hasOwn(spliced, word)
      ? spliced[word].map((piece) => piece && shellQuote(piece)).join(seen)
      : shellQuote(word);
  const line = ([program, ...args]: readonly string[]) =>
    [shellCommand([program]), ...args.map(inCopy)].join(" ");
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  // `env` sets names that a shell cannot, but takes a program with `=` in its name for one more.
  const prefix = settings.length
    ? `env -- ${settings.map(inCopy).join(" ")} sh -c 'exec "$@"' sh `
    : "";
  const input = stdin === undefined ? "/dev/null" : shellQuote(stdin);
  const comparison = differsFrom
    ? `run ${line(differsFrom)}
echo "--- exit $?; the command under test follows" >&2
`
    : "";
  const overlay = privateFolder
    ? `  # Installed and ignored files are no part of the result. Without them, install your own.
  [ ! -d "$here/${privateFolder}" ] || cp -pR "$here/${privateFolder}/." . || exit 125
`
    : "";
  const placed = ownPath ? atOwnPath(ownPath) : "";
  return `#!/bin/sh
# Runs the command on a fresh copy of reduced/, and exits as the command does.
here=$(CDPATH='' cd -P -- "$(dirname -- "$0")${up && `/${up}`}" && pwd) || exit 125
scratch=$(mktemp -d) && scratch=$(CDPATH='' cd -P -- "$scratch" && pwd) || exit 125
trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

run() (
  copy=$scratch/copy
  [ ! -d "$copy" ] || mv "$copy" "$scratch/used"
  mkdir "$copy" "$copy/tmp" &&
    cp -pR "$here/reduced" "$copy/work" && cd "$copy/work" || exit 125
${overlay}${placed}  export PWD TMPDIR="$copy/tmp"
  exec ${prefix}"$@" <${input}
)

${comparison}run ${line(command)}
`;
}

/** Lines that make the command see the copy at the project's own path, as the tests did. */
function atOwnPath({ top, configured }: NonNullable<Reproduction["ownPath"]>): string {
  const folders = configured.map(shellQuote).map((place) =>
    `  mkdir -p ./${place} && cp -pR ${shellQuote(top)}/${place}/. ./${place} || exit 125
  find ./${place} -type f \\( -name '*.o' -o -name '*.a' -o -name '*.so' \\) -exec rm {} +
`
  );
  return `  # The failure shows only at the project's own path. Your files there are hidden, not changed.
  ls -d ${shellQuote(top)} >/dev/null || exit 125
${folders.join("")}  set -- unshare -rm sh -c 'mount --bind . "$0" && cd "$0" && exec "$@"' ${
    shellQuote(top)
  } "$@"
`;
}

/** A `reproduce.sh` that only starts the one at this path below its own folder. */
export function renderForwarder(path: string): string {
  return `#!/bin/sh
# The command or its variables hold a secret, so the script itself is where only you can read it.
exec sh "$(dirname -- "$0")/${path}"
`;
}
