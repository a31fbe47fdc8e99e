import { packageFileAt } from "../../passes/manifests/formats.ts";
import type { Position } from "../../model/hints.ts";
import type { DirectCall, Failure } from "../../predicate/failure.ts";
import { selectPasses } from "../../search/catalog.ts";
import { fromByteString } from "../../source/byte_string.ts";
import { unedited } from "../../source/candidate.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { encode } from "../../source/utf8.ts";
import { isCode, parsed } from "../cause/project_files.ts";
import { Judge } from "../judge/judge.ts";
import { isHit } from "../judge/judgement.ts";
import { otherSecrets } from "../secrets/hint_filter.ts";
import type { StartUpContext } from "../startup/context.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import type { Dialect } from "./dialect.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";
import { readRecording, type Recording } from "./recording.ts";
import { withoutSecrets } from "./without_secrets.ts";
import { writeCalls } from "./write_calls.ts";

const DIALECTS = [javascript, python];
/** A program that records its calls may take this many times its limit. */
const RECORDING_FACTOR = 5;

/**
 * Records how the user's code calls a dependency that fails, and writes a file that makes only
 * those calls. It gives the first such file that shows the failure, or a clause that says why there
 * is none. `positions` are the places in the user's files that the failure names, innermost first.
 */
export async function findDirectCall(
  failure: Failure,
  positions: readonly Position[],
  context: StartUpContext,
): Promise<DirectCall | string> {
  const { plan: { options }, snapshot, snapshot: { files }, trials } = context;
  const named = positions.flatMap(({ path }) => files.filter((file) => file.path === path))
    .filter(isCode);
  const [dialect] = (named.length ? named : files)
    .flatMap(({ path }) => DIALECTS.filter((one) => one.files.test(path)));
  if (!dialect) return "calls are recorded only in JavaScript and Python";
  if (!selectPasses(options).has("extract")) return "the pass extract is left out";
  if (files.some((file) => parsed(file).text.includes("mbr:keep-begin"))) {
    return "some lines are to be kept";
  }
  const first = await record(dialect, context);
  const again = first && await record(dialect, context, otherSecrets(snapshot));
  if (!first || !again) return "no call of it could be recorded";

  const main = first.main?.replaceAll("\\", "/");
  const entry = [main, `${main}.js`, named.at(-1)?.path]
    .map((path) => files.find((file) => file.path === path))
    .find((file) => file && dialect.files.test(file.path));
  if (!entry) return "the command starts none of the reducible files";
  const texts = writeCalls(withoutSecrets(first, again, snapshot), dialect.syntaxOf(parsed(entry)));
  const interpreter = /^#!.*\n/.exec(parsed(entry).text)?.[0] ?? "";
  const judge = new Judge(failure, trials);
  for (const kept of companions(files, entry, dialect, options.keepFiles)) {
    for (const text of texts) {
      const call = { path: entry.path, text: interpreter + text, kept };
      if (isHit(await judge.judge(unedited(filesWith(call, files))))) return call;
    }
  }
  return "its recorded calls alone do not fail";
}

/** What is left of the original files once the call stands alone. */
export function filesWith({ path, text, kept }: DirectCall, original: FileSet): FileSet {
  const stays = new Set(kept);
  return original.flatMap((file) =>
    file.path === path ? { path, bytes: encode(text) } : stays.has(file.path) ? file : []
  );
}

async function record(
  dialect: Dialect,
  { snapshot, trials }: StartUpContext,
  variables?: Readonly<Record<string, string>>,
): Promise<Recording | undefined> {
  const files = snapshot.files.map((file) => {
    const text = dialect.files.test(file.path) && dialect.instrumented(parsed(file));
    return text ? { path: file.path, bytes: fromByteString(text) } : file;
  });
  const variation = variables && { env: { ...snapshot.env, ...variables } };
  const limit = RECORDING_FACTOR * trials.limit(MAIN_COMMAND);
  return readRecording(await trials.once(unedited(files), MAIN_COMMAND, { variation }, limit));
}

/** The other files to try a call with: the manifests, and then also those that it may read. */
function companions(
  files: FileSet,
  entry: SourceFile,
  dialect: Dialect,
  keepsFiles = false,
): string[][] {
  const paths = files.filter((file) => file !== entry).map(({ path }) => path);
  if (keepsFiles) return [paths];
  const manifests = paths.filter((path) => packageFileAt(path));
  const data = paths.filter((path) => packageFileAt(path) || !dialect.files.test(path));
  return data.length > manifests.length ? [manifests, data] : [manifests];
}
