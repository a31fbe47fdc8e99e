import { existsSync } from "node:fs";
import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { DELIMITER, dirname, fromFileUrl, join, resolve } from "@std/path";
import { splitWords } from "../../src/app/startup/split_words.ts";
import { removeTree } from "../../src/workspace/remove_tree.ts";
import {
  findingExpression,
  findingShellLine,
  isWindows,
  launcher,
  type Needles,
  prelude,
  RUN_SCRIPT,
} from "./commands.ts";

export { isWindows };
/** A command as one string, for flags such as `--require` and `--worker`. */
export { shellJoin as line } from "../../src/model/shell.ts";

export const ROOT = fromFileUrl(new URL("../..", import.meta.url));

const binary = Deno.env.get("MBR_BIN");
/** Whether the tests run a built executable, whose permissions are fixed. */
export const isBinary = Boolean(binary);
/** The build of `deno task compile:offline`, whose old runtime lacks a few things. */
export const isOfflineBinary = Boolean(binary?.endsWith("mbr-offline"));
/** Set by `deno task test:like-macos`. */
export const isLikeMacOs = Boolean(Deno.env.get("MBR_LIKE_MACOS"));
/** Without every permission mbr cannot read `/proc`, and asks `ps` as on macOS. */
const ALL = isLikeMacOs ? ["-A", "--deny-ffi"] : ["-A"];
const PATH = [dirname(Deno.execPath()), Deno.env.get("PATH")].join(DELIMITER);

/** The words that start mbr from the source under these Deno flags. */
export function fromSource(flags: string[], entry = "cli.ts"): string[] {
  const config = join(ROOT, "deno.json");
  return [Deno.execPath(), "run", "--quiet", "--config", config, ...flags, resolve(ROOT, entry)];
}

/** The words that start mbr: `$MBR_BIN`, the bundled source in `$MBR_BUNDLE`, or the source. */
export const MBR = binary ? [resolve(binary)] : fromSource(ALL, Deno.env.get("MBR_BUNDLE"));

export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

export interface StartOptions {
  /** Other words than `MBR`. */
  program?: string[];
  env?: Record<string, string>;
  /** Relative to the sandbox. */
  cwd?: string;
}

/** A user's folder, with a `TMPDIR` of its own beside it. */
export class Sandbox {
  readonly folder: string;
  readonly tmp: string;
  /** As mbr is told it: on macOS, that is through a symbolic link. */
  readonly typedTmp: string;
  #scripts = 0;

  /** `top` holds the two, and is for what a test keeps out of the user's folder. */
  constructor(readonly top: string) {
    Deno.mkdirSync(this.folder = join(top, "user"));
    Deno.mkdirSync(this.tmp = join(top, "tmp"));
    this.typedTmp = isLikeMacOs ? join(top, "linked-tmp") : this.tmp;
    if (isLikeMacOs) Deno.symlinkSync(this.tmp, this.typedTmp);
  }

  path(name: string): string {
    return resolve(this.folder, name);
  }

  /** Text that starts with `#!` gets the run bit. */
  write(name: string, content: string | Uint8Array): void {
    Deno.mkdirSync(dirname(this.path(name)), { recursive: true });
    if (typeof content !== "string") return Deno.writeFileSync(this.path(name), content);
    Deno.writeTextFileSync(this.path(name), content, {
      mode: content.startsWith("#!") ? 0o755 : 0o644,
    });
  }

  /** The words that run this JavaScript, which may use the helpers of `prelude`. */
  script(source: string): string[] {
    return [...RUN_SCRIPT, this.#store("js", prelude(this.top) + source)];
  }

  /**
   * The words of a silent command that exits 0 if each file holds its words, and 1 if not.
   * Where there is a shell it is used, as it starts ten times sooner than Deno.
   */
  finds(needles: Needles): string[] {
    if (isWindows) return this.script(`exit(${findingExpression(needles)} ? 0 : 1);`);
    return ["sh", this.#store("sh", `${findingShellLine(needles)} || exit 1\n`)];
  }

  /** A command that prints `error: boom` and exits 1 if each file holds its words, or else exits 0. */
  failsOn(needles: Needles): string[] {
    if (isWindows) return this.script(`if (${findingExpression(needles)}) fail("error: boom");`);
    const test = `${findingShellLine(needles)} || exit 0\necho 'error: boom' >&2\nexit 1\n`;
    return ["sh", this.#store("sh", test)];
  }

  /** As `finds`, for bytes that need not be text. */
  findsBytes(path: string, bytes: Uint8Array): string[] {
    if (isWindows) {
      return this.script(
        `exit(\`,\${Deno.readFileSync("${path}")},\`.includes(",${bytes},") ? 0 : 1);`,
      );
    }
    const numbers = `od -An -v -tu1 ${path} | tr -s ' \\n' ',,'`;
    return ["sh", this.#store("sh", `${numbers} | grep -q ,${bytes},\n`)];
  }

  /** Makes a command into one program in the user's folder, and gives the path to type. */
  program(name: string, words: string[]): string {
    const path = isWindows ? `.\\${name}.cmd` : `./${name}`;
    this.write(path, launcher(words));
    return path;
  }

  #store(extension: string, text: string): string {
    const path = join(this.top, "scripts", `${this.#scripts++}.${extension}`);
    this.write(path, text);
    return path;
  }

  read(name: string): string {
    return Deno.readTextFileSync(this.path(name));
  }

  bytes(name: string): Uint8Array {
    return Deno.readFileSync(this.path(name));
  }

  exists(name: string): boolean {
    try {
      Deno.lstatSync(this.path(name));
      return true;
    } catch {
      return false;
    }
  }

  /** Without the empty folder that the offline executable's runtime makes in `TMPDIR`. */
  list(name = "."): string[] {
    return Array.from(Deno.readDirSync(this.path(name)), (entry) => entry.name)
      .filter((entry) => !(isOfflineBinary && entry.startsWith("deno-compile-"))).sort();
  }

  /** The text of every file below a folder, by relative path. */
  tree(name: string, prefix = ""): Record<string, string> {
    return Object.assign(
      {},
      ...this.list(name).map((entry) =>
        Deno.statSync(this.path(`${name}/${entry}`)).isDirectory
          ? this.tree(`${name}/${entry}`, `${prefix}${entry}/`)
          : { [prefix + entry]: this.read(`${name}/${entry}`) }
      ),
    );
  }

  report(output = "mbr-out") {
    return JSON.parse(this.read(`${output}/report.json`));
  }

  start(args: string[], { program = MBR, env, cwd = "." }: StartOptions = {}) {
    const child = new Deno.Command(program[0], {
      args: [...program.slice(1), ...args],
      cwd: this.path(cwd),
      env: {
        ...{ PATH, TMPDIR: this.typedTmp, TEMP: this.tmp, TMP: this.tmp, NO_COLOR: "1" },
        // Test commands keep their counts and logs there.
        MBR_WRITABLE: this.top,
        ...env,
      },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
    const finished: Promise<Finished> = child.output().then(({ code, stdout, stderr }) => {
      // A user's run goes on after a fault in a pass, but a test must not.
      assertNotMatch(text(stderr), /the pass \S+ failed, and was set aside/);
      return { code, stdout: text(stdout), stderr: text(stderr) };
    });
    return { child, finished };
  }

  /** Runs mbr, and asserts its exit code. */
  async mbr(code: number, args: string[], options?: StartOptions): Promise<Finished> {
    const run = await this.start(args, options).finished;
    assertEquals(run.code, code, `mbr ${args.join(" ")}\n${run.stderr}`);
    return run;
  }
}

/** The Deno flags that `mbr permissions` prints for a run. */
export async function flagsFor(box: Sandbox, args: string[]): Promise<string[]> {
  const { stdout } = await box.mbr(0, ["permissions", ...args]);
  assertMatch(stdout, /^.+\n$/);
  return splitWords(stdout);
}

/** Starts mbr from the source with only these permissions. */
export function lockedDown(flags: string[]) {
  // A scoped --allow-run refuses to spawn while one of these is set.
  const loaders = Object.keys(Deno.env.toObject()).filter((name) => /^(?:DY)?LD_/.test(name));
  const env = Object.fromEntries(loaders.map((name) => [name, ""]));
  return { program: fromSource(["--no-prompt", ...flags]), env };
}

export async function inSandbox(
  files: Record<string, string | Uint8Array>,
  use: (box: Sandbox) => Promise<void>,
): Promise<void> {
  const box = new Sandbox(Deno.realPathSync(Deno.makeTempDirSync({ prefix: "e2e-" })));
  try {
    for (const [name, content] of Object.entries(files)) box.write(name, content);
    await use(box);
  } finally {
    await until("the sandbox is removed", () => isRemoved(box.top));
  }
}

/** Windows keeps a folder for as long as a process that is ending still uses it. */
function isRemoved(folder: string): boolean {
  try {
    removeTree(folder);
    return true;
  } catch (error) {
    if (isWindows) return false;
    throw error;
  }
}

export interface Conditions {
  /** The programs that it runs. */
  needs?: string[];
  /** It needs a POSIX shell, its tools, signals, file modes or links, so Windows skips it. */
  posix?: boolean;
  ignore?: boolean;
}

/** A test in a sandbox with these files. It is skipped where its conditions do not hold. */
export function e2e(
  name: string,
  files: Record<string, string | Uint8Array>,
  use: (box: Sandbox) => Promise<void>,
  { needs = [], posix = false, ignore = false }: Conditions = {},
): void {
  Deno.test({
    name,
    ignore: ignore || posix && isWindows || !needs.every(isInstalled),
    fn: () => inSandbox(files, use),
  });
}

/** Deno's cache, for a run with another home folder. */
export function denoFolder() {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  return JSON.parse(new TextDecoder().decode(stdout)).denoDir;
}

export function isInstalled(program: string): boolean {
  const names = isWindows ? [`${program}.exe`, `${program}.cmd`] : [program];
  // Where there is no Node, Deno puts itself on the PATH under that name.
  return PATH.split(DELIMITER).filter((folder) => !folder.endsWith("node_compat_bin")).some((
    folder,
  ) => names.some((name) => existsSync(join(folder, name))));
}

export async function until(what: string, holds: () => boolean): Promise<void> {
  for (const deadline = Date.now() + 60_000; !holds();) {
    if (Date.now() > deadline) throw new Error(`timed out waiting until ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

/** Windows has no modes, so there a test neither sets nor sees one. */
export function keepsMode(box: Sandbox, name: string, mode: number): (...names: string[]) => void {
  if (!isWindows) Deno.chmodSync(box.path(name), mode);
  return (...names) => {
    if (isWindows) return;
    for (const one of names) assertEquals(Deno.statSync(box.path(one)).mode! & 0o777, mode, one);
  };
}

/** Runs one line as a user types it, in `sh` or in `cmd`. */
export function typeLine(box: Sandbox, code: number, text: string, env = {}): Promise<Finished> {
  // A file, since cmd does not read its own arguments as other programs write them.
  box.write("../typed.cmd", isWindows ? `@${text}\r\n` : text);
  return box.mbr(code, [box.path("../typed.cmd")], {
    env,
    program: isWindows ? ["cmd", "/c"] : ["sh"],
  });
}

/** The search with the fewest runs, for a test that is not about the search. */
export const BY_LINES = ["--strategy", "classic", "--only-pass", "line"];

/** For a command that runs the reducible files. Windows has no sandbox, and would refuse it. */
export const MAY_RUN = isWindows ? ["--no-sandbox"] : [];

export const REPRODUCE = isWindows ? "reproduce.cmd" : "reproduce.sh";

/** Numbered lines, with these words on the lines that they are keyed by. */
export function haystack(count: number, needles: Record<number, string>): string {
  return Array.from({ length: count }, (_, at) => `${needles[at] ?? `hay${at}`}\n`).join("");
}
