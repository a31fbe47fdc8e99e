import type { Failure } from "../../predicate/failure.ts";
import type { Kept } from "../../search/validity/validity.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { CommandOptions } from "../api/command_options.ts";
import { isKnownTool } from "../filing/known_tools.ts";
import { keepsPace } from "../judge/pace.ts";

/** A tool that we do not know is likelier to run such a file than only to read it. */
const INTERPRETED = /\.(?:lua|[cm]?js|py|rb|pl|php)$/i;

/** What the search is to keep of the files by their text alone. */
export function keptByText(options: CommandOptions, snapshot: Snapshot, failure: Failure): Kept {
  if (options.minify || options.allowNewErrors) return {};
  const isRun = snapshot.sandbox?.executed !== undefined ||
    failure.rules.differsFrom !== undefined ||
    !isKnownTool(snapshot.commands[0].argv[0]) &&
      snapshot.files.some(({ path }) => INTERPRETED.test(path));
  return { balance: true, loopExits: isRun && keepsPace(failure) };
}
