import { Refusal } from "../../model/refusal.ts";
import { withinSeconds } from "../../model/time_limit.ts";

const LIMIT_SECONDS = 3;

/** Compiles a user's regex into a test that throws a Refusal rather than backtrack for ever. */
export function userRegex(
  flag: string,
  source: string,
  ignoreCase: boolean,
): (text: string) => boolean {
  const regex = compile(flag, source, ignoreCase);
  return (text) => {
    const finished = withinSeconds(LIMIT_SECONDS, () => regex.test(text));
    if (finished) return finished.result;
    throw new Refusal(`the regex of ${flag} backtracks too much to finish on the output`, {
      details: [`regex: ${source}`, `stopped after at most ${LIMIT_SECONDS} seconds`],
      hint: "remove nested or leading repetition such as (a+)+ or .*, or use --contains",
    });
  };
}

function compile(flag: string, source: string, ignoreCase: boolean): RegExp {
  const details = [`regex: ${source}`];
  // JavaScript would take this grep habit for a set of letters, and silently never match.
  if (/\[:(?:alnum|alpha|blank|digit|lower|punct|space|upper|xdigit):\]/.test(source)) {
    throw new Refusal(`the regex of ${flag} has a POSIX class, which JavaScript lacks`, {
      details,
      hint: String.raw`write \d, \s, \w or a range such as [a-z]`,
    });
  }
  try {
    return new RegExp(source, ignoreCase ? "mi" : "m");
  } catch (error) {
    const reason = (error as Error).message.split(": ").at(-1)!.toLowerCase();
    throw new Refusal(`the regex of ${flag} is not valid: ${reason}`, {
      details,
      hint: source.startsWith("(?i)")
        ? "leave out (?i) and add --ignore-case"
        : `the syntax is JavaScript's; for plain text use ${flag.replace("regex", "contains")}`,
    });
  }
}
