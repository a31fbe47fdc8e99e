import type { Family } from "../output/format.ts";

/** What a shell or a build tool adds to a command's output, whatever the cause of its failure. */
export const wrappers: Family = {
  name: "wrapper",
  noise: new RegExp(
    [
      /^(?:\S+: )*(?:(?:line \d+:)? +\d+ )?(?:Segmentation fault|Aborted(?: |$)|Abort trap|Bus error|Illegal instruction|Floating point exception|Trace\/\w+ trap)/,
      /^timeout: the monitored command|^g?make(?:\[\d+\])?: (?:\*\*\* \[|Leaving|Entering)/,
      /^ninja: (?:build stopped|Entering)|^FAILED: (?:\[code=\d+\] )?[\w./-]+(?: [\w-]*[./][\w./-]+)*$/,
      /^npm (?:ERR!|error)|ELIFECYCLE|^error Command failed with/,
      /^\d+% tests passed|^The following tests FAILED|^Errors while running CTest|^Output from these tests are in|^Use "--rerun-failed/,
      // Cargo's progress, whose verbs end in column 12.
      /^(?=.{11}\w ) +(?:Blocking|Checking|Compiling|Download(?:ed|ing)|Finished|Locking|Running|Updating) /,
      /^Caused by:$|^ +process didn't exit successfully|^signal:? [\w/ ]+(?:\(core dumped\))?$/,
    ].map(({ source }) => source).join("|"),
  ),
  reports: [],
};
