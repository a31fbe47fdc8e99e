import { join, relative } from "@std/path";
import { run } from "../../tools/run.ts";
import { requireTool } from "../cases.ts";
import { LANGUAGES } from "../findings/languages.ts";
import { cachedFolder, unpacked } from "../findings/packages.ts";
import { recall, remember } from "../memo.ts";
import { pathsBelow } from "../sweep/installed_files.ts";
import { sha256 } from "../verdicts.ts";
import { clangParser } from "./clang.ts";
import { moonbitParser } from "./moonbit.ts";
import { rustParser } from "./rust.ts";
import { goParser, pythonParser } from "./scripts.ts";
import { asAscii, type Parser, type Spans } from "./spans.ts";
import { typescriptParser } from "./typescript.ts";

const BYTES = { fewest: 1000, most: 30_000 };
const TYPESCRIPT = "typescript@5.9.3";

/** A language of the findings benchmark, whose packages give the files, with a real parser for it. */
export interface Reference {
  readonly name: string;
  readonly parser: string;
  readonly packages?: readonly string[];
  start(roots: readonly string[]): Parser | Promise<Parser>;
}

export interface Sample {
  readonly path: string;
  readonly text: string;
  readonly spans: Spans;
}

/** The standard headers are precompiled, which keeps them out of the dump. */
async function clangWith(
  language: string,
  headers: string,
  folders: readonly string[],
): Promise<Parser> {
  const own = await cachedFolder(
    `spans-${sha256(language + headers).slice(0, 12)}`,
    async (cwd) => {
      await Deno.writeTextFile(join(cwd, "config.h"), "");
      await Deno.writeTextFile(join(cwd, "all.h"), headers.replace(/\s*(\S+)/g, "#include <$1>\n"));
      await run([
        "clang",
        "-D_GNU_SOURCE",
        "-x",
        `${language}-header`,
        "-Xclang",
        "-fmodules-embed-all-files",
        "all.h",
        "-o",
        "all.pch",
      ], { cwd });
    },
  );
  return clangParser([
    ...[
      "-D_GNU_SOURCE",
      "-x",
      language,
      "-include-pch",
      join(own, "all.pch"),
      "-Xclang",
      "-fno-validate-pch",
    ],
    ...[own, ...folders].flatMap((folder) => ["-idirafter", folder]),
  ]);
}

export const REFERENCES: readonly Reference[] = [
  {
    name: "moonbit",
    parser: "moonc 0.1.202609154",
    packages: ["core:@moonbit/moonpad-monaco@0.2.0"],
    start: () => moonbitParser,
  },
  {
    name: "c",
    parser: "clang 14",
    start: ([gnulib]) =>
      clangWith(
        "c",
        "errno.h limits.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h unistd.h",
        [
          join(gnulib, "usr/share/gnulib/lib"),
        ],
      ),
  },
  {
    name: "c++",
    parser: "clang 14",
    start: ([leveldb, ...libraries]) =>
      clangWith(
        "c++",
        `algorithm cassert cmath cstdio cstdlib cstring deque iomanip iostream limits list map math.h
          memory set sstream stdexcept string typeinfo vector`,
        [
          ...["", "include"].map((folder) =>
            join(leveldb, "package/deps/leveldb/leveldb-1.20", folder)
          ),
          ...libraries.flatMap((
            root,
          ) => [join(root, "usr/include"), join(root, "usr/include/box2d")]),
        ],
      ),
  },
  { name: "rust", parser: "rustc 1.95", start: () => rustParser },
  { name: "go", parser: "go/parser 1.19", start: () => goParser },
  {
    name: "tsx",
    parser: TYPESCRIPT,
    start: async () => typescriptParser(await requireTool(TYPESCRIPT), "a.tsx"),
  },
  {
    name: "javascript",
    parser: TYPESCRIPT,
    start: async () => typescriptParser(await requireTool(TYPESCRIPT), "a.js"),
  },
  { name: "python", parser: "Python 3.11's ast", start: () => pythonParser },
];

/**
 * So many files that the parser accepts, with their spans. A file's digest decides whether it is in
 * the half for tuning or in the half that is held out.
 */
export async function samplesOf(
  reference: Reference,
  count: number,
  isHeldOut: boolean,
): Promise<Sample[]> {
  const { paths, packages } = {
    ...LANGUAGES.find(({ name }) => name === reference.name)!,
    ...reference,
  };
  const key = `parsed ${reference.name} ${reference.parser} ${packages} ${count} ${isHeldOut}`;
  const known = recall<Sample[]>(key);
  if (known) return known;
  const roots = await Promise.all(packages.map(unpacked));
  const files = roots.flatMap((root) =>
    pathsBelow(root).filter((path) => paths.test(path)).flatMap((path) => {
      const { size } = Deno.statSync(path);
      if (size < BYTES.fewest || size > BYTES.most) return [];
      const text = asAscii(Deno.readTextFileSync(path));
      return { path: relative(root, path), text, digest: sha256(text) };
    })
  ).filter(({ digest }) => digest >= "8" === isHeldOut).sort((a, b) =>
    a.digest < b.digest ? -1 : 1
  );
  const parser = await reference.start(roots);
  const samples: Sample[] = [];
  while (samples.length < count && files.length) {
    const batch = files.splice(0, count - samples.length);
    const all = await parser(batch.map(({ text }) => text));
    samples.push(
      ...batch.flatMap(({ path, text }, at) => all[at] ? { path, text, spans: all[at] } : []),
    );
  }
  return remember(key, samples);
}
