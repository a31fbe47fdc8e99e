import { join } from "@std/path";
import { soundsWrong, WARNING } from "../../predicate/contrast/words.ts";
import { shorten } from "../../predicate/output/transcript.ts";

const MOST = { files: 3, lines: 4, bytes: 2 ** 20 };

/** A file that a command made at the top of its copy. */
export interface FileLeft {
  readonly name: string;
  /** Its most telling lines. A binary or very large file has none. */
  readonly lines: readonly string[];
}

/** The files in a copy that were not `given`, newest first. */
export function filesLeft(workspace: string, given: ReadonlySet<string>): FileLeft[] {
  try {
    return [...Deno.readDirSync(workspace)]
      .filter(({ name, isFile }) => isFile && !given.has(name))
      .map(({ name }) => ({ name, info: Deno.statSync(join(workspace, name)) }))
      .sort((a, b) => Number(b.info.mtime) - Number(a.info.mtime))
      .map(({ name, info }) => ({
        name,
        lines: info.size > MOST.bytes
          ? []
          : tellingLines(Deno.readTextFileSync(join(workspace, name))),
      }));
  } catch {
    return []; // The command may have removed its copy, or the right to read it.
  }
}

export function describeFilesLeft(files: readonly FileLeft[]): string[] {
  return files.filter(({ lines }) => lines.length).slice(0, MOST.files)
    .map(({ name, lines }) => [`it left ${name}, which says:`, ...lines].join("\n"));
}

function tellingLines(text: string): string[] {
  if (text.includes("\0")) return [];
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const complaints = lines.filter((line) => soundsWrong(line) || WARNING.test(line));
  return (complaints.length ? complaints.slice(0, MOST.lines) : lines.slice(-MOST.lines)).map(
    shorten,
  );
}
