import { relative } from "@std/path";
import { recall, remember } from "../memo.ts";
import { pathsBelow } from "../sweep/installed_files.ts";
import { sha256 } from "../verdicts.ts";
import { isValid } from "./checker.ts";
import { type Language, LANGUAGES } from "./languages.ts";
import type { Linter } from "./linter.ts";
import { unpacked } from "./packages.ts";

/** Seeds below this one draw from one half of the files, for tuning, and the rest from the other. */
export const FIRST_HELD_OUT_SEED = 1000;

const BYTES = { fewest: 1000, most: 8000 };
const GROUP_SIZE = 3;
/** How many valid files a seed looks through for findings that enough of them share. */
const SAMPLE_SIZE = 60;

/** A real file, to be reduced while it stays valid and draws one finding. */
export interface FindingCase {
  readonly language: string;
  readonly code: string;
  /** The package and the path in it. */
  readonly source: string;
  readonly text: string;
  /** `silent`: the test prints nothing. `learnt`: the language's profile is switched off. */
  readonly mode: "plain" | "silent" | "learnt";
}

type Source = Pick<FindingCase, "source" | "text">;

/** Adding an item never changes the order of the others. */
function shuffled<T>(items: readonly T[], seed: string, nameOf: (item: T) => string): T[] {
  return items.map((item) => ({ item, key: sha256(`${seed} ${nameOf(item)}`) }))
    .sort((a, b) => a.key < b.key ? -1 : 1).map(({ item }) => item);
}

async function sourcesOf(
  { packages, paths, skip }: Language,
  isHeldOut: boolean,
): Promise<Source[]> {
  const sources: Source[] = [];
  for (const pinned of packages) {
    const root = await unpacked(pinned);
    for (const path of pathsBelow(root).filter((path) => paths.test(path))) {
      const { size } = Deno.statSync(path);
      if (size < BYTES.fewest || size > BYTES.most) continue;
      const text = Deno.readTextFileSync(path);
      if (skip?.test(text) || sha256(text) < "8" === isHeldOut) continue;
      sources.push({ source: `${pinned}/${relative(root, path)}`, text });
    }
  }
  return sources;
}

async function filesByFinding(linter: Linter, seed: number): Promise<[string, Source[]][]> {
  const sources = await sourcesOf(linter.language, seed >= FIRST_HELD_OUT_SEED);
  const groups = new Map<string, Source[]>();
  let valid = 0;
  for (const file of shuffled(sources, `${seed}`, ({ source }) => source)) {
    const diagnostics = await linter.check(file.text);
    if (!isValid(diagnostics)) continue;
    for (const code of new Set(diagnostics.map(({ code }) => code))) {
      groups.set(code, [...groups.get(code) ?? [], file]);
    }
    if (++valid === SAMPLE_SIZE) break;
  }
  for (const { code } of await linter.check("")) groups.delete(code);
  return [...groups].filter(([, files]) => files.length >= GROUP_SIZE);
}

/** The seed's group for one language: three files that draw the same finding. */
export async function drawGroup(linter: Linter, seed: number): Promise<FindingCase[]> {
  const { name, tool, packages } = linter.language;
  const key = `draw ${name} ${seed} ${sha256(tool + packages)}`;
  const known = recall<FindingCase[]>(key);
  if (known) return known;
  const groups = await filesByFinding(linter, seed);
  const [[code, files]] = shuffled(groups, `${seed} ${name}`, ([code]) => code);
  const hasLearnt = (seed + LANGUAGES.indexOf(linter.language)) % 2 === 0;
  const modes = ["plain", "silent", hasLearnt ? "learnt" : "plain"] as const;
  return remember(key, modes.map((mode, at) => ({ language: name, code, ...files[at], mode })));
}
