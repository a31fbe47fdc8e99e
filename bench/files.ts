import { dirname, join } from "@std/path";
import type { FileSet } from "../src/source/file_set.ts";

/** The file `path`, or the files below it, named from `root`. */
export function readFiles(root: string, path: string): FileSet {
  const place = join(root, path);
  if (!Deno.statSync(place).isDirectory) return [{ path, bytes: Deno.readFileSync(place) }];
  const names = Array.from(Deno.readDirSync(place), ({ name }) => name).sort();
  return names.flatMap((name) => readFiles(root, `${path}/${name}`));
}

export function writeFiles(root: string, files: FileSet): void {
  for (const { path, bytes } of files) {
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.writeFileSync(join(root, path), bytes);
  }
}

/** The fair measure of a result, since some reducers pretty-print. */
export function nonWhitespaceBytes(files: FileSet): number {
  const isVisible = (byte: number) => byte !== 32 && (byte < 9 || byte > 13);
  return files.reduce((sum, { bytes }) => sum + bytes.filter(isVisible).length, 0);
}

/** A result to read by eye, if it is short. */
export function shortTexts(files: FileSet): Record<string, string> | undefined {
  if (nonWhitespaceBytes(files) > 1000) return undefined;
  return Object.fromEntries(
    files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]),
  );
}
