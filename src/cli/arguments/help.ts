import { type Option, OPTION_GROUPS, OPTIONS, SUBCOMMANDS } from "./options.ts";

const INTRODUCTION = `mbr shrinks files while a command keeps failing on them in the same way.

Examples:
  mbr bug.c -- gcc -O2 -c bug.c              a tool's crash or error
  mbr . -- pytest                            a bug of your own, with its cause
  mbr . --standalone -- ninja -C build       one file from a failing build
  mbr triage crashes -- ./fuzzer {}          a fuzzer's folder, bug by bug
  mbr big.json --expect 0 -- ./test.sh       with an interestingness script
  mbr resume mbr-out                         continue after Ctrl-C

Usage:
  mbr [options] PATH... -- COMMAND [ARG...]

The command runs without a shell, in a fresh copy of the PATHs. Your files stay
as they are: the result goes to mbr-out/reduced/.
`;

/** The closing lines tell of these at once. */
const OF_ONE_STREAM = /^std(?:out|err)-/;

const CLOSING = `An option marked * may be repeated. For one stream, write --stdout-contains,
--stderr-not-contains, --stderr-regex and so on.

Exit codes: 0 completed, 1 a fault of mbr, 2 bad usage, 3 the original does not
fail as asked, 4 budget used up, 5 cannot run or write, 6 the result did not
confirm, 128+n stopped by signal n.
`;

export function helpText(subcommand: string): string {
  const { operands, help, options } = SUBCOMMANDS[subcommand];
  if (options) {
    const own = OPTIONS.filter(({ name }) => options.includes(name) || name === "help");
    return `Usage: mbr ${subcommand} ${operands}\n  ${help}\n\n${section("Options", own)}`;
  }
  const commands = Object.entries(SUBCOMMANDS).map(([name, { operands, help, options }]) =>
    row(`${name} ${options ? operands.replace("[flags] ", "") : "..."}`, help)
  );
  return [
    INTRODUCTION,
    `Commands:\n${commands.join("")}`,
    ...Object.entries(OPTION_GROUPS).map(([title, group]) => section(title, group)),
    CLOSING,
  ].join("\n");
}

function section(title: string, options: readonly Option[]): string {
  const rows = options.filter(({ name }) => !OF_ONE_STREAM.test(name)).map((
    { name, short, value, repeatable, help },
  ) =>
    row(
      `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}${repeatable ? "*" : ""}`,
      help,
    )
  );
  return `${title}:\n${rows.join("")}`;
}

function row(term: string, help: string): string {
  return `  ${term.padEnd(26)} ${help}\n`;
}
