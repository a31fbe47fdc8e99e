import { join } from "@std/path";
import { run } from "../../../tools/run.ts";
import { type Checker, type Diagnostic, pipeThrough } from "../checker.ts";

const LINTS = ["clippy::pedantic", "clippy::nursery", "unused_results", "single_use_lifetimes"];

/** Errors of the parser have no code, and neither have a few of name resolution. */
const UNRESOLVED = /^cannot (find|determine)|^unresolved/;

interface Message {
  readonly level: string;
  readonly message: string;
  readonly code: { code: string } | null;
  readonly spans: readonly { line_start: number; column_start: number; is_primary: boolean }[];
}

function translate({ level, message, code, spans }: Message): Diagnostic[] {
  const span = spans.find(({ is_primary }) => is_primary);
  if (!span || (level !== "error" && !code)) return [];
  return [{
    kind: level !== "error" ? "finding" : code || UNRESOLVED.test(message) ? "error" : "syntax",
    code: code?.code ?? "",
    line: span.line_start,
    column: span.column_start,
    message,
  }];
}

export async function clippy(): Promise<Checker> {
  // Going past rustup's proxy saves a process a call.
  const sysroot = (await run(["rustc", "--print", "sysroot"])).trim();
  const output = await Deno.makeTempDir({ prefix: "mbr-bench-" });
  const command = [
    join(sysroot, "bin/clippy-driver"),
    ...["-", "--edition=2021", "--crate-type=lib", "--emit=metadata", "--out-dir", output],
    ...["--sysroot", sysroot, "--error-format=json", "--cap-lints=warn"],
    ...LINTS.map((lint) => `-W${lint}`),
  ];
  return {
    async check(text) {
      const { stderr } = await pipeThrough(command, text);
      return stderr.split("\n").filter((line) => line.startsWith("{"))
        .flatMap((line) => translate(JSON.parse(line)));
    },
    close: () => Deno.remove(output, { recursive: true }),
  };
}
