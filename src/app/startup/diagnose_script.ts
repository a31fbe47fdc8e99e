import { resolve } from "@std/path";
import { isGranted } from "../../evaluator/host.ts";
import { Refusal } from "../../model/refusal.ts";
import { shellQuote } from "../../model/shell.ts";
import type { Command, Snapshot } from "../../workspace/snapshot.ts";

/** What is wrong with the file of a command that would not run, if that can be seen. */
export function diagnoseScript(
  typed: string,
  { argv, program }: Pick<Command, "argv" | "program">,
  { support }: Pick<Snapshot, "support">,
  cwd: string,
): Refusal | undefined {
  const refuse = (cause: string, hint: string) =>
    new Refusal(`${typed} cannot start: ${cause}`, { hint, status: "execution-failed" });
  const name = shellQuote(typed);
  const [word] = argv;
  const source = support.find(({ path }) => `./${path}` === word)?.source ?? word;
  const script = peek(program === "searched" ? resolve(cwd, typed) : source);
  if (!script && /^\w+=/.test(typed)) {
    return refuse("no shell runs the command", `to set a variable, give mbr --env ${name}`);
  }
  if (!script && /\s/.test(typed) && argv.length === 1) {
    return refuse("all of it is taken for a program's name", "leave out the quotes around it");
  }
  if (!script) return undefined;
  if (program === "searched") {
    return refuse("it is not on PATH", `it is in the current folder; write it as ./${name}`);
  }
  const { executable, firstLine } = script;
  if (!executable) return refuse("it has no run bit (permission denied)", `run: chmod +x ${name}`);
  if (firstLine.startsWith("\ufeff#!")) {
    return refuse("a byte-order mark hides its #! line", "save it as UTF-8 without a BOM");
  }
  if (firstLine.startsWith("#!") && firstLine.endsWith("\r")) {
    return refuse(
      "its first line ends in CRLF, so the system takes the CR for part of the #! line",
      `save it with LF line endings, as by: perl -pi -e 's/\\r$//' ${name}`,
    );
  }
  const interpreter = /^#!\s*(\/\S+)/.exec(firstLine)?.[1];
  if (interpreter && isGranted({ name: "read", path: interpreter }) && !peek(interpreter)) {
    return refuse(`its #! line names ${interpreter}, which is missing`, "mend its first line");
  }
}

function peek(path: string): { executable: boolean; firstLine: string } | undefined {
  if (!isGranted({ name: "read", path })) return undefined;
  let file: Deno.FsFile | undefined;
  try {
    const { isFile, mode } = Deno.statSync(path);
    if (!isFile) return undefined;
    file = Deno.openSync(path);
    const head = new Uint8Array(512);
    const text = new TextDecoder("utf-8", { ignoreBOM: true })
      .decode(head.subarray(0, file.readSync(head) ?? 0));
    const executable = Deno.build.os === "windows" || (mode! & 0o111) !== 0;
    return { executable, firstLine: text.split("\n")[0] };
  } catch {
    return undefined;
  } finally {
    file?.close();
  }
}
