import { escapeRegex } from "../../predicate/masking/mask.ts";
import { variable } from "../../workspace/looking.ts";

/** Where each system keeps its home folders. */
export const ANY_HOME = /(?<![\w.])(?:\/home|\/Users|[A-Z]:[\\/]+Users)[\\/]+[^\s\\/"'`:]+/gi;

/** Puts `~` for the user's home folder, whose path has their name. */
export function withoutHome(text: string): string {
  const home = (variable("HOME") || variable("USERPROFILE"))?.replace(/[\\/]+$/, "");
  if (!home) return text.replace(ANY_HOME, "~");
  const spellings = home.split(/[\\/]/).map(escapeRegex).join(String.raw`(?:/|\\+)`);
  // A flag may stand right before it, as in `-I/home/ann/include`.
  const path = new RegExp(String.raw`(?:(?<![\w.-])|(?<=-[A-Za-z]))${spellings}(?![\w.-])`, "g");
  return text.replace(path, "~");
}
