import { Refusal } from "../../model/refusal.ts";
import type { Contents } from "../../report/run_summary.ts";
import { looksBinary } from "../../report/safe_text.ts";
import { realFiles } from "../../source/argument_list.ts";
import { toByteString } from "../../source/byte_string.ts";
import { type FileSet, type SourceFile, totalBytes } from "../../source/file_set.ts";
import type { Decoding } from "../../views/view.ts";
import type { Setup } from "../run/setup.ts";
import { isText } from "./weight.ts";
import { isSecret, MOST_DEPTH, Opener, roomFor } from "./opener.ts";
import { ConfinedPrograms, openerFor, projectOf } from "./programs.ts";

/** A run that was stopped early may have a whole project left. */
const MOST_SHOWN = { files: 200, bytes: 16 * 2 ** 20 };
const INSIDE = ".decoded";
/** The milliseconds that outside decoders get, after a stop and after a normal end. */
const GRACE = { stopped: 2000, ended: 30_000 };

/** Decodes a result for its reports, and finds the secret files in it and in the original. */
export async function contentsOf(
  best: FileSet,
  setup: Setup,
  isStopped: boolean,
): Promise<Contents> {
  const signal = AbortSignal.timeout(isStopped ? GRACE.stopped : GRACE.ended);
  const project = projectOf(setup);
  const programs = new ConfinedPrograms(project, signal);
  try {
    // First, so that the original and the result are not both held decoded.
    const withheldOriginals = await secretFilesIn(setup.snapshot.files);
    const result = await unpackAll(realFiles(best), openerFor(project, programs));
    const shown = [...result.values()].flat().filter((file) => !isSecret(file));
    let room = MOST_SHOWN.bytes;
    return {
      decoded: shown.filter(({ bytes }) => (room -= bytes.length) >= 0).slice(0, MOST_SHOWN.files),
      withheld: setup.plan.options.noViews ? await secretFilesIn(best) : secretsByHolder(result),
      withheldOriginals,
    };
  } finally {
    await programs.close();
  }
}

/** The secret files in each archive. No option turns this off, since it guards against leaks. */
export async function secretFilesIn(files: FileSet): Promise<Map<string, FileSet>> {
  const archives = files.filter(({ bytes }) => looksBinary(bytes));
  return secretsByHolder(await unpackAll(archives, new Opener({})));
}

function secretsByHolder(unpacked: Map<string, FileSet>): Map<string, FileSet> {
  const secrets = Array.from(unpacked, ([path, files]) => [path, files.filter(isSecret)] as const);
  return new Map(secrets.filter(([, files]) => files.length > 0));
}

/**
 * What is inside each file, up to `room` bytes in all. Parts that can be read in their file as it is,
 * like Markdown's code, are left out unless `withLegible` is set.
 */
export async function unpackAll(
  files: FileSet,
  opener: Opener,
  { room = roomFor(files), withLegible = false } = {},
): Promise<Map<string, FileSet>> {
  async function unpack(file: SourceFile, folder: string, depth: number): Promise<SourceFile[]> {
    const decoding = depth < MOST_DEPTH && await firstDecoding(file, opener, room);
    if (!decoding || !withLegible && isLegible(file, decoding)) return [];
    room -= totalBytes(decoding.files);
    const found: SourceFile[] = [];
    for (const { path, bytes } of decoding.files.filter(({ path }) => path !== decoding.frame)) {
      const part = { path: `${folder}/${path}`, bytes };
      // A text is shown itself too, so what is inside it needs a folder of another name.
      const isKept = isText(part) || isSecret(part);
      const inner = await unpack(part, isKept ? `${part.path}${INSIDE}` : part.path, depth + 1);
      for (const one of isKept || inner.length === 0 ? [part, ...inner] : inner) found.push(one);
    }
    return found;
  }
  const unpacked = new Map<string, FileSet>();
  for (const file of files) unpacked.set(file.path, await unpack(file, file.path, 0));
  return unpacked;
}

/** The path that the search has for a file of `unpackAll`. */
export function inSearch(path: string): string {
  return path.replaceAll(`${INSIDE}/`, "/");
}

async function firstDecoding(file: SourceFile, opener: Opener, room: number) {
  for (const view of opener.viewsOf(file)) {
    // A full disk may keep a program from running, and must not cost the reports.
    const decodings = await opener.decode(file, view, room).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (Array.isArray(decodings) && decodings.length > 0) return decodings[0];
  }
}

/** Whether its parts stand in a text as they are, like the code in Markdown. */
export function isLegible(file: SourceFile, { files, frame }: Decoding): boolean {
  if (frame === undefined) return false;
  const squeezed = (bytes: Uint8Array) => toByteString(bytes).replace(/[ \t]/g, "");
  const text = squeezed(file.bytes);
  return files.every(({ path, bytes }) => path === frame || text.includes(squeezed(bytes)));
}
