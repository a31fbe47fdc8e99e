import type { Finding, Frame, Stack } from "../output/finding.ts";
import { frameKey, STACK_DEPTH } from "./signature.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";

/** Where a stack overflows is chance. */
export const OVERFLOW =
  /stack.?overflow|call stack size|recursion|stack level too deep|out.?of.?memory/i;
/** Frames of a language's own library, whose lines say little about the bug. */
const RUNTIME =
  /^(?:node|ext):|^<(?:frozen|anonymous)|^native$|libsanitizer|compiler-rt|sysdeps|\/libc\.so|\/lib\/python[\d.]+\/(?!\w+-packages)|^\/rustc\/|\/go[\d.-]*\/src\//;

/** Where every program starts. In a stripped one, these are the only frames with a name. */
const START = /^(?:__libc_start\w*|_start|start_thread|_*clone3?)$/;

/** A report's stacks, cut to the frames that identify it. `twins` are from other runs. */
export function pinnedStacks(
  finding: Finding,
  twins: readonly Finding[],
  vocabulary: Vocabulary,
): Stack[] {
  if (OVERFLOW.test(finding.clues[0].text)) return [];
  return finding.stacks
    .map((stack) => ({ ...stack, frames: pinnedFrames(stack, twins, vocabulary) }))
    .filter(({ frames }) => frames.length > 0);
}

/**
 * The frames above the input's own code: the top one, its caller, and the first that is not the
 * runtime's. Frames of the input pin nothing, since its functions get renamed and inlined.
 */
function pinnedFrames(stack: Stack, twins: readonly Finding[], vocabulary: Vocabulary): Frame[] {
  const near = stack.frames.slice(0, STACK_DEPTH).filter(({ name }) => !START.test(name));
  const firstOwn = near.findIndex(({ file, name }) =>
    file ? vocabulary.isInput(file) : vocabulary.isOwnFunction(name)
  );
  const [top, ...rest] = firstOwn < 0 ? near : near.slice(0, firstOwn);
  if (!top) return [];
  const isSteady = twins.every((twin) => {
    const other = twin.stacks.find(({ role }) => role === stack.role)?.frames[0];
    return other && frameKey(other, true) === frameKey(top, true);
  });
  // An endless recursion ends in any of its functions.
  const repeats = stack.frames.filter((frame) => frameKey(frame, true) === frameKey(top, true));
  if (!isSteady || repeats.length > STACK_DEPTH) return [];
  const caller = rest.find((frame) =>
    !RUNTIME.test(frame.file) && frame.name !== "" &&
    frameKey(frame, false) !== frameKey(top, false)
  );
  return caller ? [top, caller] : [top];
}
