import type { Passage } from "./kept_passages.ts";

/** How tools name the failing test, or the function that a diagnostic is in. */
const TITLES = [
  /^_{3,} (?:ERROR at \w+ of )?(?:\w+\.)*(\w+)(?:\[.*\])? _{3,}$/, // pytest
  /^(?:FAIL|ERROR): (\w+) \(/, // unittest
  /^\s*--- FAIL: (\w+)/, // go
  /^thread '(?!main'|rustc')(?:\w+::)*(\w+)'/, // cargo
  /^\s*not ok \d+ - (.+)/, // TAP
  /^\s*✖ (.+) \([\d.]+ms\)$/, // node
  /^(\S.*) => \S+:\d+:\d+$/, // deno
  /^\s*● (?:.* › )?(.+)/, // jest
  /^\w+#(\w+)(?: \[|:$)/, // minitest
  /^\s*# +Failed test '(.*)'/, // Test::More
  /^(?:\[\S+\] )?test \S+ \("(.*)"\) failed/, // moon
  /^(?:\[\S+\] )?test \S+::(.+?) failed/,
  /: In (?:\w+ )*(?:function|constructor) [‘'](?:[^(’']*[ :*&])?(\w+)[(’']/, // gcc
];
const MOST_LENGTH = 120;

/** The `functions` of the frames, and the failing test's name. */
export function namesIn(passages: readonly Passage[], functions: readonly string[]): string[] {
  const titles = passages.flatMap(({ before, lines }) => {
    const nearestFirst = [...lines.slice(0, 2), ...before.toReversed()];
    return nearestFirst.flatMap((line) => TITLES.flatMap((title) => title.exec(line)?.[1] ?? []))
      .slice(0, 1);
  });
  return [...new Set([...functions, ...titles])].filter(({ length }) => length <= MOST_LENGTH);
}
