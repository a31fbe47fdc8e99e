import { erase } from "../../edit/changes.ts";
import { type Edit, point, type Proposal, unit } from "../../edit/pass.ts";
import { cutsEvery, pieces } from "../../edit/pieces.ts";
import { type Place, sizeOf } from "../../edit/places.ts";
import { stretches } from "../../edit/proposals.ts";
import { utf16Newline } from "../../source/utf16.ts";
import { splitsCharacter } from "../../source/utf8.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { type Joint, JOINTS, outline } from "../../syntax/tree/outline.ts";

/** A smaller file is quick to parse, and its tree gives better cuts. */
const SMALLEST_BYTES = 256 * 1024;
const FEWEST_LAYERS = 16;

/** Deletes runs of bytes from a file that is not text, once its records and blocks have had their turn. */
export const byteRuns: Edit = {
  stage: "last",
  *propose({ files }) {
    for (const file of files.filter(({ isBinary }) => isBinary)) {
      if (!utf16Newline(file.source.bytes)) yield pieces("bytes", file, 0, evenCuts(file));
    }
  },
};

export const utf16Runs: Edit = {
  stage: "coarse",
  *propose({ files }) {
    for (const file of files.filter(({ isBinary }) => isBinary)) {
      const newline = utf16Newline(file.source.bytes);
      if (newline) yield* utf16Pieces(file, newline);
    }
  },
};

/** Cuts a large file without building its tree. */
export const chunks: Edit = {
  stage: "large",
  *propose({ files }) {
    for (const file of files) {
      if (file.isBinary || file.size < SMALLEST_BYTES) continue;
      const joints = outline(file);
      for (const [end, list] of Map.groupBy(joints, ({ listEnd }) => listEnd)) {
        const cuts = list.map(({ at }) => at);
        // The last item stays, so that no separator is left before the closing bracket.
        if (end === file.size) cuts.push(end);
        if (cuts.length > 1) {
          yield { ...parts("list", file, cuts), label: `${list[0]?.depth}` };
        }
      }
      const nesting = layers(file, joints);
      if (nesting.units.length >= FEWEST_LAYERS) yield nesting;
      yield pieces("slices", file, 0, evenCuts(file));
    }
  },
};

function evenCuts({ size, source, isBinary }: ParsedFile): number[] {
  const count = Math.min(size, JOINTS);
  const cuts = Array.from({ length: count + 1 }, (_, index) => {
    let at = count && Math.round(index * size / count);
    for (let steps = 0; !isBinary && steps < 3 && splitsCharacter(source.bytes, at); steps++) at++;
    return at;
  });
  return [...new Set(cuts)];
}

/** Whole lines, and whole characters. The byte-order mark stays. */
function* utf16Pieces(file: ParsedFile, newline: readonly number[]): Generator<Proposal> {
  const { source: { bytes }, size } = file;
  if (size <= 2) return;
  const highByte = newline.indexOf(0);
  const endsLine = (at: number): boolean =>
    bytes[at - 2] === newline[0] && bytes[at - 1] === newline[1];
  const startsCharacter = (at: number): boolean => ((bytes[at + highByte] ?? 0) & 0xfc) !== 0xdc;
  const cutsWhere = (isCut: (at: number) => boolean): number[] =>
    cutsEvery(size / JOINTS, { file, start: 2, end: size }, (at) => at % 2 === 0 && isCut(at));
  yield parts("lines", file, cutsWhere(endsLine));
  yield parts("characters", file, cutsWhere(startsCharacter));
}

/** Pieces of which one is taken to be needed. */
function parts(kind: string, file: ParsedFile, cuts: number[]): Proposal {
  return { ...pieces(kind, file, 0, cuts), keepsOne: cuts.length > 2 };
}

/** The levels of nesting around the deepest joint, each with both of its sides. */
function layers(file: ParsedFile, joints: readonly Joint[]): Proposal {
  const depth = joints.reduce((most, joint) => Math.max(most, joint.depth), 0);
  const deepest = joints.find((joint) => joint.depth === depth);
  const path: Joint[] = [];
  for (const joint of joints) {
    const encloses = deepest && joint.at <= deepest.at && joint.listEnd >= deepest.listEnd;
    if (encloses && joint.depth > (path.at(-1)?.depth ?? -1)) path.push(joint);
  }
  const sides = (outer: Joint, inner: Joint): [Place, Place] => [
    { file, start: outer.at, end: inner.at },
    { file, start: inner.listEnd, end: outer.listEnd },
  ];
  const unitOf = (outer: Joint, inner: Joint) => {
    const [left, right] = sides(outer, inner);
    return unit(left, sizeOf(left) + sizeOf(right));
  };
  const change = (outer: Joint, inner: Joint) => sides(outer, inner).map(erase);
  return stretches("layers", [point(file, 0)], path, unitOf, change);
}
