import { join } from "@std/path";
import { reportsPath } from "../../src/evaluator/probe_reports.ts";
import { PROBE_VARIABLE, RAN_MARK } from "../../src/model/hints.ts";
import { keysRun, probeLines } from "../../src/predicate/hints/probe_lines.ts";
import { bytesOf, textOf } from "../reducing.ts";

export const sample = (name) =>
  Deno.readTextFileSync(new URL(`../../testdata/values/${name}`, import.meta.url));

/** A test that really runs a text, and passes on nothing of its output but a probe's reports. */
export const failsWith = (path, command, message) => (text) => {
  const cwd = Deno.makeTempDirSync();
  try {
    Deno.writeFileSync(join(cwd, path), bytesOf(text));
    Deno.writeTextFileSync(reportsPath(cwd), "");
    const env = { [PROBE_VARIABLE]: reportsPath(cwd) };
    const { stderr } = new Deno.Command("sh", { args: ["-c", command], cwd, env }).outputSync();
    const reports = Deno.readTextFileSync(reportsPath(cwd));
    return {
      verdict: textOf(stderr).includes(message) ? "interesting" : "uninteresting",
      hints: {
        probed: probeLines(reports),
        ...reports.includes(RAN_MARK) && { ran: keysRun(reports) },
      },
    };
  } finally {
    Deno.removeSync(cwd, { recursive: true });
  }
};
