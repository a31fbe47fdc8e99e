import { batch, type Edit, point, type Proposal, unit } from "../edit/pass.ts";
import type { Place } from "../edit/places.ts";
import { type ListedPiece, type Piece, piecesIn } from "../source/argument_list.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";

/** Removes parts of the command: `cc -O2 -I lib -fsanitize=a,b x.c` → `cc -fsanitize=b x.c`. */
export const dropArguments: Edit = {
  stage: "coarse",
  *propose({ argumentList: file }) {
    if (!file) return;
    const groups = runsFrom(["word"], piecesIn(file.source));
    yield cutting("words", file, 0, groups);
    for (const group of groups) {
      // What looks like a flag's value may be an argument in its own right.
      const words = runsFrom(["word", "value", "operand"], group.pieces);
      if (words.length > 1) yield* alone(file, words.filter(({ kind }) => kind !== "operand"));
      for (const word of words) {
        const items = runsFrom(["item"], word.pieces.slice(1));
        yield { ...cutting("items", file, word.start, items), keepsOne: true };
        for (const { pieces } of items) if (pieces.length > 1) yield* alone(file, pieces);
      }
    }
  },
};

/** Pieces in a row, with the kind of the first. */
interface Run extends ListedPiece {
  readonly pieces: readonly ListedPiece[];
}

/** Each run starts with a piece of one of these kinds. */
function runsFrom(kinds: readonly Piece["kind"][], pieces: readonly ListedPiece[]): Run[] {
  const runs: Run[] = [];
  for (const piece of pieces) {
    const open = kinds.includes(piece.kind) ? undefined : runs.pop();
    runs.push({ ...open ?? piece, end: piece.end, pieces: [...open?.pieces ?? [], piece] });
  }
  return runs;
}

function cutting(
  kind: string,
  file: ParsedFile,
  at: number,
  runs: readonly ListedPiece[],
): Proposal {
  const places = runs.map(({ start, end }) => ({ file, start, end }));
  const cut = (place: Place) => ({ ...place, text: "", exact: true });
  const proposal = batch(kind, [point(file, at)], places, (place) => unit(place), cut);
  return { ...proposal, isEssential: true };
}

function alone(file: ParsedFile, runs: readonly ListedPiece[]): Proposal[] {
  return runs.map((run) => cutting("alone", file, run.start, [run]));
}
