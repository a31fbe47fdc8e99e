import { wordsOf } from "../masking/code_spans.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { OVERFLOW } from "../signature/pinned_stacks.ts";
import { type Anchor, hasTests, isDiagnostic } from "./anchor.ts";
import { isOwnFrame, MACHINERY, maskFrame } from "./frames.ts";
import type { Said } from "./roles.ts";
import { ALARM, COMPLAINT, LABELLED_VALUE, REASON, TEST_MARK, VALUE } from "./words.ts";

/** Each line that is kept holds some of the input in place, so there are limits. */
const MOST = { read: 80, reasons: 6, shared: 2, values: 16, frames: 2, crashFrames: 3 };
const ASSERTION = /assert|\bexpect\(/i;
const RULER = /^([-=_⎯─])\1{7}/;

/** The lines of one report after its first: those that go on to say why. */
export class Passage {
  /** Whether it tells of a failed test or assertion, whose values are the bug. */
  readonly isAssertion: boolean;
  readonly #first: Said;
  readonly #isDiagnostic: boolean;
  /** All lines up to the next report. */
  readonly rest: readonly Said[];

  constructor(
    private readonly said: readonly Said[],
    private readonly anchor: Anchor,
    private readonly vocabulary: Vocabulary,
  ) {
    this.#first = said[anchor.index];
    this.#isDiagnostic = isDiagnostic(said, anchor.index, vocabulary);
    const isTest = hasTests(said);
    const after = said.slice(anchor.index + 1, anchor.index + MOST.read);
    const end = after.findIndex((_, at) => this.#startsAnother(anchor.index + 1 + at));
    const rest = end < 0 ? after : after.slice(0, end);
    const near = [this.#first, ...rest.slice(0, 6)].filter(({ role }) => role === "message");
    const { text } = this.#first;
    this.isAssertion = ASSERTION.test(text) && (!this.#isDiagnostic || isTest) ||
      /assert.*fail/i.test(text) ||
      isTest && near.some(({ text }) => VALUE.test(text) || text.endsWith(" failed")) ||
      !this.#isDiagnostic && near.filter(({ text }) => LABELLED_VALUE.test(text)).length > 1;
    // A test runner draws a line under each failure.
    const ruler = rest.findIndex(({ text }) => this.isAssertion && isTest && RULER.test(text));
    this.rest = ruler < 0 ? rest : rest.slice(0, ruler);
  }

  #startsAnother(index: number): boolean {
    const { role, stream, record, indent, text } = this.said[index];
    const first = this.#first;
    if (stream !== first.stream || record !== first.record) return true;
    if (role === "heading" || role === "warning") return true;
    if (role !== "message" || indent > first.indent || this.anchor.weight === "complaint") {
      return false;
    }
    if (this.anchor.weight === "crash") return false;
    if (TEST_MARK.test(text) && TEST_MARK.test(first.text)) return true;
    return this.#isDiagnostic
      ? !this.said[index].isLabel && isDiagnostic(this.said, index, this.vocabulary)
      : ALARM.test(text) && !/caused? /i.test(text) && this.said[index].followsBlank;
  }

  /** The reason under a diagnostic, the rest of a long message, the lines of a diff. */
  reasons(): Said[] {
    const kept: Said[] = [];
    let previous = this.#first;
    /** Whether nothing but kept lines has come since the first. */
    let isUnbroken = true;
    /** The last line at the first one's depth, and whether it was kept. */
    let isParentKept = true;
    for (const line of this.rest) {
      const isAdjacent = !line.followsBlank && (kept.at(-1) ?? this.#first) === previous;
      isUnbroken &&= isAdjacent;
      const isDeeper = line.indent > this.#first.indent;
      const keeps: boolean = line.role === "note"
        ? kept.length === 0 && !this.isAssertion && REASON.test(line.text)
        : line.role === "message" && (!isDeeper || isParentKept || this.isAssertion) &&
          this.#saysWhy(line, {
            isUnbroken,
            isBelow: isDeeper && isParentKept,
            continues: (kept.at(-1) ?? this.#first) === previous && previous.text.endsWith(":"),
          });
      if (keeps) kept.push(line);
      if (!isDeeper && line.role !== "quote" && line.role !== "frame") isParentKept = keeps;
      previous = line;
    }
    // A control may have failed for the same reason, so the nearest lines stay whatever it printed.
    return kept.filter(({ isBoilerplate }, at) => !isBoilerplate || at < MOST.shared)
      .slice(0, this.isAssertion ? MOST.values : MOST.reasons);
  }

  #saysWhy(
    { text, stream, isLabel, record }: Said,
    { isUnbroken, isBelow, continues }: Record<"isUnbroken" | "isBelow" | "continues", boolean>,
  ): boolean {
    if (continues || isLabel || record) return true;
    if (this.isAssertion) return VALUE.test(text) || isUnbroken && !/^[[{(]$/.test(text);
    const words = wordsOf(text);
    const own = words.filter((word) => !this.vocabulary.has(word));
    // Source that the tool has printed in its own way, or instructions made from it.
    if (own.length === 0 && !(isUnbroken && words.length === 1) || / = /.test(text)) return false;
    if (/^\W*(?:caused by|reason|because|details?)\b/i.test(text)) return true;
    const { weight } = this.anchor;
    if (isUnbroken) {
      return isBelow || !this.#isDiagnostic && (stream === "stderr" || weight === "crash") ||
        COMPLAINT.test(text) || weight === "complaint" && this.#isDiagnostic && hasTests(this.said);
    }
    const complains = ALARM.test(text) || COMPLAINT.test(text);
    if (weight === "crash") return complains || isBelow && !this.#hasFrames;
    return isBelow && (complains || /^[\w ]+: \S/.test(text)) && !this.#isAfterLabel(text);
  }

  get #hasFrames(): boolean {
    return this.rest.some(({ role }) => role === "frame");
  }

  /** The first label of a snippet says what is wrong. The others point at code that may go. */
  #isAfterLabel(text: string): boolean {
    const label = this.rest.findIndex(({ isLabel }) => isLabel);
    return label >= 0 && label < this.rest.findIndex((line) => line.text === text);
  }

  /** The top frames of its stack, above those of the input. */
  frames(): Said[] {
    if (this.isAssertion && this.anchor.weight !== "crash" || OVERFLOW.test(this.#first.text)) {
      return [];
    }
    const { index, weight } = this.anchor;
    // A stack that is printed before its message has its top frame last.
    const above = stackAt(this.said.slice(Math.max(0, index - MOST.read), index).toReversed(), 0);
    const stack = above.length > 0
      ? above
      : stackAt(this.rest, this.rest.findIndex(({ role }) => role === "frame"));
    const own = stack.findIndex(({ text }) => isOwnFrame(text, this.vocabulary));
    return stack.slice(0, own < 0 ? undefined : own)
      .filter(({ text }) => !MACHINERY.test(text) && maskFrame(text))
      .slice(0, weight === "crash" ? MOST.crashFrames : MOST.frames);
  }
}

function stackAt(lines: readonly Said[], start: number): Said[] {
  const from = start < 0 ? [] : lines.slice(start);
  const end = from.findIndex(({ role, followsBlank }, at) =>
    role !== "frame" && role !== "quote" || at > 0 && followsBlank
  );
  return from.slice(0, end < 0 ? undefined : end).filter(({ role }) => role === "frame");
}
