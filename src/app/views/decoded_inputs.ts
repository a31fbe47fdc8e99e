import { Refusal } from "../../model/refusal.ts";
import type { FileSet } from "../../source/file_set.ts";
import { baseName } from "../../views/names.ts";
import { unpackAll } from "./contents.ts";
import { isViewError } from "./layers.ts";
import type { Opener } from "./opener.ts";
import { ConfinedPrograms, openerFor, OWN_VIEW, type Project } from "./programs.ts";

/** A signature reads only so much of the input. */
const MOST_BYTES = 16 * 2 ** 20;

/**
 * Decodes the files that the command is about, before any test. Its output may quote their names
 * and lines, which a signature must mask. A `--decode` and `--encode` that cannot work are refused.
 */
export async function decodedInputs(project: Project, signal: AbortSignal): Promise<FileSet> {
  const { plan, snapshot: { files } } = project;
  const typed = plan.commands.flat().join(" ");
  const named = files.filter((file) => files.length === 1 || typed.includes(baseName(file)));
  const programs = new ConfinedPrograms(project, signal);
  try {
    const opener = openerFor(project, programs);
    await assertPairWorks(files, opener);
    return [...(await unpackAll(named, opener, { room: MOST_BYTES })).values()].flat();
  } finally {
    await programs.close();
  }
}

/** It is enough that it works on one file. */
async function assertPairWorks(files: FileSet, opener: Opener): Promise<void> {
  const view = opener.named(OWN_VIEW);
  let refusal: Refusal | undefined;
  for (const file of files.filter((file) => view?.claims(file))) {
    const decodings = await opener.open(file, view!, []);
    try {
      if (typeof decodings === "string") throw new Error(decodings);
      return void await decodings[0].encode(decodings[0].files);
    } catch (error) {
      if (!isViewError(error)) throw error;
      const [reason, ...details] = error.message.split("\n");
      refusal ??= new Refusal(`${file.path} cannot be decoded and encoded again: ${reason}`, {
        details,
        hint: "--decode and --encode each read stdin and write stdout, or name {in} and {out}; " +
          "give any other file that they need with --with",
      });
    }
  }
  if (refusal) throw refusal;
}
