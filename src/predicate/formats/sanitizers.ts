import type { Family } from "../output/format.ts";

/** `#0 0x4f in name file:line:column`, where all but the number and the place may be missing. */
export const NUMBERED_FRAME =
  /^ *#\d+ +(?:0x[\da-f]+ +)?(?:in )?(?:(?<name>[^\s(].*?) )??\(?(?<file>[^\s()]+?)(?::(?<line>\d+)(?::\d+)?)?\)?(?: \((?:BuildId: \w+|\S+\+0x\w+)\))*$/gm;

const FREED = /^(?:freed|previously freed) by thread/;

export const sanitizers: Family = {
  name: "sanitizer",
  noise: /^SUMMARY: \w+Sanitizer|^==\d+==ABORTING|^\w+Sanitizer(?::DEADLYSIGNAL|: reported)/,
  reports: [
    {
      rank: "crash",
      head: /(?:ERROR|WARNING): ((?:\w+Sanitizer|libFuzzer): .*?)(?: (?:on|at|in|after) | \(|: |$)/,
      last: /^SUMMARY: /,
      keep: "exact",
      parts: [
        {
          role: "access",
          before: /(?:^|caused by a )/,
          text: /READ|WRITE/,
          keep: "exact",
        },
        {
          role: "address",
          before: /Hint: address points to /,
          text: /the zero page/,
          keep: "exact",
        },
        {
          role: "side",
          before: /is located \d+ bytes /,
          text: /to the (?:left|right)|before|after/,
          keep: "exact",
        },
        {
          // A part and not a frame: clang links the allocator into the program itself.
          role: "freed by",
          before: /^freed by thread .*\n *#0 \S+ in (?:__interceptor_)?/,
          text: /(?:operator )?[^\s(]+/,
          keep: "exact",
        },
      ],
      stacks: [
        { frame: NUMBERED_FRAME },
        { role: "freed in", heading: FREED, frame: NUMBERED_FRAME, skip: /^ *#0 / },
      ],
    },
    {
      // Undefined behaviour ends a program only on request, so a later crash outranks it.
      rank: "exception",
      head: /^\S+:\d+(?::\d+)?: (runtime error: .*)/,
      stacks: [{ frame: /^(?<file>\S+?):(?<line>\d+)/gm }],
    },
    {
      rank: "crash",
      head:
        /^==\d+== (Invalid (?:read|write|free)|Conditional jump or move|Use of uninitialised|Mismatched free)/,
      until: /^(?!==\d+== +\S)/,
      keep: "exact",
      parts: [{
        role: "block",
        before: /bytes /,
        text: /(?:inside|after|before) a block of size [\d,]+ \w+/,
      }],
    },
  ],
};
