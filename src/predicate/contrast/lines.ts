import { CLOCK, DATE } from "../masking/shapes.ts";
import { MAX_LINE } from "../output/find_errors.ts";
import { BEFORE_LABEL } from "../output/pointers.ts";
import { STREAMS, type Transcript } from "../output/transcript.ts";
import type { Stream } from "../rules/rules.ts";
import { JSON_START, jsonPieces, type Piece } from "./json_records.ts";

/** A line of output without its margin, or one field of a JSON record. */
export interface Line extends Piece {
  readonly stream: Stream;
  /** The line of the stream that it is on, from 0. */
  readonly at: number;
  /** Never empty. */
  readonly text: string;
  readonly indent: number;
  readonly followsBlank: boolean;
  /** Whether it stands beside a pointer into quoted source, as in `^^^ expected a type`. */
  readonly isLabel: boolean;
}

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
  const wholes = isOneDocument ? [output] : output.split("\n");
  for (const [at, whole] of wholes.entries()) {
    // After a colon, as in `Expected:`, JSON is a value.
    const mayBeRecord = JSON_START.test(whole) && !wholes[at - 1]?.endsWith(":");
    const pieces = mayBeRecord ? jsonPieces(whole) : [];
    const isJson = pieces.length > 0 || mayBeRecord && /"time\w*":/i.test(whole);
    for (const piece of isJson ? pieces : plainPieces(whole)) {
      const raw = piece.raw.slice(0, MAX_LINE).trimEnd();
      const tagged = raw.replace(STAMP, "");
      const level = piece.level ?? TAG.exec(tagged)?.[1].toLowerCase();
      const stamped = tagged.replace(TAG, "");
      const indent = MARGIN.exec(stamped)![0].length;
      const text = stamped.slice(indent).replace(BEFORE_LABEL, "");
      const isLabel = text.length < stamped.length - indent;
      if (text) yield { ...piece, raw, stream, at, text, indent, followsBlank, isLabel, level };
      followsBlank = !text;
    }
  }
}

/** A document that holds no record is read line by line. */
function plainPieces(text: string): Piece[] {
  return text.split("\n").map((raw) => ({ raw }));
}
