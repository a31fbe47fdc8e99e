import { wordsOf } from "../masking/code_spans.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { OVERFLOW } from "../signature/pinned_stacks.ts";
import { type Anchor, hasTests, isDiagnostic } from "./anchor.ts";
import { isOwnFrame, MACHINERY, maskFrame } from "./frames.ts";
import type { Said } from "./roles.ts";
import {
  ALARM,
  ASSERTION,
  COMPARED_NUMBERS,
  COMPLAINT,
  LABELLED_VALUE,
  REASON,
  soundsWrong,
  STACK_HEADING,
  TEST_MARK,
  VALUE,
} from "./words.ts";

/** Each line that is kept holds some of the input in place, so there are limits. */
const MOST = {
  read: 80,
  reasons: 6,
  shared: 2,
  values: 16,
  frames: 2,
  crashFrames: 3,
  handlerFrames: 8,
};
const RULER = /^([-=_⎯─])\1{7}/;
export const CAUSE = /^\W*(?:caused by|cause(?=\])|reason|because|details?)\b/i;
const MOONBIT_FRAME = /^at (?:_M0|\$panic |main\.js:)/;
const FILE_NAME = /[\w./<>-]+\.\w+/g;

/** How a line stands to the first line of its report. */
interface Standing {
  /** Only kept lines have come between them. */
  readonly isUnbroken: boolean;
  /** No blank line has come between them. */
  readonly isSameParagraph: boolean;
  /** It is indented under the first line, or under another that is kept. */
  readonly isBelow: boolean;
  /** It follows a kept line that ends in a colon, or in the `: |` of YAML. */
  readonly continues: boolean;
  /** A label has come before it. */
  readonly followsLabel: boolean;
}

/** One report: its first line, and those that go on to say why. */
export class Passage {
  /** Whether it tells of a failed test or assertion, whose values are the bug. */
  readonly isAssertion: boolean;
  /** All lines after the first, up to the next report. */
  readonly rest: readonly Said[];
  readonly #first: Said;
  readonly #isDiagnostic: boolean;
  readonly #isTest: boolean;

  constructor(
    private readonly said: readonly Said[],
    private readonly anchor: Anchor,
    private readonly vocabulary: Vocabulary,
  ) {
    this.#first = said[anchor.index];
    this.#isDiagnostic = isDiagnostic(said, anchor.index, vocabulary);
    this.#isTest = hasTests(said);
    const after = said.slice(anchor.index + 1, anchor.index + MOST.read);
    const rest = upTo(after, (_, at) => this.#startsAnother(anchor.index + 1 + at));
    this.isAssertion = this.#compares(rest);
    // A test runner draws a line under each failure.
    this.rest = upTo(rest, ({ text }) => this.isAssertion && this.#isTest && RULER.test(text));
  }

  #startsAnother(index: number): boolean {
    const { role, stream, record, indent, text, isLabel, followsBlank } = this.said[index];
    const first = this.#first;
    if (stream !== first.stream || record !== first.record) return true;
    if (role === "heading" || role === "warning" || first.isLabel && followsBlank) return true;
    if (role !== "message" || indent > first.indent || isLabel) return false;
    if (TEST_MARK.test(text) && TEST_MARK.test(first.text)) return true;
    if (ASSERTION.test(first.text) && /^(?!Assert)[\w.]+(?:Error|Exception)\b/.test(text)) {
      return true;
    }
    const { weight } = this.anchor;
    // The lines of one test's log all have a place.
    if (weight === "complaint" && this.#isTest) return false;
    if (isDiagnostic(this.said, index, this.vocabulary)) {
      return this.#isDiagnostic || weight === "crash" || weight === "tool";
    }
    return weight !== "crash" && followsBlank && ALARM.test(text) && !CAUSE.test(text);
  }

  #compares(rest: readonly Said[]): boolean {
    const { text } = this.#first;
    const all = [this.#first, ...rest];
    const near = all.filter(({ role }, at) => at === 0 || role === "message").slice(0, 6);
    return all.some(({ role }) => role === "change") || /assert.*fail/i.test(text) ||
      ASSERTION.test(text) && (!this.#isDiagnostic || this.#isTest) ||
      this.#isTest && near.some(({ text }) => VALUE.test(text) || text.endsWith(" failed")) ||
      !this.#isDiagnostic && COMPARED_NUMBERS.test(text) ||
      !this.#isDiagnostic && near.filter(({ text }) => LABELLED_VALUE.test(text)).length > 1;
  }

  /** The reason under a diagnostic, the rest of a long message, the lines of a diff. */
  reasons(): Said[] {
    const kept: Said[] = [];
    let previous = this.#first;
    let [isUnbroken, isSameParagraph, followsLabel] = [true, true, this.#first.isLabel];
    /** Whether the last line at the first one's depth was kept. */
    let isParentKept = true;
    for (const line of this.rest) {
      const followsKept = (kept.at(-1) ?? this.#first) === previous;
      const isDeeper = line.indent > this.#first.indent;
      isSameParagraph &&= !line.followsBlank;
      isUnbroken &&= followsKept && isSameParagraph;
      const standing: Standing = {
        isUnbroken,
        isSameParagraph,
        isBelow: isDeeper && isParentKept,
        continues: followsKept && /:(?: [|>]-?)?$/.test(previous.text),
        followsLabel,
      };
      const keeps = line.role === "change" ||
        line.role === "note" && kept.length === 0 && !this.isAssertion && REASON.test(line.text) ||
        line.role === "message" && this.#saysWhy(line, standing);
      if (keeps) kept.push(line);
      if (!isDeeper && line.role !== "quote" && line.role !== "frame") isParentKept = keeps;
      isParentKept &&= !STACK_HEADING.test(line.text);
      followsLabel ||= line.isLabel;
      previous = line;
    }
    // A control may have failed for the same reason, so the nearest lines stay whatever it printed.
    return kept.filter(({ isBoilerplate }, at) => !isBoilerplate || at < MOST.shared)
      .slice(0, this.isAssertion ? MOST.values : MOST.reasons);
  }

  #saysWhy({ text, stream, indent, isLabel, record }: Said, standing: Standing): boolean {
    const { isUnbroken, isSameParagraph, isBelow, continues, followsLabel } = standing;
    if (continues || record) return true;
    if (this.isAssertion) return VALUE.test(text) || isUnbroken && !/^[[{(]$/.test(text);
    // The first label of a snippet says what is wrong. The others point at code that may go.
    if (followsLabel || isLabel) return !followsLabel;
    if (this.#isCode(text, isUnbroken) || indent > this.#first.indent && !isBelow) return false;
    if (CAUSE.test(text) || isBelow && isSameParagraph) return true;
    const { weight } = this.anchor;
    const complains = soundsWrong(text);
    if (isUnbroken) {
      if (complains || weight === "crash" || this.#isTest) return true;
      // Stdout goes on with results, and a tool goes on to the next file.
      const namesInput = text.match(FILE_NAME)?.some((name) => this.vocabulary.isInput(name));
      return stream === "stderr" && !namesInput || /^[A-Za-z ]+: \S/.test(text) && !namesInput;
    }
    if (weight === "crash") return complains || isBelow && !this.rest.some(isFrame);
    return complains && (isBelow || this.#isDiagnostic || stream === "stderr") ||
      isBelow && /^[\w ]+: \S/.test(text);
  }

  /** Whether a line is source that the tool has printed in its own way, or code made from it. */
  #isCode(text: string, isUnbroken: boolean): boolean {
    const words = wordsOf(text);
    if (/ = /.test(text) && !COMPLAINT.test(text)) return true;
    if (words.some((word) => !this.vocabulary.has(word))) return false;
    const isString = [...`"'\``].some((quote) => this.vocabulary.spells(quote + text.slice(0, 12)));
    // A lone word may be the end of a message that was too long for its line.
    return !isString && !(isUnbroken && words.length === 1);
  }

  /** The top frames of its stack, above those of the input. */
  frames(): Said[] {
    const { index, weight } = this.anchor;
    if (this.isAssertion && weight !== "crash" || OVERFLOW.test(this.#first.text)) return [];
    // A stack that is printed before its message has its top frame last.
    const above = stackAt(this.said.slice(Math.max(0, index - MOST.read), index).toReversed());
    const start = this.rest.findIndex(isFrame);
    const stack = above.length > 0 || start < 0 ? above : stackAt(this.rest.slice(start));
    // These are places in code that was generated from the input, so every edit moves them.
    const isMoonBit = this.vocabulary.subject.inputs.some(({ path }) => path.endsWith(".mbt"));
    if (isMoonBit && stack.some(({ text }) => MOONBIT_FRAME.test(text))) return [];
    const foreign = upTo(stack, ({ text }) => isOwnFrame(text, this.vocabulary));
    const isTelling = ({ text }: Said) => !MACHINERY.test(text) && maskFrame(text);
    // Above the C library's frame are those of the signal's handler, which may have no names.
    const handler = foreign.slice(0, MOST.handlerFrames).findIndex(({ text }) =>
      /\blibc\.so/.test(text)
    );
    const below = foreign.slice(handler + 1).filter(isTelling);
    return (below.length > 1 ? below : foreign.filter(isTelling))
      .slice(0, weight === "crash" ? MOST.crashFrames : MOST.frames);
  }
}

function isFrame({ role }: Said): boolean {
  return role === "frame";
}

/** The frames with which some lines start. */
function stackAt(lines: readonly Said[]): Said[] {
  const ends = ({ role, followsBlank }: Said, at: number) =>
    role !== "frame" && role !== "quote" || at > 0 && followsBlank;
  return upTo(lines, ends).filter(isFrame);
}

function upTo(lines: readonly Said[], ends: (line: Said, at: number) => boolean): Said[] {
  const end = lines.findIndex(ends);
  return lines.slice(0, end < 0 ? undefined : end);
}
