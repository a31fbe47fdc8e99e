import { type Mask, maskClue } from "../masking/mask.ts";
import { likest, varyingWords } from "../masking/varying_words.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";
import { withoutAdvice } from "../output/find_errors.ts";
import type { Transcript } from "../output/transcript.ts";
import { maskFrame } from "./frames.ts";
import { type Line, readLines } from "./lines.ts";
import type { KeptLine } from "./telling_lines.ts";
import { CRASH } from "./words.ts";

/** A path with its position, or a position alone, before a message. The group is the path. */
const LEAD = /^(?:([^\s:]+)(?::\d+(?::\w+)*)?(?::in [^:]+)?: +|line \d+: +|\d+:\d+ +)(?=.*\p{L})/u;
/** Where a line was cut to fit the terminal depends on the names before it. */
const CUT = /(?:\.\.\.|…)$/;

/** Masks a line, less what `others`, more runs of the same input, do not share. */
export function maskLine(
  line: KeptLine,
  others: readonly Transcript[],
  vocabulary: Vocabulary,
): Mask {
  const frame = line.role === "frame" && maskFrame(line.text);
  if (frame) return frame;
  const rank = CRASH.test(line.text) ? "crash" : "vague";
  if (line.role === "quote") {
    const text = line.text.replace(/^>? *(?:\d+ *[|│┃:])?\s*/, "");
    const mask = maskClue({ text, keep: "source" }, { rank, code: [] }, vocabulary);
    return { ...mask, pattern: `.*${mask.pattern}.*`, shown: `near ${text}` };
  }
  const whole = withoutLead(line.text, vocabulary);
  const text = withoutAdvice(whole).replace(CUT, "") || whole;
  const varying = varyingWords(text, others.map((other) => textIn(other, line)));
  const keep = line.isExact ? "exact" : "masked";
  const mask = maskClue({ text, keep }, { rank, code: [] }, vocabulary, varying);
  const [before, after] = [whole !== line.text, text !== whole].map((isCut) => isCut ? ".*" : "");
  const pattern = before + mask.pattern + after;
  if (!line.notAt) return { ...mask, pattern };
  const shown = `${mask.shown}, but not at ${line.notAt}`;
  return { ...mask, pattern: `(?!.*${line.notAt}\\b)${pattern}`, shown };
}

/** Drops the program's path, and the place or shell function in the input. A place in the tool is part of the message. */
export function withoutLead(text: string, vocabulary: Vocabulary): string {
  const [lead, path] = LEAD.exec(text) ?? [];
  if (!lead) return text;
  const isProgram = /^\.?\/[^:]*: +$/.test(lead);
  const goes = !path || isProgram || vocabulary.isInput(path.replace(/\(\d.*/, "")) ||
    /^\w+$/.test(path) && vocabulary.spells(`${path}() {`);
  return goes ? withoutLead(text.slice(lead.length), vocabulary) : text;
}

/** The text of the same line in another run. */
function textIn(run: Transcript, { text, stream }: Line): string {
  const lines = readLines(run).filter((other) => other.stream === stream);
  return likest(text, lines, (other) => other.text)?.text ?? "";
}
