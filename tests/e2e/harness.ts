import { assertEquals } from "@std/assert";
import { dirname, fromFileUrl, join, resolve } from "@std/path";

export const ROOT = fromFileUrl(new URL("../..", import.meta.url));

const binary = Deno.env.get("MBR_BIN");
/** Whether the tests run a built executable, whose permissions are fixed. */
export const isBinary = Boolean(binary);
/** The build of `deno task compile:offline`, whose old runtime lacks a few things. */
export const isOfflineBinary = Boolean(binary?.endsWith("mbr-offline"));
export const isWindows = Deno.build.os === "windows";

/** The words that start mbr from the source under these Deno flags. */
export function fromSource(flags: string[], entry = "cli.ts"): string[] {
  const config = join(ROOT, "deno.json");
  return [Deno.execPath(), "run", "--quiet", "--config", config, ...flags, join(ROOT, entry)];
}

/** The words that start mbr: `$MBR_BIN` when that is set, or else the source. */
export const MBR = binary ? [resolve(binary)] : fromSource(["-A"]);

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

  /** `top` holds the two, and is for what a test keeps out of the user's folder. */
  constructor(readonly top: string) {
    Deno.mkdirSync(this.folder = join(top, "user"));
    Deno.mkdirSync(this.tmp = join(top, "tmp"));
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
      env: { TMPDIR: this.tmp, TEMP: this.tmp, TMP: this.tmp, NO_COLOR: "1", ...env },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
    const finished: Promise<Finished> = child.output().then(({ code, stdout, stderr }) => ({
      code,
      stdout: text(stdout),
      stderr: text(stderr),
    }));
    return { child, finished };
  }

  /** Runs mbr, and asserts its exit code. */
  async mbr(code: number, args: string[], options?: StartOptions): Promise<Finished> {
    const run = await this.start(args, options).finished;
    assertEquals(run.code, code, `mbr ${args.join(" ")}\n${run.stderr}`);
    return run;
  }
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
    Deno.removeSync(box.top, { recursive: true });
  }
}

/** A test in a sandbox with these files. It is skipped without `sh` or one of the `needs`. */
export function e2e(
  name: string,
  files: Record<string, string | Uint8Array>,
  use: (box: Sandbox) => Promise<void>,
  { needs = [], ignore = false }: { needs?: string[]; ignore?: boolean } = {},
): void {
  Deno.test({
    name,
    ignore: ignore || isWindows || !needs.every(isInstalled),
    fn: () => inSandbox(files, use),
  });
}

export function isInstalled(program: string): boolean {
  return new Deno.Command("sh", { args: ["-c", 'command -v "$0"', program] }).outputSync().success;
}

export async function until(what: string, holds: () => boolean): Promise<void> {
  for (const deadline = Date.now() + 60_000; !holds();) {
    if (Date.now() > deadline) throw new Error(`timed out waiting until ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

/** Numbered lines, with these words on the lines that they are keyed by. */
export function haystack(count: number, needles: Record<number, string>): string {
  return Array.from({ length: count }, (_, at) => `${needles[at] ?? `hay${at}`}\n`).join("");
}
