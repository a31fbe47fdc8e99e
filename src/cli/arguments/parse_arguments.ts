import { Refusal } from "../../model/refusal.ts";
import { nearest } from "../../model/did_you_mean.ts";
import { setOption } from "./option_values.ts";
import { type Arguments, keyOf, type Option, OPTIONS, SUBCOMMANDS } from "./options.ts";

export interface CommandLine {
  readonly subcommand: string;
  /** Only what was given. The operands are in `paths`, and what follows `--` in `command`. */
  readonly given: Arguments;
}

// `parseArgs` of the standard library cannot serve: it takes the value in `--contains -Wall` for
// more flags, and `--no-new-errors` for a negation.
export function parseArguments(args: readonly string[]): CommandLine {
  const rest = [...args];
  const subcommand = Object.hasOwn(SUBCOMMANDS, rest[0]) ? rest.shift()! : "reduce";
  const given: Record<string, unknown> = {};
  const paths: string[] = [];
  for (let word; (word = rest.shift()) !== undefined;) {
    if (word === "--") {
      if (rest.length) given.command = rest.splice(0);
    } else if (!/^-./s.test(word)) paths.push(word);
    else {
      const [, flag, attached] = /^(--[^=]*|-.)(.+)?$/s.exec(word)!;
      const option = findOption(flag, word, subcommand, args.includes("--"));
      if (option.value) {
        const text = attached?.replace(/^=/, "") ?? (rest[0] === "--" ? undefined : rest.shift());
        if (text === undefined) {
          throw new Refusal(`${flag} needs a value`, { hint: `write ${flag} ${option.value}` });
        }
        setOption(given, option, text, flag);
      } else {
        if (attached?.startsWith("=")) throw new Refusal(`${flag} takes no value`);
        if (attached) rest.unshift(`-${attached}`);
        given[keyOf(option)] = true;
      }
    }
  }
  if (paths.length) given.paths = paths;
  return { subcommand, given };
}

function findOption(flag: string, word: string, subcommand: string, hasCommand: boolean): Option {
  const option = OPTIONS.find(({ name, alias = name, short }) =>
    flag === `--${name}` || flag === `--${alias}` || short && flag === `-${short}`
  );
  const allowed = SUBCOMMANDS[subcommand].options;
  if (!option) {
    const typed = word.split("=")[0];
    const near = nearest(typed, OPTIONS.map(({ name }) => name));
    throw new Refusal(`unknown flag ${typed}`, {
      hint: near
        ? `did you mean --${near}?`
        : hasCommand || allowed
        ? "see mbr --help"
        : "the command and its flags go after --, as in: mbr bug.c -- gcc -c bug.c",
    });
  }
  if (allowed && ![...allowed, "help", "version"].includes(option.name)) {
    throw new Refusal(`mbr ${subcommand} does not take ${flag}`, {
      hint: allowed.length ? `it takes --${allowed.join(", --")}` : "it takes no option",
    });
  }
  return option;
}
