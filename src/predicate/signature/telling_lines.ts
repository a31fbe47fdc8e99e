import { findErrors, isNoise, linesOf } from "../output/find_errors.ts";
import type { Stream } from "../rules/rules.ts";
import { STREAMS, type Transcript } from "../output/transcript.ts";
import type { Vocabulary } from "../masking/vocabulary.ts";

/** A line of output in no known form of error, without the place that it starts with. */
export interface OutputLine {
  readonly stream: Stream;
  readonly text: string;
  /** Whether it has a word such as `error`, or a position. */
  readonly isAlarm: boolean;
  readonly isIndented: boolean;
}

const PLACE = /^(?:(?:[^\s:]*[./\d[][^\s:]*(?::\d+)*|line \d+): +)+(?=.*\p{L})/u;
const COMPLAINT =
  /^(?:!|\*\*\* |[✗✘×❌]|\[?E\]?[: ])|\bline \d|\b(?:in(?:valid|correct|consistent|compatible)|un(?:expected|known|defined|supported|recogni[sz]ed|terminated|able)|expected|illegal|malformed|missing|mismatch|duplicated?|conflict|corrupt(?:ed)?|overflow|violat\w+|wrong|bad|denied|exceeds?|must|cannot|not|no such|too \w+|out of)\b|n't\b/i;
/** Says that the command failed, but not why. */
const VERDICT =
  /^\W*(?:\w+: )?(?:\w+ ){0,5}(?:fail(?:ed|ure)?|abort(?:ed|ing)?|exiting|giving up|errors|problems|(?:errors?|problems?|issues?) (?:found|occurred|detected))(?: (?:in|after) [\d.]+ ?\w+)?\W*$|\b(?:exit(?:ed with)? (?:code|status)|--help|is broken)\b/i;
const ASIDE = /^warning: |^Traceback \(most/;
/** A line of a log, after its time if it has one, at a level that tells of no failure. */
const LOG =
  /^[\W\dTZ]*(?:DEBUG|TRACE|INFO|NOTICE)\b|^[\W\dTZ]*(?:[Dd]ebug|[Tt]race|[Ii]nfo|[Nn]otice) *[\]:]|\blevel"?[=:] ?"?(?:debug|trace|info)\b/;

export function withoutPlace(line: string): string {
  return line.trim().replace(PLACE, "");
}

/** Compiles a test for messages that many failures share. `blank` is a run on empty files. */
export function sharedBy(blank: Transcript | undefined): (message: string) => boolean {
  const shape = (text: string) => text.replace(/\d+/g, "0");
  const printed = blank ? shape(`${blank.stderr}\n${blank.stdout}\n`.replace(/ +$/gm, "")) : "";
  return (message) => VERDICT.test(message) || printed.includes(`${shape(message)}\n`);
}

/**
 * The lines that most likely say why a command failed, best first: its first complaint, its last
 * words and its closing verdict. Any of them may be the one, and one too many only costs size.
 */
export function tellingLines(
  transcript: Transcript,
  vocabulary: Vocabulary,
  isShared: (message: string) => boolean,
): OutputLine[] {
  const [stderr, stdout] = STREAMS.map((stream) => spokenLines(transcript, stream));
  const isSource = (text: string) =>
    vocabulary.hasLine(text) || text.startsWith('"') && vocabulary.spells(quotedStart(text));
  const isDetail = ({ text }: OutputLine) => !isShared(text) && !isSource(text);
  const complains = (line: OutputLine) => line.isAlarm || COMPLAINT.test(line.text);
  const firstComplaint = (lines: OutputLine[]) =>
    lines.find((line) => line.isAlarm && isDetail(line)) ??
      lines.find((line) => complains(line) && isDetail(line));

  const spoken = stderr.length > 0 ? stderr : stdout;
  const last = spoken.findLast((line) => !line.isIndented && isDetail(line)) ??
    spoken.findLast(isDetail);
  // Stdout is mostly results, so it takes more to count when stderr has something to say.
  const complaint = firstComplaint(stderr) ??
    firstComplaint(last?.stream === "stderr" ? stdout.filter(({ isAlarm }) => isAlarm) : stdout);
  // A later complaint is another error, which may go.
  const keepsLast = !complaint ||
    last?.stream === "stderr" && (complaint.stream === "stdout" || !complains(last));
  const verdict = spoken.findLast(({ text }) => isShared(text));
  // A verdict says that the run failed, which is little to go on however alarming its words.
  const closing = verdict && { ...verdict, isAlarm: false };
  const lines = [complaint, restOf(complaint), keepsLast ? last : undefined, closing];
  return [...new Set(lines.filter((line) => line !== undefined))];

  /** A line that ends in a colon says the rest on the next. */
  function restOf(line: OutputLine | undefined): OutputLine | undefined {
    if (!line?.text.endsWith(":")) return undefined;
    const stream = line.stream === "stderr" ? stderr : stdout;
    const next = stream[stream.indexOf(line) + 1];
    return next && isDetail(next) ? next : undefined;
  }
}

/** A tool that quotes a long statement cuts it short. */
function quotedStart(text: string): string {
  return text.slice(1, 40).replace(/\.*"?$/, "");
}

function spokenLines(transcript: Transcript, stream: Stream): OutputLine[] {
  const lines = linesOf(transcript[stream]);
  const alarms = new Set(
    findErrors(transcript).filter((finding) => finding.stream === stream).map(({ line }) => line),
  );
  return lines.flatMap((line, at) => {
    if (!/\p{L}{2}/u.test(line) || ASIDE.test(line) || LOG.test(line) || isNoise(lines, at)) {
      return [];
    }
    const text = withoutPlace(line);
    return [{ stream, text, isAlarm: alarms.has(at), isIndented: /^\s/.test(line) }];
  });
}
