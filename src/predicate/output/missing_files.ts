import type { Observation } from "../../model/observation.ts";
import { STREAMS, transcribe } from "./transcript.ts";

const ABSENCE =
  /no such file|not found|ENOENT|NotFound|no module named|does(?: not|n't) exist|no rule to make|failed to (?:open|read|load|resolve)|(?:can(?:not|'t)|could(?: not|n't)|unable to) (?:find|open|locate|load|read|resolve|access|stat)|unresolved import|missing/i;
const NAME = /[\p{L}\p{N}_@.+~/\\-]+(?:::\w+)*/gu;
const QUOTED = /["'`‘“]([^"'`‘’“”\n]{1,200})["'`’”]/g;
const LIMIT = 200;

/**
 * What the output may be naming as a missing file, likeliest first: paths relative to the copy,
 * and module names without their extension (`helper` for `helper.py`). Most are just words of the
 * message, so the caller looks each up among the input's neighbours.
 */
export function missingFileNames(observation: Observation): string[] {
  const transcript = transcribe(observation);
  const names = new Set<string>();
  for (const line of STREAMS.flatMap((stream) => transcript[stream].split("\n"))) {
    if (names.size >= LIMIT) break;
    const text = line.slice(0, 1000).replace(/(?:file:\/\/)?<workspace>[/\\]/g, "");
    if (!ABSENCE.test(text)) continue;
    const quoted = [...text.matchAll(QUOTED)].map((match) => match[1]);
    for (const word of [...quoted, ...text.match(NAME) ?? []]) {
      const path = word.replace(/\\|::/g, "/").replace(/^(?:\.\/)+/, "").replace(/[./]+$/, "");
      if (path === "" || path.startsWith("/")) continue;
      names.add(path);
      // `import a.b` looks for the folder `a`.
      if (/module|package/i.test(text) && /^\w+\./.test(path)) names.add(path.split(".")[0]);
    }
  }
  const isPath = (name: string) => Number(/[./]/.test(name));
  return [...names].sort((a, b) => isPath(b) - isPath(a)).slice(0, LIMIT);
}
