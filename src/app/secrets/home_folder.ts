import { escapeRegex } from "../../predicate/masking/mask.ts";
import { variable } from "../../workspace/looking.ts";

/** Puts `mask` for the user's home folder, whose path has their name. */
export function withoutHome(text: string, mask = "~"): string {
  const home = (variable("HOME") || variable("USERPROFILE"))?.replace(/[\\/]+$/, "");
  if (!home) return text;
  const spellings = home.split(/[\\/]/).map(escapeRegex).join(String.raw`(?:/|\\+)`);
  // A flag may stand right before it, as in `-I/home/ann/include`.
  const path = new RegExp(String.raw`(?:(?<![\w.-])|(?<=-[A-Za-z]))${spellings}(?![\w.-])`, "g");
  return text.replace(path, () => mask);
}
