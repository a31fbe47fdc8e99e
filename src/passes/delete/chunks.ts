import { utf16Newline } from "../../source/utf16.ts";
import { splitsCharacter } from "../../source/utf8.ts";
import { type Joint, JOINTS, outline } from "../../syntax/tree/outline.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { erase } from "../../edit/changes.ts";
import { type Pass, type Place, point, type Proposal, unit } from "../../edit/pass.ts";

/** A smaller file is quick to parse, and its tree gives better cuts. */
const SMALLEST_BYTES = 256 * 1024;
const FEWEST_LAYERS = 16;

/** Deletes runs of bytes from a file that is not text. */
export const byteRuns: Pass = {
  name: "byte-runs",
  description: "delete runs of bytes from a binary file",
  stage: "coarse",
  *propose({ files }) {
    for (const file of files.filter(({ isBinary }) => isBinary)) {
      const newline = utf16Newline(file.source.bytes);
      if (newline) yield* utf16Pieces(file, newline);
      else yield pieces("bytes", 0.5, file, evenCuts(file));
    }
  },
};

/** Cuts a large file without building its tree. */
export const chunks: Pass = {
  name: "chunks",
  description: "cut a large file in pieces",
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
          yield { ...pieces("list", 0.5, file, cuts), label: `${list[0].depth}` };
        }
      }
      const nesting = layers(file, joints);
      if (nesting.units.length >= FEWEST_LAYERS) yield nesting;
      yield pieces("bytes", 0.05, file, evenCuts(file));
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
  const highByte = newline.indexOf(0);
  const endsLine = (at: number): boolean =>
    bytes[at - 2] === newline[0] && bytes[at - 1] === newline[1];
  const startsCharacter = (at: number): boolean => (bytes[at + highByte] & 0xfc) !== 0xdc;
  const step = Math.max(2, size / JOINTS);
  const cutsWhere = (isCut: (at: number) => boolean): number[] => {
    const cuts = [2];
    for (let at = 4; at < size; at += 2) {
      if (at - cuts[cuts.length - 1] >= step && isCut(at)) cuts.push(at);
    }
    return [...cuts, size];
  };
  if (size <= 2) return;
  yield pieces("lines", 0.5, file, cutsWhere(endsLine));
  yield pieces("characters", 0.1, file, cutsWhere(startsCharacter));
}

function pieces(kind: string, chance: number, file: ParsedFile, cuts: number[]): Proposal {
  const between = (from: number, to: number): Place => ({ file, start: cuts[from], end: cuts[to] });
  return {
    kind,
    chance,
    key: [point(file, 0)],
    units: cuts.slice(1).map((_, index) => unit(between(index, index + 1))),
    keepsOne: kind !== "bytes" && cuts.length > 2,
    change: (from, to) => [erase(between(from, to))],
  };
}

/** Levels of nesting, each with both of its sides. */
function layers(file: ParsedFile, joints: readonly Joint[]): Proposal {
  const deepest = joints.reduce((best, joint) => joint.depth > best.depth ? joint : best);
  const path: Joint[] = [];
  for (const joint of joints) {
    const encloses = joint.at <= deepest.at && joint.listEnd >= deepest.listEnd;
    if (encloses && joint.depth > (path.at(-1)?.depth ?? -1)) path.push(joint);
  }
  const sides = (from: number, to: number): Place[] => [
    { file, start: path[from].at, end: path[to].at },
    { file, start: path[to].listEnd, end: path[from].listEnd },
  ];
  return {
    kind: "layers",
    chance: 0.4,
    key: [point(file, 0)],
    units: path.slice(1).map((_, index) => {
      const [left, right] = sides(index, index + 1);
      return unit(left, left.end - left.start + right.end - right.start);
    }),
    change: (from, to) => sides(from, to).map(erase),
  };
}
