import { crashSignalOf } from "./expectation.ts";
import { findErrors, isNoise, linesOf, mainFinding, MAX_LINE } from "./find_errors.ts";
import type { Clue, Finding, Frame, Stack } from "./finding.ts";
import { escapeRegex, type Mask, maskClue } from "./mask.ts";
import type { Stream, TextRule } from "./rules.ts";
import { describeFrame, frameKey, functionOf, type Signature, STACK_DEPTH } from "./signature.ts";
import { STREAMS, type Transcript } from "./transcript.ts";
import { namesUnderTest } from "./under_test.ts";
import { baseName, type Vocabulary } from "./vocabulary.ts";

const UNKNOWN = "unknown";
/** Where a stack overflows is chance. */
const OVERFLOW = /stack.?overflow|call stack size|recursion|stack level too deep|out.?of.?memory/i;
/** Frames of a language's own library, whose lines say little about the bug. */
const RUNTIME =
  /^(?:node|ext):|^<(?:frozen|anonymous)|^native$|libsanitizer|compiler-rt|sysdeps|\/lib\/python[\d.]+\/(?!\w+-packages)|^\/rustc\/|\/go[\d.-]*\/src\//;

/** The signature of a run, less what `others`, more runs of the same input, do not share. */
export function inferSignature(
  transcript: Transcript,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
): Signature | undefined {
  const finding = identifying(transcript);
  if (!finding) return undefined;
  const twins = others.map(identifying).filter((twin): twin is Finding =>
    twin?.family === finding.family
  );
  const { stream, family, lacks } = finding;
  const varying = varyingWords(finding, twins);
  const clues = finding.clues.map((clue) => ({
    ...clue,
    ...maskClue(clue, finding, vocabulary, varying),
  }));
  const stacks = OVERFLOW.test(clues[0].text) ? [] : finding.stacks
    .map((stack) => ({ ...stack, frames: pinnedFrames(stack, twins, vocabulary) }))
    .filter(({ frames }) => frames.length > 0);
  const tested = (finding.isAssertion ? namesUnderTest(finding, vocabulary.subject.inputs) : [])
    .slice(0, 50).filter((name) => vocabulary.supportDefines(name)).slice(0, 3);
  const keysOf = ({ frames }: Stack) => frames.map((frame, index) => frameKey(frame, index === 0));

  return {
    family,
    stream,
    clues: clues.map(({ role, pattern }) => ({ role, pattern })),
    stacks: stacks.map((stack) => ({ role: stack.role, frames: keysOf(stack) })),
    lacks,
    tested,
    guessed: family === UNKNOWN,
    shown: [
      ...clues.map(({ role, shown }, index) => index === 0 ? shown : `${role}: ${shown}`),
      ...stacks.map((stack) => `${stack.role} ${stack.frames.map(describeFrame).join(", from ")}`),
      ...tested.length > 0 ? [`in a test of ${tested.join(", ")}`] : [],
    ],
    rules: [
      ...clues.flatMap((clue) => firstRule(clueRegexes(clue), stream, transcript)),
      ...stacks.flatMap(({ frames, heading }) =>
        frames.flatMap((frame, index) =>
          firstRule(frameRegexes(frame, index === 0, heading), stream, transcript)
        )
      ),
    ],
  };
}

/** The report that says what went wrong, or failing that the last thing that the command said. */
export function identifying(transcript: Transcript): Finding | undefined {
  const finding = mainFinding(findErrors(transcript));
  const signal = crashSignalOf(transcript.outcome);
  if (!signal) {
    const isChatter = finding?.rank === "vague" && finding.stream === "stdout";
    if (isChatter) return lastWords(transcript, ["stderr"]) ?? finding;
    return finding ?? lastWords(transcript, STREAMS);
  }
  if (finding?.rank === "crash" || finding?.rank === "exception") return finding;
  // A program that aborts has mostly just said why. Any other signal comes unannounced.
  return signal === "SIGABRT" ? lastWords(transcript, ["stderr"]) : undefined;
}

function lastWords(transcript: Transcript, streams: readonly Stream[]): Finding | undefined {
  for (const stream of streams) {
    const lines = linesOf(transcript[stream]);
    const text = lines.findLast((line, at) =>
      /\p{L}{2}/u.test(line) && !/^warning: /.test(line) && !isNoise(lines, at)
    )
      ?.trim();
    if (!text) continue;
    const clues = [{ role: "message", text, keep: "masked" as const, before: "" }];
    return {
      family: UNKNOWN,
      rank: "vague",
      stream,
      clues,
      stacks: [],
      lacks: [],
      isAssertion: false,
      code: [],
    };
  }
}

/** Numbers and random-looking words that change from run to run. Other changes are another bug. */
export function varyingWords(finding: Finding, twins: readonly Finding[]): Set<string> {
  const tokensOf = ({ clues }: Finding) =>
    clues.flatMap(({ text }) => text.match(/\d+\.\d+|\d+|\w+/g) ?? []);
  const printed = twins.map((twin) => new Set(tokensOf(twin)));
  return new Set(
    tokensOf(finding).filter((token) =>
      (/\d/.test(token) || !/^(?:[A-Z]?[a-z]+)+$|^[A-Z]+$/.test(token)) &&
      printed.some((tokens) => !tokens.has(token))
    ),
  );
}

/**
 * The frames above the input's own code: the top one, its caller, and the first that is not the
 * runtime's. Frames of the input pin nothing, since its functions get renamed and inlined.
 */
function pinnedFrames(stack: Stack, twins: readonly Finding[], vocabulary: Vocabulary): Frame[] {
  const near = stack.frames.slice(0, STACK_DEPTH);
  const firstOwn = near.findIndex(({ file, name }) =>
    file ? vocabulary.isInput(file) : vocabulary.mayChange(name)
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

/** Regexes that find a clue in the whole output, strictest first. */
function clueRegexes({ before, pattern }: Clue & Mask): string[] {
  return [`${before}${pattern}$`, `${before}${pattern}`, pattern];
}

function frameRegexes(frame: Frame, isTop: boolean, heading: string | undefined): string[] {
  const hasLine = frame.line && (isTop || !frame.name);
  const regex = hasLine
    ? `\\b${escapeRegex(baseName(frame.file))}\\D{1,9}${frame.line}\\b`
    : escapeRegex(functionOf(frame) || baseName(frame.file));
  return isTop && heading ? [`${heading}.*\\n.*\\n?.*${regex}`, regex] : [regex];
}

function firstRule(regexes: string[], stream: Stream, transcript: Transcript): TextRule[] {
  // The mark keeps `$` from matching where a long line was cut.
  const output = transcript[stream].split("\n")
    .map((line) => line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line).join("\n");
  // A wildcard at the start adds nothing, and would be tried from every character.
  const text = regexes.map((source) => source.replace(/^(?:\.|\\S)[*+](?=.)/, "")).find((source) =>
    new RegExp(source, "m").test(output)
  );
  return text === undefined ? [] : [{ kind: "regex", stream, text }];
}
