import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fromFileUrl, join } from "@std/path";
import { encode } from "../../../src/source/utf8.ts";
import { ROOT, run } from "../../../tools/run.ts";
import { CACHE } from "../../cases.ts";
import type { Checker, Diagnostic } from "../checker.ts";
import { cachedFolder, unpacked } from "../packages.ts";
import { sha256 } from "../../verdicts.ts";

const beside = (name: string): string => fromFileUrl(new URL(name, import.meta.url));

/**
 * A checker in a process of its own. A request is a line with a count of bytes, then those bytes.
 * The reply is a line of tab-separated fields for each diagnostic, then an empty line.
 */
function server([program, ...args]: readonly string[]): Checker {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async check(text) {
      child.stdin.write(`${encode(text).length}\n${text}`);
      const diagnostics: Diagnostic[] = [];
      while (true) {
        const { done, value } = await lines.next();
        if (done) throw new Error(`${program} ended`);
        if (!value) return diagnostics;
        const [kind, code, line, column, message] = value.split("\t");
        const place = { line: Number(line), column: Number(column) };
        diagnostics.push({ kind: kind as Diagnostic["kind"], code, ...place, message });
      }
    },
    async close() {
      child.stdin.end();
      if (child.exitCode === null && child.signalCode === null) await once(child, "close");
    },
  };
}

/** It is only unpacked, since installing it would make `lua` mean Lua 5.1. */
export async function luacheck(): Promise<Checker> {
  const modules = join(await unpacked("apt:lua-check=1.1.0-1"), "usr/share/lua/5.1");
  const path = `LUA_PATH_5_4=${modules}/?.lua;${modules}/?/init.lua`;
  return server(["env", path, "lua5.4", beside("luacheck_server.lua")]);
}

export async function staticcheck(): Promise<Checker> {
  const source = beside("staticcheck_server.go");
  const env = { GO111MODULE: "off", GOPATH: "/usr/share/gocode" };
  const folder = await cachedFolder(
    `staticcheck-${sha256(await Deno.readFile(source)).slice(0, 12)}`,
    (cwd) => run(["go", "build", "-o", "server", source], { cwd, env }),
  );
  return server([join(folder, "server")]);
}

export async function moonc(): Promise<Checker> {
  await run([join(ROOT, "tools/moonc/moonc"), "install"]);
  const folder = Deno.env.get("MOONC_CACHE") ?? join(CACHE, "../moonc");
  const env = [`MOONC_CACHE=${folder}`, "MOONC_SOCKET=unused"];
  return server(["env", ...env, "node", "--stack-size=4000", beside("moonc_server.mjs")]);
}
