import type { Family } from "../output/format.ts";
import { NUMBERED_FRAME } from "./sanitizers.ts";

const BROKEN = /(?:LLVM ERROR|error in backend): Broken (?:module|function) found/;

/** Crashes of clang and the other LLVM tools. Their diagnostics have gcc's layout. */
export const llvm: Family = {
  name: "llvm",
  noise:
    /^PLEASE |^\d+ (?:warnings? and \d+ )?errors? generated|error: (?:\S+ )*command failed |error: unable to execute command|too many errors emitted/,
  code: [/Cannot select: (?<any>(?:0x|t)\w+): /],
  reports: [
    {
      // The verifier says what is wrong, quotes the instructions, and only then gives up.
      rank: "crash",
      head: /^([A-Z][^:]*!)$/,
      last: BROKEN,
      confirm: BROKEN,
      keep: "exact",
    },
    {
      rank: "crash",
      // The operands of the node that cannot be selected change with every edit.
      head: /(?:^LLVM ERROR|error in backend): (Cannot select: \w+: \S+ = [\w:]+|.*)/,
    },
    { rank: "crash", head: /^(UNREACHABLE executed.*)/ },
    {
      rank: "crash",
      head: /^(Stack dump)(?::$| without symbol names)/,
      until: /^(?![\s#\d]|\S+\(.*\)\[0x)/,
      keep: "exact",
      stacks: [{
        frame: NUMBERED_FRAME,
        skip:
          /llvm::sys::|Signal|\/libc\.so|0x\w+ \(|\b(?:raise|abort|__restore_rt)\b|pthread_kill|__assert|report_fatal_error|llvm_unreachable/,
      }],
    },
  ],
};
