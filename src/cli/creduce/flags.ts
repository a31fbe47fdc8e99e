import { Refusal } from "../../model/refusal.ts";
import { nearest } from "../../model/did_you_mean.ts";

/** What a command line written for C-Reduce or C-Vise asks for. */
export interface CreduceArguments {
  /** The flags that mbr acts on, by long name. A switch has the empty value. */
  readonly flags: ReadonlyMap<string, string>;
  /** The flags that mean nothing to mbr, each once. */
  readonly ignored: readonly string[];
  /** The values of `--writable`, the one flag that may be repeated. */
  readonly writable: readonly string[];
  readonly operands: readonly string[];
}

/** The number of values that each flag takes. */
const HONOURED: Record<string, number> = {
  "--action": 1,
  "--also-interesting": 1,
  "--commands": 1,
  "--debug": 0,
  "--help": 0,
  "--keep-names": 0,
  "--allow-new-errors": 0,
  "--list-passes": 0,
  "--log-file": 1,
  "--log-level": 1,
  "--n": 1,
  "--no-sandbox": 0,
  "--not-c": 0,
  "--print-diff": 0,
  "--save-temps": 0,
  "--shell": 1,
  "--sllooww": 0,
  "--stopping-threshold": 1,
  "--tidy": 0,
  "--timeout": 1,
  "--version": 0,
  "--writable": 1,
};

/** The other flags of C-Reduce and C-Vise. */
const IGNORED: Record<string, number> = {
  "--abs-timing": 0,
  "--add-pass": 3,
  "--clang-delta-preserve-routine": 1,
  "--clang-delta-std": 1,
  "--die-on-pass-bug": 0,
  "--hint-begin-index": 1,
  "--hint-end-index": 1,
  "--hints-file": 1,
  "--max-improvement": 1,
  "--no-cache": 0,
  "--no-default-passes": 0,
  "--no-give-up": 0,
  "--no-kill": 0,
  "--no-timing": 0,
  "--pass-group": 1,
  "--pass-group-file": 1,
  "--remove-pass": 1,
  "--renaming": 0,
  "--shaddap": 0,
  "--skip-after-n-transforms": 1,
  "--skip-initial-passes": 0,
  "--skip-interestingness-test-check": 0,
  "--skip-key-off": 0,
  "--start-with-pass": 1,
  "--timestamp": 0,
  "--timing": 0,
  "--to-utf8": 0,
};

/** As in `pass_clang rename-fun` and `ClexPass::rename-toks`. mbr has one pass for them all. */
const RENAMING_PASS = /\brename-/;

const VALUE_COUNTS = { ...HONOURED, ...IGNORED };
/** Prefixes that name one flag in C-Reduce or an older C-Vise, and several in the newest. */
const OLD_PREFIXES = { "--h": "--help", "--sh": "--shaddap", "--st": "--start-with-pass" };
const SHORT: Record<string, string> = {
  ...OLD_PREFIXES,
  "-c": "--commands",
  "-h": "--help",
  "-n": "--n",
  "-s": "--skip-interestingness-test-check",
};

// `parseArgs` cannot serve: both tools take any unique prefix of a flag, and some take three values.
export function parseCreduceArguments(args: readonly string[]): CreduceArguments {
  const flags = new Map<string, string>();
  const ignored = new Set<string>();
  const writable: string[] = [];
  const operands: string[] = [];
  const rest = [...args];
  for (let word; (word = rest.shift()) !== undefined;) {
    if (word === "--") operands.push(...rest.splice(0));
    else if (!isFlag(word)) operands.push(word);
    else {
      const [, typed, attached] = /^(--[^=]*|-.)(?:=?(.+)|=)?$/s.exec(word)!;
      const name = fullName(typed);
      const value = takeValue(name, attached, rest);
      // C-Reduce's passes are called pass_*, and there a sub-pass follows.
      const roomForSubPass = operands.length + rest.length > 2 && !isFlag(rest[0] ?? "");
      const removed = name === "--remove-pass" ? value! : "";
      const subPass = removed.startsWith("pass_") && roomForSubPass ? rest.shift() : undefined;
      if (RENAMING_PASS.test(subPass ?? removed)) flags.set("--keep-names", "");
      else if (name in IGNORED) ignored.add(name);
      else if (name === "--writable") writable.push(value!);
      else if (value !== undefined) flags.set(name, value);
    }
  }
  return { flags, ignored: [...ignored], writable, operands };
}

function isFlag(word: string): boolean {
  return /^-[^\d]/.test(word);
}

function fullName(typed: string): string {
  const exact = SHORT[typed] ?? typed;
  if (exact in VALUE_COUNTS) return exact;
  const matches = Object.keys(VALUE_COUNTS).filter((name) => name.startsWith(typed));
  if (matches.length === 1) return matches[0];
  const meant = matches.join(" or ") || nearest(typed, Object.keys(VALUE_COUNTS));
  throw new Refusal(`${matches.length ? "ambiguous" : "unknown"} flag ${typed}`, {
    hint: meant
      ? `did you mean ${meant}?`
      : "mbr creduce takes the flags of C-Reduce and C-Vise; see mbr creduce --help",
  });
}

/** Takes a flag's values from `rest`, and returns the first. */
function takeValue(name: string, attached: string | undefined, rest: string[]): string | undefined {
  const count = VALUE_COUNTS[name];
  if (count === 0) {
    if (attached !== undefined) throw new Refusal(`${name} takes no value`);
    return "";
  }
  if (attached !== undefined) rest.unshift(attached);
  // In C-Vise, the number after --timeout may be left out.
  else if (name === "--timeout" && (!rest.length || isFlag(rest[0]))) return undefined;
  if (rest.length < count) {
    throw new Refusal(`${name} needs ${count === 1 ? "a value" : `${count} values`}`);
  }
  return rest.splice(0, count)[0];
}
