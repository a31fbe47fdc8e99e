import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { basename, extname, join } from "@std/path";
import type { SourceFile } from "../../src/source/file_set.ts";
import { languageNamed } from "../../src/syntax/languages.ts";
import { scatter } from "../haystack.ts";

/** Where Debian's packages put their sources, headers, scripts and data. */
export const INSTALLED = ["/usr/include", "/usr/lib", "/usr/local", "/usr/share", "/usr/src"];

/** Files of no profiled language, binary ones among them, are sampled under this name. */
const OTHER = "other";
const FEWEST_BYTES = 64;

export interface Sample {
  readonly language: string;
  readonly path: string;
}

/** About `count` files, the same for each seed. Languages share them equally, as far as they can. */
export function sampleFiles(roots: readonly string[], count: number, seed: number): Sample[] {
  const paths = roots.filter((root) => existsSync(root)).flatMap((root) => pathsBelow(root).sort());
  const byLanguage = Map.groupBy(
    paths,
    (path) => languageNamed(extname(path).slice(1) || OTHER)?.profile.name ?? OTHER,
  );
  const samples: Sample[] = [];
  const scarcestFirst = [...byLanguage].sort((a, b) => a[1].length - b[1].length);
  for (const [index, [language, own]] of scarcestFirst.entries()) {
    const share = Math.ceil((count - samples.length) / (byLanguage.size - index));
    const drawn = own.length <= 2 * share ? own : scatter(own, 2 * share, seed);
    const chosen = drawn.filter((path) => Deno.statSync(path).size >= FEWEST_BYTES).slice(0, share);
    samples.push(...chosen.map((path) => ({ language, path })));
  }
  return samples;
}

export function pathsBelow(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory, isFile }) =>
      isDirectory ? pathsBelow(join(folder, name)) : isFile ? [join(folder, name)] : []
    );
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return [];
    throw error;
  }
}

/**
 * A file, or so many bytes of a larger one. The excerpt is of whole lines from a place that the
 * seed picks, since the start of most files is a licence.
 */
export function excerpt(path: string, mostBytes: number, seed: number): SourceFile {
  const whole = Deno.readFileSync(path);
  const text = Buffer.from(whole).toString("latin1");
  let start = 0;
  let end = whole.length;
  if (end > mostBytes) {
    const unindented = Array.from(text.matchAll(/(?<=\n\r?\n)\S/g), ({ index }) => index);
    start = scatter([0, ...unindented.filter((at) => at + mostBytes < end)], 1, seed)[0];
    end = text.lastIndexOf("\n", start + mostBytes) + 1;
    if (end <= start) end = start + mostBytes;
  }
  return { path: basename(path), bytes: whole.slice(start, end) };
}
