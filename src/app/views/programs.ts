import { DELIMITER, join } from "@std/path";
import { isGranted, readVariable } from "../../evaluator/host.ts";
import { LocalRunner } from "../../evaluator/local_runner.ts";
import { describeEnding } from "../../predicate/rules/expectation.ts";
import { unedited } from "../../source/candidate.ts";
import type { SourceFile } from "../../source/file_set.ts";
import { baseName } from "../../views/names.ts";
import { pairView } from "../../views/pair.ts";
import type { Programs, View } from "../../views/view.ts";
import { LIMITS } from "../../workspace/listing/manifest.ts";
import { bytesIfReadable, mayBeSeen } from "../../workspace/looking.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import { editorCommand } from "../editors/editor_command.ts";
import { succeeded } from "../judge/judgement.ts";
import { printed } from "../judge/printed.ts";
import { type Setup, surroundingsOf } from "../run/setup.ts";
import type { StartUpContext } from "../startup/context.ts";
import type { Plan } from "../startup/plan.ts";
import { isText } from "./weight.ts";
import { Opener } from "./opener.ts";

const LIMIT_MILLISECONDS = 60_000;
const OUTPUT = "mbr-view-output";

export const OWN_VIEW = "--decode";

export type Project = Pick<StartUpContext, "plan" | "snapshot" | "surroundings">;

export function projectOf(setup: Setup): Project {
  return { ...setup, surroundings: surroundingsOf(setup) };
}

export function openerFor({ plan, snapshot }: Project, programs: Programs): Opener {
  // Under `--since` the files are lists of changes.
  const options = snapshot.before ? { noViews: true } : plan.options;
  return new Opener(options, programs, ownView(plan, snapshot));
}

/** The view of `--decode` and `--encode`: of the binary files, or of all if there are none. */
function ownView({ pair }: Plan, { files }: Snapshot): View | undefined {
  if (!pair) return undefined;
  const binaries = files.filter((file) => !isText(file));
  const paths = new Set((binaries.length ? binaries : files).map(({ path }) => path));
  return pairView({
    name: OWN_VIEW,
    ...pair,
    extension: "",
    claims: ({ path }) => paths.has(path),
  });
}

/** Runs the programs of views on this machine, confined as the tests are. It must be closed. */
export class ConfinedPrograms implements Programs {
  readonly #runners = new Map<string, LocalRunner>();

  constructor(private readonly project: Project, private readonly signal: AbortSignal) {}

  has(program: string): boolean {
    const name = Deno.build.os === "windows" ? `${program}.exe` : program;
    const folders = readVariable("PATH")?.split(DELIMITER) ?? [];
    // Where mbr may not look, only a try can tell.
    const mayBeAt = (path: string) => mayBeSeen(path) || !isGranted({ name: "read", path });
    return isGranted({ name: "run", command: program }) &&
      (folders.length === 0 || folders.some((folder) => mayBeAt(join(folder, name))));
  }

  async convert(
    argv: readonly string[],
    input: SourceFile,
    signal = this.signal,
  ): Promise<Uint8Array> {
    const path = `mbr-view-${baseName(input)}`;
    const writesFile = argv.some((word) => word.includes("{out}"));
    const words = argv.map((word) => word.replaceAll("{in}", path).replaceAll("{out}", OUTPUT));
    let written: Uint8Array | undefined;
    const run = await this.#runner(words, argv).run({
      candidate: unedited([{ path, bytes: input.bytes }]),
      timeoutMilliseconds: this.project.plan.options.editTimeoutMilliseconds ?? LIMIT_MILLISECONDS,
      fresh: true,
      signal,
      inspect: (copy) => written = writesFile ? regularFile(join(copy, OUTPUT)) : undefined,
    });
    const { outcome, stdout } = run;
    if (outcome.kind === "launch-failed") {
      throw new Error(`${argv[0]} cannot start: ${outcome.reason}`);
    }
    if (!succeeded(run)) {
      const said = printed({ ...run, stdout: { ...stdout, bytes: new Uint8Array() } });
      throw new Error([`${argv[0]} ended with ${describeEnding(outcome)}`, ...said].join("\n"));
    }
    const bytes = writesFile ? written : stdout.truncated ? undefined : stdout.bytes;
    if (bytes?.length || bytes && input.bytes.length === 0) return bytes;
    throw new Error(`${argv[0]} wrote nothing, or more than the limit of 256 MiB`);
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#runners.values(), (runner) => runner.close()));
    this.#runners.clear();
  }

  #runner(words: readonly string[], typed: readonly string[]): LocalRunner {
    const { plan: { pair, options: { cwd = "." } }, snapshot, surroundings } = this.project;
    const key = JSON.stringify(words);
    // Only the user's own programs may need the project's files, such as a schema.
    const isOwn = typed === pair?.decode || typed === pair?.encode;
    const runner = this.#runners.get(key) ?? new LocalRunner({
      ...snapshot,
      ...!isOwn && { support: [], links: [], folders: [] },
      commands: [editorCommand(words, cwd, surroundings)],
      stdin: !typed.some((word) => word.includes("{in}")),
      buildCaches: [],
      site: undefined,
    }, { outputLimit: LIMITS.fileBytes });
    this.#runners.set(key, runner);
    return runner;
  }
}

/** A link is not followed, since it could lead out of the sandbox. */
function regularFile(path: string): Uint8Array | undefined {
  return mayBeSeen(path) && Deno.lstatSync(path).isFile
    ? bytesIfReadable(path, LIMITS.fileBytes)
    : undefined;
}
