import type { Family } from "../output/format.ts";

export const go: Family = {
  name: "go",
  noise: /^exit status \d+$|^FAIL(?:$|\t)|^# [\w./-]+(?: \[.*\])?$|: too many errors$/,
  code: [
    /cannot use (?<any>.+?) \((?:\w+ of type (.+?)|.*?)\) as (?:type )?(.+?)(?: value)? in /,
    /invalid operation: (?<any>.+) \(mismatched types (.+) and (.+)\)/,
    /(?:in (?:argument|call) to|declared and not used:) (?<any>\S+)$/,
    /^(?<any>\S+) declared (?:but|and) not used/,
    /interface conversion: (.+?) is (.+), not (.+)/,
  ],
  reports: [
    {
      rank: "crash",
      head: /^((?:panic|fatal error): .*?)(?: \[recovered.*\])?$/,
      until: /^exit status |^FAIL/,
      confirm: /^goroutine \d+ /m,
      stacks: [{
        heading: /^goroutine \d+ /,
        frame: /^(?<name>\S+)\(.*\)\n\t(?<file>.+?):(?<line>\d+)/gm,
        skip: /^(?:panic|runtime\.\S+|testing\.tRunner\.func\S+)\(/,
      }],
    },
    { rank: "error", head: /^(?:vet: )?\S+\.go:\d+(?::\d+)?: (.*)/, until: /^[^\t]|^$/ },
  ],
};
