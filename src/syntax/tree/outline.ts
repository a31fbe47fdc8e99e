import type { ParsedFile } from "../parsed_file.ts";
import { Kind, scanInSteps } from "../scan/scanner.ts";

/** A good place to cut: between items, and as shallow as any nearby. */
export interface Joint {
  readonly at: number;
  readonly depth: number;
  /** Where the bracket that closes its list stands, or the end of the file. */
  listEnd: number;
}

export const JOINTS = 4096;
const known = new WeakMap<ParsedFile, readonly Joint[]>();

/** About `JOINTS` evenly spread joints, from one scan that keeps no tokens, so it suits any size. */
export function outline(file: ParsedFile): readonly Joint[] {
  Array.from(outlineInSteps(file));
  return known.get(file) ?? [];
}

/** Does the work of `outline` ahead of time, with pauses. */
export function* outlineInSteps(file: ParsedFile): Generator<void> {
  if (known.has(file)) return;
  const { text, language } = file;
  const isMarkup = language.profile.statements === "markup";
  const endsAtLine = language.profile.statements !== "semicolon";
  const grain = text.length / JOINTS;
  const joints: Joint[] = [{ at: 0, depth: 0, listEnd: text.length }];
  const unclosed: Joint[] = [];
  let depth = 0;
  let windowEnd = grain;
  let bestAt = -1;
  let bestDepth = 0;
  let bestCost = Infinity;

  const consider = (at: number, penalty: number): void => {
    if (depth + penalty >= bestCost) return;
    [bestAt, bestDepth, bestCost] = [at, depth, depth + penalty];
  };
  const leave = (at: number): void => {
    depth--;
    while (unclosed.length && unclosed[unclosed.length - 1].depth > depth) {
      unclosed.pop()!.listEnd = at;
    }
    if (bestDepth > depth) [bestAt, bestCost] = [-1, Infinity];
  };

  yield* scanInSteps(text, language, (kind, start, end) => {
    const first = text.charCodeAt(start);
    if (start >= windowEnd && bestAt >= 0) {
      const joint = { at: bestAt, depth: bestDepth, listEnd: text.length };
      joints.push(joint);
      unclosed.push(joint);
      [bestAt, bestCost, windowEnd] = [-1, Infinity, start + grain];
    }
    if (isMarkup) {
      if (kind === Kind.open && text.startsWith("</", start)) leave(start);
      else if (kind === Kind.close && text.startsWith("/>", start)) depth--;
      else if (kind === Kind.open && end === start + 1 && text[start] === "<") {
        consider(start, 0);
        depth++;
      }
    } else if (kind === Kind.open) {
      depth++;
      consider(end, 0.5);
    } else if (kind === Kind.close && depth > 0) leave(start);
    else if (kind === Kind.symbol && (first === 59 || first === 44)) consider(end, 0.2);
    else if (kind === Kind.space) {
      const startsLine = text.charCodeAt(end - 1) === 10;
      consider(end, startsLine && (endsAtLine || text[start - 1] === "}") ? 0 : 0.8);
    }
  });
  known.set(file, joints);
}
