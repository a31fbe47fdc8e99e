import { CLOCK, DATE } from "../masking/shapes.ts";
import { MAX_LINE } from "../output/find_errors.ts";
import { STREAMS, type Transcript } from "../output/transcript.ts";
import type { Stream } from "../rules/rules.ts";

/** A line of output without its margin, or one field of a JSON record. */
export interface Line {
  readonly stream: Stream;
  /** The line of the stream that it is on, from 0. */
  readonly at: number;
  /** As it was printed. */
  readonly raw: string;
  /** Never empty. */
  readonly text: string;
  readonly indent: number;
  readonly followsBlank: boolean;
  /** Whether it stands beside a pointer into quoted source, as in `^^^ expected a type`. */
  readonly isLabel: boolean;
  /** The level of a log's line or of a record, in lower case. */
  readonly level?: string;
  /** The fields of one JSON record share this. */
  readonly record?: object;
}

type Piece = Pick<Line, "raw" | "level" | "record">;

/** The time that starts a line of a log, with the process and the thread on either side of it. */
export const STAMP = new RegExp(
  [
    String
      .raw`^(?:(?:time|ts)=)?[^a-z']{0,24}?${CLOCK}[\]"]?(?: +\[?\d+(?:[#:]\d+)?\]?:?(?= )| \S+ [\w.-]+\[\d+\]:)?`,
    String.raw`^\[? *${DATE}[ T]\d\d:\d\d\]?(?= )`,
    // Without seconds, since the start, or only a process. MoonBit's codes look like the last.
    String.raw`^(?:\[ *\d[\d.:]* ?m?s?\]|[\w.-]+\[\d+\]:)(?= [A-Za-z]{2})(?! Error)`,
  ].join("|"),
);
/** As in `[ERROR] `, which a build tool puts before each line, of quoted source too. */
const TAG = /^ ?\[(error|fatal|warn(?:ing)?|info|debug|trace)\](?: |$)/i;
/** What a tool puts before each line of a report: a box, pytest's `E`, TAP's `#`, a process. */
const MARGIN = /^\s*(?:(?:[|│┃·:%]|E(?= {3}|$)|#|==\d+==)(?= |$)|==\d+==)?\s*/;
const POINTER = /^(?:[-~_| ]*\^[-~^]*|[|│ ]*(?:[╰└]─+▶?|`-{2,})) +(?=\S)/;

const JSON_START = /^\s*\[?\s*\{\s*"/;
const FIELD = /"([\w@.$-]+)":\s*(?:"((?:[^"\\]|\\.)*)"|(-?[\d.]+))/g;
const LEVEL = /^(?:level|lvl|severity|levelname)$/i;
/** Fields that say where and when, or give advice. */
const CIRCUMSTANCE =
  /time|^ts$|date|elapsed|duration|^[pt]?id$|(?:trace|span|request)_?id|host|thread|file|path|ur[li]|source|rendered|suggest|fix|help|hint/i;
/** The other numbers are positions and counts. */
const TELLING_NUMBER = /code|status|errno|expected|actual/i;

const read = new WeakMap<Transcript, readonly Line[]>();

/** The lines of a run, stderr first. Reading them needs no knowledge of the tool or the input. */
export function readLines(transcript: Transcript): readonly Line[] {
  const lines = read.get(transcript) ??
    STREAMS.flatMap((stream) => [...linesIn(transcript[stream], stream)]);
  read.set(transcript, lines);
  return lines;
}

function* linesIn(output: string, stream: Stream): Generator<Line> {
  const isOneDocument = /^[[{]\n\s*["{]/.test(output) && /\n[\]}]$/.test(output.trimEnd());
  let followsBlank = false;
  for (const [at, whole] of (isOneDocument ? [output] : output.split("\n")).entries()) {
    const pieces = JSON_START.test(whole) ? whole.split(/\}\s*,\s*\{/).flatMap(fieldsOf) : [];
    const isJson = pieces.length > 0 || JSON_START.test(whole) && /"time\w*":/i.test(whole);
    for (const piece of isJson ? pieces : [{ raw: whole } as Piece]) {
      const raw = piece.raw.slice(0, MAX_LINE).trimEnd();
      const tagged = raw.replace(STAMP, "");
      const level = piece.level ?? TAG.exec(tagged)?.[1].toLowerCase();
      const stamped = tagged.replace(TAG, "");
      const indent = MARGIN.exec(stamped)![0].length;
      const text = stamped.slice(indent).replace(POINTER, "");
      const isLabel = text.length < stamped.length - indent;
      if (text) yield { ...piece, raw, stream, at, text, indent, followsBlank, isLabel, level };
      followsBlank = !text;
    }
  }
}

/** The text stays escaped but for its lines and tabs, so that a regex for it also finds it in the output. */
function fieldsOf(json: string): Piece[] {
  const fields = Array.from(json.matchAll(FIELD), ([raw, key, text]) => ({ raw, key, text }));
  const linesOf = (text: string) =>
    text.replace(/\\n$/, "").split(/(?<!\\)\\n/).map((line) => line.replace(/(?<!\\)\\t/g, "\t"));
  // A record that only wraps a line of output, as those of `go test -json` do, is that line.
  const wrapped = fields.find(({ key, text }) => /^output$/i.test(key) && text?.endsWith("\\n"));
  if (wrapped) return linesOf(wrapped.text).map((raw) => ({ raw }));
  const level = fields.find(({ key }) => LEVEL.test(key))?.text?.toLowerCase();
  if (!level && !fields.some(({ key, text }) => text?.includes(" ") || /err/i.test(key))) return [];
  const record = {};
  return fields.filter(({ key }) => !CIRCUMSTANCE.test(key) && !LEVEL.test(key))
    .flatMap(({ raw, key, text }) => {
      if (text === undefined) return TELLING_NUMBER.test(key) ? raw : [];
      return text.includes(" ") ? linesOf(text) : raw;
    })
    .map((raw) => ({ raw, level, record }));
}
