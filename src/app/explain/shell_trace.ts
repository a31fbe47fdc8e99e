import { basename } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { shellJoin } from "../../model/shell.ts";
import { splitWords } from "../startup/split_words.ts";

const SHELL = /^(?:ba|da|a|k|mk|z)?sh$/;
const MARK = "mbr-step";
const PRELUDE = [
  `PS4='+${MARK}:\${LINENO-}: '`,
  `[ -z "\${ZSH_VERSION-}" ] || PS4='+${MARK}:%I: '`,
  // bash can trace to a descriptor of its own, which a script's `exec 2>/dev/null` leaves alone.
  `[ -z "\${BASH_VERSION-}" ] || eval 'exec 19>&2; BASH_XTRACEFD=19'`,
  "set -x; ",
].join("; ");
const CLEAN_UP = /^(?:rm|rmdir|kill|clean\w*)\b/;
const PROMPT = new RegExp(`\\++${MARK}:(\\d*): `);
const SOURCE = '. "$0"';

/** How to run a shell script so that it prints each step. */
export interface Tracer {
  /** A whole command, which ignores any words after it. */
  readonly argv: readonly string[];
  /** The script, if it is a file. Line numbers refer to it. */
  readonly path?: string;
  readonly text: string;
}

/** One command that a script ran, with its variables expanded. */
export interface Step {
  readonly line?: number;
  readonly text: string;
}

/** Gives the text of a file that a command names, if it can be read. */
type Read = (word: string) => string | undefined;

/** The tracer for `./test.sh`, `bash test.sh` or `sh -c '...'`, and none for any other command. */
export function tracerOf([program, ...args]: readonly string[], read: Read): Tracer | undefined {
  if (!SHELL.test(basename(program))) {
    const text = program.includes("/") ? read(program) : undefined;
    const shell = text === undefined ? undefined : interpreterOf(text);
    return shell && fileTracer(shell, program, args, text!);
  }
  // `-o` takes a word, as in `bash -eo pipefail`.
  const at = args.findIndex((arg, at) =>
    !/^[-+]/.test(arg) && !/^[-+]\w*o$/.test(args[at - 1] ?? "")
  );
  if (at < 0) return undefined;
  const [flags, operand, rest] = [args.slice(0, at), args[at], args.slice(at + 1)];
  if (flags.some((flag) => /^-\w*c/.test(flag))) {
    return inlineTracer([program, ...flags], operand, rest, read);
  }
  const text = read(operand);
  // `.` would look for a bare name on PATH.
  const path = operand.includes("/") ? operand : `./${operand}`;
  return text === undefined ? undefined : fileTracer([program, ...flags], path, rest, text);
}

/** The steps in the output of a traced run, without those by which a trap cleans up at the end. */
export function stepsOf(stderr: string, { path }: Tracer): Step[] {
  // The first step in a file is the one that reads it.
  const steps = [...parseTrace(stderr)].slice(path ? 1 : 0).map((step) =>
    path ? step : { text: step.text }
  );
  // Other shells lose the trace at `exec 2>log`, and what came before is not the end.
  if (steps.at(-1)?.text === "exec") return [];
  const hasTrap = steps.some(({ text }) => text.startsWith("trap "));
  return hasTrap
    ? steps.slice(0, steps.findLastIndex(({ text }) => !CLEAN_UP.test(text)) + 1)
    : steps;
}

/** dash writes a prompt and its step apart, so the prompts of a pipeline may all come first. */
function* parseTrace(stderr: string): Generator<Step> {
  const prompts: string[] = [];
  for (const line of stderr.split("\n")) {
    const pieces = line.split(PROMPT);
    prompts.push(...pieces.filter((_, at) => at % 2));
    const text = pieces.at(-1)!.trim();
    if (prompts.length && text) yield { line: Number(prompts.shift()) || undefined, text };
  }
}

function fileTracer(shell: string[], path: string, args: readonly string[], text: string): Tracer {
  return { argv: [...shell, "-c", PRELUDE + SOURCE, path, ...args], path, text };
}

/**
 * Where the code only prepares for a script, as in `cd src && ./test.sh`, that is what is traced.
 */
function inlineTracer(shell: string[], code: string, args: readonly string[], read: Read): Tracer {
  const [, before = "", last] = /^(.*&& )?(?:exec )?([^$`;|&<>*\n]+)$/s.exec(code) ?? [];
  const inner = last === undefined ? undefined : tracerOf(wordsOf(last), read);
  if (!inner) return { argv: [...shell, PRELUDE + code, ...args], text: code };
  return { ...inner, argv: [...shell, `${before}exec ${shellJoin(inner.argv)}`, ...args] };
}

/** The words of a simple command. One that has an open quote is split at its spaces. */
export function wordsOf(command: string): string[] {
  try {
    const words = splitWords(command);
    return words.length ? words : [""];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return command.split(/\s+/);
  }
}

/** The shell of a `#!` line, with its flags. A script that has none is run by `sh`. */
function interpreterOf(script: string): string[] | undefined {
  if (!script.startsWith("#!")) return script.includes("\0") ? undefined : ["/bin/sh"];
  const line = /^#!\s*(?:\S*\/env\s+(?:-S\s*)?)?(.*)/.exec(script)![1];
  const words = line.trim().split(/\s+/).filter((word) => !/^--?$/.test(word));
  return SHELL.test(basename(words[0] || "none")) ? words : undefined;
}
