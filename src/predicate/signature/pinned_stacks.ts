import type { Finding, Frame, Stack } from "../output/finding.ts";
import { frameKey, fromFault, STACK_DEPTH } from "./signature.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";

/** Where a stack overflows is chance. */
export const OVERFLOW =
  /stack.?overflow|call stack size|recursion|stack level too deep|out.?of.?memory/i;
/** Frames of a language's own library, whose lines say little about the bug. */
const RUNTIME =
  /^(?:node|ext):|^<(?:frozen|anonymous)|^native$|libsanitizer|compiler-rt|sysdeps|\/libc\.so|\/lib\/python[\d.]+\/(?!\w+-packages)|^\/rustc\/|\/go[\d.-]*\/src\//;

/** Where every program starts. In a stripped one, these are the only frames with a name. */
const START = /^(?:__libc_start\w*|_start|start_thread|_*clone3?)$/;

/** The C library's and the sanitizers' own functions, where their files do not give them away. */
const INTERNAL = /^__(?!\w+__$)|^_int_|^malloc_printerr$|^operator (?:new|delete)|^fuzzer::/;

/** The frames of the program under test, innermost first: not the runtime's, and not the input's. */
export function programFrames(stack: Stack, vocabulary: Vocabulary): Frame[] {
  const frames = aboveInput(stack, vocabulary)
    .filter(({ name, file, line }) =>
      (name || line) && !RUNTIME.test(file) && !INTERNAL.test(name)
    );
  // A sanitizer's stand-ins, such as `free`, are linked into the program without their lines.
  return frames.some(({ line }) => line) ? frames.filter(({ line }) => line) : frames;
}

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
  const [top, ...rest] = aboveInput(stack, vocabulary);
  if (!top) return [];
  const isSteady = twins.every((twin) => {
    const other = fromFault(twin.stacks.find(({ role }) => role === stack.role)?.frames ?? [])[0];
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

function aboveInput(stack: Stack, vocabulary: Vocabulary): Frame[] {
  const near = fromFault(stack.frames).slice(0, STACK_DEPTH).filter(({ name }) =>
    !START.test(name)
  );
  const firstOwn = near.findIndex(({ file, name }) =>
    file ? vocabulary.isInput(file) : vocabulary.isOwnFunction(name)
  );
  return firstOwn < 0 ? near : near.slice(0, firstOwn);
}
