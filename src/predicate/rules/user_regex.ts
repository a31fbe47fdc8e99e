import { Script } from "node:vm";
import { Refusal } from "../../model/refusal.ts";

const LIMIT_SECONDS = 3;

// Only a script can be given a time limit, and a script sees only globals.
const SLOT = "mbr.regexTest";
const globals = globalThis as Record<symbol, unknown>;
let callSlot: Script | undefined;

/** Compiles a user's regex into a test that throws a Refusal rather than backtrack for ever. */
export function userRegex(
  flag: string,
  source: string,
  ignoreCase: boolean,
): (text: string) => boolean {
  const regex = compile(flag, source, ignoreCase);
  return (text) => {
    callSlot ??= new Script(`globalThis[Symbol.for("${SLOT}")]()`);
    globals[Symbol.for(SLOT)] = () => regex.test(text);
    try {
      return callSlot.runInThisContext({ timeout: LIMIT_SECONDS * 1000 });
    } catch {
      throw new Refusal(`the regex of ${flag} backtracks too much to finish on the output`, {
        details: [`regex: ${source}`, `stopped after at most ${LIMIT_SECONDS} seconds`],
        hint: "remove nested or leading repetition such as (a+)+ or .*, or use --contains",
      });
    } finally {
      delete globals[Symbol.for(SLOT)];
    }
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
