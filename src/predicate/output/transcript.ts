import type { Observation, Outcome } from "../../model/observation.ts";
import { maskFolder } from "../../model/mask_folder.ts";
import { FAMILIES } from "../formats/families.ts";
import type { Family } from "./format.ts";
import type { Stream } from "../rules/rules.ts";

/** An observation as text, without what differs between terminals and copies. */
export interface Transcript {
  readonly outcome: Outcome;
  readonly stdout: string;
  readonly stderr: string;
  readonly truncated: Readonly<Record<Stream, boolean>>;
}

/** Stderr comes first: that is where most tools say what went wrong. */
export const STREAMS: readonly Stream[] = ["stderr", "stdout"];

const decoder = new TextDecoder();

// Colours and cursor moves, hyperlinks, and the character set reset that `tput sgr0` sends.
// deno-lint-ignore no-control-regex
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)/g;

/** Makes CRLF into LF, drops colour codes, and masks the folders of this run. */
export function normalise(text: string, folders?: Observation["folders"]): string {
  let clean = text.replace(ESCAPES, "").replaceAll("\r\n", "\n");
  // One folder's path may start with the other's, so the longer goes first.
  const masks = Object.entries(folders ?? {}).sort(([, a], [, b]) => b.length - a.length);
  for (const [name, path] of masks) {
    if (path === "") continue;
    clean = maskFolder(clean, path, `<${name}>`);
  }
  return clean;
}

const transcripts = new WeakMap<Observation, Transcript>();

/** The same object for the same observation, so that its output is read only once. */
export function transcribe(observation: Observation): Transcript {
  if (!transcripts.has(observation)) transcripts.set(observation, lazyTranscript(observation));
  return transcripts.get(observation)!;
}

const unformatted = new WeakSet<Transcript>();

/** A copy of a run that is read with every format switched off, to measure contrast alone. */
export function withoutFormats(observation: Observation): Observation {
  const copy = { ...observation };
  unformatted.add(transcribe(copy));
  return copy;
}

export function formatsOf(transcript: Transcript): readonly Family[] {
  return unformatted.has(transcript) ? [] : FAMILIES;
}

function lazyTranscript({ outcome, stdout, stderr, folders }: Observation): Transcript {
  let out: string | undefined;
  let err: string | undefined;
  // Lazy, because an exit code alone settles most verdicts.
  return {
    outcome,
    get stdout() {
      return out ??= normalise(decoder.decode(stdout.bytes), folders);
    },
    get stderr() {
      return err ??= normalise(decoder.decode(stderr.bytes), folders);
    },
    truncated: { stdout: stdout.truncated, stderr: stderr.truncated },
  };
}

/** The last few lines that the command printed, as evidence in a message. */
export function excerpt(transcript: Transcript, count = 3): string[] {
  const text = transcript.stderr.trim() || transcript.stdout.trim();
  const lines = text.slice(-4000).split("\n").filter((line) => line.trim() !== "");
  return lines.slice(-count).map(shorten);
}

export function shorten(line: string): string {
  return line.length > 200 ? `${line.slice(0, 200)}…` : line;
}
