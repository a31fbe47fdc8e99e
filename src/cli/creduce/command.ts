import { basename, resolve } from "@std/path";
import { diagnoseScript } from "../../app/startup/diagnose_script.ts";
import { Refusal } from "../../model/refusal.ts";
import { shellCommand, shellJoin } from "../../model/shell.ts";
import { realFile, type TestCase } from "./files.ts";

/** The command for TEST, which is a path from the current folder and is never looked for on PATH. */
export function scriptCommand(typed: string): string[] {
  if (!realFile(typed)) {
    throw new Refusal(`the test ${typed} is not a file`, {
      hint: "give the path of a script, or commands with -c",
    });
  }
  const argv = [resolve(typed)];
  const refusal = diagnoseScript(typed, { argv, program: "outside" }, { support: [] }, ".");
  if (refusal) throw refusal;
  return argv;
}

/** The command for `--commands`. */
export function shellCommands(commands: string, shell = "bash"): string[] {
  return [shell, /(?:^|[\\/])cmd(?:\.exe)?$/i.test(shell) ? "/c" : "-c", commands];
}

/**
 * Runs the test through a shell, as both tools do: the script that rust-bindgen's fuzzer writes has
 * no `#!` on its first line. A test for C-Reduce finds `src/a.c` as `a.c`, while LLVM's script
 * writes the path as typed, so the shell first links each base name that no other file has.
 */
export function testCommand(test: string[], cases: readonly TestCase[]): string[] {
  if (Deno.build.os === "windows") return test;
  const top = (place: string) => place.split("/")[0];
  const names = cases.flatMap(({ typed, place }) => [...new Set([basename(typed), top(place)])]);
  const together: string[] = [];
  const steps: string[] = [];
  for (const { typed, place } of cases.filter(({ isFolder }) => !isFolder)) {
    const name = basename(typed);
    if (name === top(place) || names.indexOf(name) !== names.lastIndexOf(name)) continue;
    if (name === basename(place)) together.push(place);
    else steps.push(`ln -- ${shellJoin([place, name])}`);
  }
  if (together.length) steps.push(`ln -- ${shellJoin(together)} .`);
  return ["/bin/sh", "-c", [...steps, `exec ${shellCommand(test)}`].join(" && ")];
}
