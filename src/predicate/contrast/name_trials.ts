import type { Observation, Output } from "../../model/observation.ts";
import { escapeRegex } from "../masking/mask.ts";
import type { File, Vocabulary } from "../masking/vocabulary.ts";
import { transcribe } from "../output/transcript.ts";
import { compileSignature, type Signature } from "../signature/signature.ts";
import { ABSENCE } from "./words.ts";

/** Runs the command on other contents of the reducible files. */
export type RunOn = (inputs: readonly File[], isBroken?: boolean) => Promise<Observation>;

/** Each trial is a run before the search starts. A name that gets none stays. */
const MOST_TRIALS = { follow: 3, scatter: 2 };
/** Any name this short fits the hole for another, so a trial could show nothing. */
const SHORT = 2;
const LETTERS = "qzxjkvwy";

// One character a byte, so that an offset in the text is one in the file.
const bytewise = new TextDecoder("latin1");
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * The names of a signature that must stay as they are. A name may change if the message follows it
 * when it is renamed everywhere, unless its being wrong is the error. That shows when each of its
 * uses gets a name of its own: nothing defines those, and yet the message comes.
 */
export async function pinnedNames(
  signature: Signature,
  original: Observation,
  vocabulary: Vocabulary,
  run: RunOn,
): Promise<Set<string>> {
  const { names = [], shown } = signature;
  const { inputs } = vocabulary.subject;
  const texts = names.length > 0 ? inputs.map(({ bytes }) => bytewise.decode(bytes)) : [];
  const whyNot = compileSignature({ ...signature, condition: undefined });
  const { stderr, stdout } = transcribe(original);
  const taken = new Set<string>();
  const isFree = (name: string) =>
    !taken.has(name) && !vocabulary.has(name) && !stderr.includes(name) && !stdout.includes(name);

  /** The names that the message follows, if the failure is still there. */
  async function trial(tried: readonly string[], scatters: boolean): Promise<string[] | undefined> {
    taken.clear();
    const renamed = inputs.map(({ path, bytes }) => ({ path, bytes: bytes.slice() }));
    const aliases = new Map(tried.map((name) => {
      const own = variantsOf(name).filter(isFree).slice(0, scatters ? undefined : 1);
      own.forEach((alias) => taken.add(alias));
      for (const [count, [file, at]] of own.length > 0 ? usesOf(name, texts).entries() : []) {
        renamed[file].bytes.set(encoder.encode(own[count % own.length]), at);
      }
      return [name, own];
    }));
    const seen = await run(renamed);
    /** Whether the output shows the failure once all names but one are changed back. */
    const showsIt = (except?: string) => {
      const back = (output: Output): Output => {
        let text = decoder.decode(output.bytes);
        for (const name of tried.filter((name) => name !== except)) {
          for (const alias of aliases.get(name)!) text = text.replaceAll(alias, name);
        }
        return { ...output, bytes: encoder.encode(text) };
      };
      return !whyNot(transcribe({ ...seen, stdout: back(seen.stdout), stderr: back(seen.stderr) }));
    };
    return showsIt() ? tried.filter((name) => !showsIt(name)) : undefined;
  }

  const isUsedOnce = (name: string) => usesOf(name, texts).length === 1;
  const isDenied = (name: string) =>
    shown.some((line) => line.includes(name) && ABSENCE.test(line));
  const mayBeWrong = (name: string) =>
    !vocabulary.defines(name) || !isUsedOnce(name) && isDenied(name);
  // The only use of a name that nothing defines is scattered already.
  const open = names.filter((name) => !(isUsedOnce(name) && mayBeWrong(name)));
  const short = open.filter((name) =>
    name.length <= SHORT && !(mayBeWrong(name) && isDenied(name))
  );
  const free = new Set<string>();

  const groups = [open.filter(({ length }) => length > SHORT)];
  for (let count = 0; count < MOST_TRIALS.follow && groups[0]?.length; count++) {
    const group = groups.shift()!;
    const followed = await trial(group, false);
    followed?.forEach((name) => free.add(name));
    const half = group.length >> 1;
    if (!followed && half > 0) groups.push(group.slice(0, half), group.slice(half));
  }
  const suspects = [...free].filter(mayBeWrong);
  for (const [count, name] of suspects.entries()) {
    if (count >= MOST_TRIALS.scatter || (await trial([name], true))?.length) free.delete(name);
  }
  return new Set(names.filter((name) => !free.has(name) && !short.includes(name)));
}

/** The file and offset of each use. */
function usesOf(name: string, texts: readonly string[]): [number, number][] {
  const spelt = escapeRegex(bytewise.decode(encoder.encode(name)));
  const whole = new RegExp(`(?<!\\w)${spelt}(?!\\w)`, "g");
  return texts.flatMap((text, file) =>
    Array.from(text.matchAll(whole), ({ index }): [number, number] => [file, index])
  );
}

/** The same name with other last letters, so that its length, case and any prefix stay. */
function variantsOf(name: string): string[] {
  const [, stem, tail] = /^(.+)\w\w(\W*)$/.exec(name) ?? [];
  if (!stem) return [];
  const ends = [...LETTERS].flatMap((last) => [...LETTERS].map((first) => first + last));
  return ends.map((other) => stem + (/[a-z]/.test(name) ? other : other.toUpperCase()) + tail);
}
