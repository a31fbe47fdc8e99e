import type { SearchOptions } from "../../model/search_options.ts";

/** Each pass, with those of 0.2.0 whose work it took over. */
const PREDECESSORS = {
  "delete": "drop-comments trim",
  "hoist": "conditionals join open-block peel unbind unquote unwrap-class unwrap-namespace",
  "replace":
    "fold graft hollow minimal-type minimal-value observed-value other-value quoted-type reuse-name stub substitute",
  "eliminate":
    "drop-mentions drop-unused drop-with-uses inline inline-body inline-call inline-form inline-member merge-names merge-trait replace-uses stand-in",
  "everywhere":
    "drop-column drop-everywhere drop-parameter instantiate replace-repeats strip-uses unwrap-type unwrap-value",
  "extract": "blind-jump drop-other-tests gather jump shortcut",
  "drop-files": "drop-imported drop-listed drop-unreached",
  "merge-files": "flatten",
  "chunks": "byte-runs",
  "shrink-literals": "shrink-numbers shrink-strings shrink-words",
  "delete-tokens": "byte-spans distant-pairs reread splice token-windows wide-windows",
};
/** These were passes beside their predecessors, so whoever skipped one of those meant to keep them. */
const ESTABLISHED = ["delete", "hoist", "drop-files", "merge-files", "chunks"];

/** The options of a stored run or a config file, with the passes of 0.2.0 replaced by today's. */
export function migratePasses<Options extends SearchOptions>(options: Options): Options {
  const { onlyPasses, skipPasses } = options;
  const successorOf = (name: string) =>
    Object.entries(PREDECESSORS).find(([, names]) => names.split(" ").includes(name))?.[0];
  const current = (name: string) => successorOf(name) ?? name;
  const isStillSkipped = (name: string) => !ESTABLISHED.includes(successorOf(name) ?? "");
  return {
    ...options,
    ...onlyPasses && { onlyPasses: onlyPasses.map(current) },
    ...skipPasses && { skipPasses: skipPasses.filter(isStillSkipped).map(current) },
  };
}
