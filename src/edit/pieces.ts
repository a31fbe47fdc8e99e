import { splitsCharacter } from "../source/utf8.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";
import { erase } from "./changes.ts";
import { type Description, point, type Proposal, unit } from "./pass.ts";
import type { Place } from "./places.ts";
import { stretches } from "./proposals.ts";

/** Erases any run of the pieces between these offsets. It is known by the offset `anchor`. */
export function pieces(
  what: Description,
  file: ParsedFile,
  anchor: number,
  cuts: readonly number[],
): Proposal {
  return stretches(
    what,
    [point(file, anchor)],
    cuts,
    (start, end) => unit({ file, start, end }),
    (start, end) => [erase({ file, start, end })],
  );
}

/** The ends of a place, and between them offsets that pass the test, at least `step` apart. */
export function cutsEvery(
  step: number,
  { start, end }: Place,
  isCut: (at: number) => boolean,
): number[] {
  const cuts = [start];
  const stride = Math.max(1, Math.ceil(step));
  for (let at = start + stride; at < end;) {
    if (isCut(at)) {
      cuts.push(at);
      at += stride;
    } else at++;
  }
  return [...cuts, end];
}

/** Cuts that split a place into at most `count` pieces, each of whole characters. */
export function characterCuts(place: Place, count: number): number[] {
  const { file: { isBinary, source }, start, end } = place;
  const isCut = (at: number): boolean => isBinary || !splitsCharacter(source.bytes, at);
  return cutsEvery((end - start) / count, place, isCut);
}
