import type { Hints, Position } from "../../model/hints.ts";
import type { Observation } from "../../model/observation.ts";
import { transcribe, type Transcript } from "../../predicate/output/transcript.ts";
import type { FileSet } from "../../source/file_set.ts";
import { isCellsFile } from "../../views/notebook.ts";
import { isCode } from "./project_files.ts";

// Packed code is that which a view decodes: a member of an archive, or the cells of a notebook.

/** A cell on a stack, as IPython names it, or a runner that compiles it as `<cell 4>`. */
const CELL_FRAME = /\bCell In ?\[\d+\], line |<ipython-input-\d|File "<[^<>]*cell[^<>]*>", line /i;
/** IPython points at the line of each frame, outermost first. */
const POINTED_LINE = /^-*> *\d+ (.*\S)/gm;
const MOST_FRAMES = 24;

/** The files of packed code that a failure names. */
export function packedCodeIn(
  transcript: Transcript,
  positions: readonly Position[],
  decoded: FileSet,
): FileSet {
  const named = new Set(positions.filter(({ line }) => line).map(({ path }) => path));
  const namesCell = CELL_FRAME.test(printedIn(transcript));
  return decoded.filter((file) => named.has(file.path) || namesCell && isCellsFile(file))
    .filter(isCode);
}

/** Adds to hints the lines of a notebook's cells. Runners number cells as they like, so it goes by text. */
export function withCellLines(
  hints: Hints | undefined,
  observation: Observation,
  decoded: FileSet,
): Hints | undefined {
  const notebooks = decoded.filter(isCellsFile);
  if (notebooks.length === 0) return hints;
  const pointed = Array.from(printedIn(transcribe(observation)).matchAll(POINTED_LINE)).reverse();
  const inCells = notebooks.flatMap(({ path, bytes }) => {
    const lines = new TextDecoder().decode(bytes).split("\n").map((line) => line.trim());
    return [...new Set(pointed.map(([, text]) => text.trim()))].flatMap((text) =>
      lines.flatMap((line, at) => line === text ? { path, line: at + 1 } : [])
    );
  });
  const positions = [...hints?.positions ?? [], ...inCells.slice(0, MOST_FRAMES)];
  return positions.length > 0 ? { ...hints, positions } : hints;
}

function printedIn({ stderr, stdout }: Transcript): string {
  return `${stderr}\n${stdout}`;
}
