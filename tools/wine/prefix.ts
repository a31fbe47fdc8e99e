import { Buffer } from "node:buffer";
import { cpSync, existsSync } from "node:fs";
import { dirname, join } from "@std/path";
import { ROOT, run } from "../run.ts";

const DENO = `@deno/win32-x64@${Deno.version.deno}`;
/** Debian's `wine` complains on stderr when the 32-bit half is missing, and this does not. */
const WINE = "/usr/lib/wine/wine64";
/** own_cache.ts says why there are two. */
const CACHES = { runner: "runner-cache", tests: "cache" };
const FORWARDER =
  "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

/** A private Windows under wine, with the Windows build of this Deno. */
export class WinePrefix {
  readonly #env: Record<string, string>;

  constructor(private readonly folder: string) {
    this.#env = {
      WINEPREFIX: join(folder, "prefix"),
      WINEDEBUG: "-all",
      WINEDLLOVERRIDES: "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d",
      // Without it, wine cannot name files that have accents.
      LC_ALL: "C.UTF-8",
      DENO_DIR: windowsPath(join(folder, CACHES.runner)),
      TESTS_DENO_DIR: windowsPath(join(folder, CACHES.tests)),
      DENO_NO_UPDATE_CHECK: "1",
      WINEPATH: windowsPath(join(folder, "package")),
    };
  }

  /** Builds what an earlier call has not built. */
  async prepare(): Promise<void> {
    if (!existsSync(WINE)) {
      throw new Error("wine is missing; install wine, wine64 and binutils-mingw-w64-x86-64");
    }
    const ready = join(this.folder, "ready");
    if (!existsSync(ready)) {
      Deno.mkdirSync(this.folder, { recursive: true });
      await Promise.all([this.#fetchDeno(), this.#boot()]);
      Deno.writeTextFileSync(ready, "");
    }
    await this.#copyPackages();
    const relay = windowsPath(join(import.meta.dirname!, "git_relay.ts"));
    const git = `@deno run -A --no-config "${relay}" %*\r\n`;
    Deno.writeTextFileSync(join(this.folder, "package", "git.cmd"), git);
  }

  linuxPath(path: string): string {
    const [drive, ...names] = path.split("\\");
    return Deno.realPathSync(
      join(this.#env.WINEPREFIX, "dosdevices", drive.toLowerCase(), ...names),
    );
  }

  /** Starts deno.exe. Its output is piped, since wine gives it no handle for a file or terminal. */
  startDeno(args: readonly string[], env: Record<string, string>): Deno.ChildProcess {
    return new Deno.Command(WINE, {
      args: [join(this.folder, "package", "deno.exe"), ...args],
      env: { ...this.#env, ...env },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  /** Ends the processes of this prefix, and no others. */
  async stop(): Promise<void> {
    await this.#quietly(join(dirname(WINE), "wineserver"), "-k");
  }

  async #fetchDeno(): Promise<void> {
    const cwd = this.folder;
    const archive = (await run(["npm", "pack", "--silent", DENO], { cwd })).trim();
    await run(["tar", "xzf", archive], { cwd });
    Deno.removeSync(join(cwd, archive));
    // V8 runs out of memory on wine 8's VirtualAlloc2. With the name spoilt, it does without.
    const path = join(cwd, "package", "deno.exe");
    const program = Buffer.from(Deno.readFileSync(path).buffer);
    program.write("VirtualAllocX", program.indexOf("VirtualAlloc2"));
    Deno.writeFileSync(path, program);
  }

  async #boot(): Promise<void> {
    await this.#quietly(WINE, "wineboot", "-i");
    await this.#quietly(WINE, "winecfg", "-v", "win10");
    // Wine 8 lacks the library from which Rust takes random numbers.
    const cwd = this.folder;
    Deno.writeTextFileSync(join(cwd, "forwarder.def"), FORWARDER);
    Deno.writeTextFileSync(join(cwd, "empty.s"), "");
    await run(["x86_64-w64-mingw32-as", "-o", "empty.o", "empty.s"], { cwd });
    const library = "prefix/drive_c/windows/system32/bcryptprimitives.dll";
    const link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library];
    await run([...link, "empty.o", "forwarder.def"], { cwd });
  }

  /** So that Deno needs no network under wine. */
  async #copyPackages(): Promise<void> {
    const { npmCache } = JSON.parse(await run([Deno.execPath(), "info", "--json"]));
    const { npm } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.lock")));
    for (const registry of Deno.readDirSync(npmCache)) {
      // The user's cache may hold gigabytes of other packages.
      const folders = Object.keys(npm).map((id) =>
        join(registry.name, id.replace(/(?<=.)@.*/, ""))
      );
      for (const folder of folders.filter((folder) => existsSync(join(npmCache, folder)))) {
        for (const cache of Object.values(CACHES)) {
          const target = join(this.folder, cache, "npm", folder);
          cpSync(join(npmCache, folder), target, { recursive: true, force: false });
        }
      }
    }
  }

  /** Wine leaves servers behind that would hold a pipe open. */
  #quietly(program: string, ...args: string[]): Promise<Deno.CommandStatus> {
    const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
    return new Deno.Command(program, { args, env: this.#env, ...streams }).spawn().status;
  }
}

function windowsPath(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}
