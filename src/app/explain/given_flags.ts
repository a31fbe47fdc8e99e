import { Refusal } from "../../model/refusal.ts";
import type { CommandOptions } from "../api/command_options.ts";

/** Advice to give a flag, with the word after it. `raise --timeout` is advice of another kind. */
const ADVICE = /(?:^|\b(?:add|use|give|with|by|as) )--([a-z-]+)(?: (\S+))?/;
const ALTERNATIVES = /(?=, or |(?<!,) or --)/;
/** These can be given again, with another value. */
const BY_VALUE = [
  "with",
  "env",
  "expect",
  "exclude",
  "protect",
  "buildCache",
  "jobs",
  "outputLimit",
];

/**
 * Takes out of a text each piece of advice that the user has followed already. Clauses are set
 * apart by semicolons. With `--stdin`, `read it by name, or use --stdin` → `read it by name`.
 */
export function withoutGivenFlags(text: string, options: CommandOptions): string {
  const isFollowed = (advice: string) => {
    const [, flag, value] = ADVICE.exec(advice.replace(/^,? or /, "")) ?? [];
    return flag !== undefined && isGiven(flag, value, options);
  };
  return text.split("; ").flatMap((clause) => {
    const [first, ...others] = clause.split(ALTERNATIVES);
    return isFollowed(first) ? [] : [first, ...others.filter((one) => !isFollowed(one))].join("");
  }).join("; ");
}

/** The same for the hint of a refusal. Any other error is returned as it is. */
export function hintingOnlyNewFlags(error: unknown, options: CommandOptions): unknown {
  if (!(error instanceof Refusal) || !error.hint) return error;
  const { message, details, status } = error;
  return new Refusal(message, {
    details,
    status,
    hint: withoutGivenFlags(error.hint, options) || undefined,
  });
}

function isGiven(flag: string, value: string | undefined, options: CommandOptions): boolean {
  const name = flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const given =
    options[(name === "timeout" ? "timeoutMilliseconds" : name) as keyof CommandOptions];
  const values = name === "env" && given
    ? Object.entries(given).map((pair) => pair.join("="))
    : [given || (given === 0 ? "0" : [])].flat().map(String);
  return BY_VALUE.includes(name)
    ? values.includes(value?.replace(/,$/, "") ?? "")
    : values.length > 0;
}
