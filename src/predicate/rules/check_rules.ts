import { Refusal } from "../../model/refusal.ts";
import { flagOf, type Rules } from "./rules.ts";
import { compileTextRules } from "./text_rules.ts";

/** Refuses rules that are malformed or could never hold, before anything runs. */
export function checkRules(rules: Rules): void {
  const { text = [], repeat = 1, quorum = 1 } = rules;
  for (const rule of text) {
    if (rule.text !== "") continue;
    throw new Refusal(`${flagOf(rule)} was given empty text, which is in every output`, {
      hint: "give some of the words that the command prints, or leave the option out",
    });
  }
  compileTextRules(rules);
  for (const [flag, count] of [["--repeat", repeat], ["--quorum", quorum]] as const) {
    if (Number.isSafeInteger(count) && count >= 1) continue;
    throw new Refusal(`${flag} must be a whole number of at least 1, not ${count}`);
  }
  if (quorum > repeat) {
    throw new Refusal(`--quorum ${quorum} can never be reached in ${repeat} run(s)`, {
      hint: `add --repeat ${quorum} or more`,
    });
  }
  if (rules.ratio !== undefined && !(rules.slowerThan && rules.ratio > 1)) {
    throw new Refusal("--ratio needs --slower-than, and a number above 1", {
      hint: "write such as: --slower-than 'old-tool in.txt' --ratio 10",
    });
  }
  if (rules.slowerThan && (rules.differsFrom || rules.expect?.kind === "timeout")) {
    const other = rules.differsFrom ? "--differs-from" : "--expect timeout";
    throw new Refusal(`--slower-than and ${other} cannot be combined`, {
      hint: "give one of them",
    });
  }
  if (rules.differsFrom && rules.expect?.kind === "timeout") {
    throw new Refusal("--differs-from rejects every timeout, so --expect timeout cannot hold", {
      hint: "to keep a hang that another command does not have, give that one to --require",
    });
  }
}
