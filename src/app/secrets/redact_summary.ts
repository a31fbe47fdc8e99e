import type { Observation, Output } from "../../model/observation.ts";
import type { TestId } from "../../model/test_order.ts";
import type { Report } from "../../report/report.ts";
import type { Companion, Evidence, RunSummary } from "../../report/run_summary.ts";
import { withoutFolders } from "../../report/run_text.ts";
import { fromByteString, toByteString } from "../../source/byte_string.ts";
import { encode } from "../../source/utf8.ts";
import { isSecretFile } from "../../workspace/listing/secret_files.ts";
import { withoutHome } from "./home_folder.ts";
import { hideLogins, type Redact } from "./redactor.ts";

const MANIFEST =
  /(?:^|\/)(?:(?:package|composer|deno|moon\.mod)\.json|[^/]*lock(?:\.\w+)?|(?:Cargo|pyproject)\.toml|requirements[^/]*\.txt|Gemfile|Pipfile|[^/]+\.gemspec|(?:go|moon)\.mod|\.gitmodules)$/;

/** The report without secrets. Its paths and figures cannot hold one. */
export function redactReport(report: Report, redact: Redact): Report {
  const { signature, command, reducedCommand, otherFailures, since, testOrder } = report;
  const test = ({ path, name }: TestId) => ({ path, name: redact(name) });
  return {
    ...report,
    signature: redact(signature),
    command: command.map(redact),
    since: since?.culprit?.subject
      ? { ...since, culprit: { ...since.culprit, subject: redact(since.culprit.subject) } }
      : since,
    reducedCommand: reducedCommand?.map(redact),
    build: report.build?.map(redact),
    testOrder: testOrder && {
      victim: test(testOrder.victim),
      polluters: testOrder.polluters.map(test),
      command: testOrder.command?.map(redact),
    },
    otherFailures: otherFailures.map((other) => ({
      ...other,
      signature: redact(other.signature),
      reducedCommand: other.reducedCommand?.map(redact),
    })),
  };
}

/** What the pages show of a run: no secret, no login in a manifest, and no home folder. */
export function redactSummary(summary: RunSummary, redact: Redact): RunSummary {
  const { original, final, companions, survivors, report, reproduction } = summary;
  const { command, differsFrom, slowerThan, requires, scripts = {} } = reproduction;
  const typed = (word: string) => redact(withoutHome(word));
  const secret = secretOriginals(summary);
  return {
    ...redactOutput(summary, typed),
    final: final.map(withoutLogins),
    // A secret that only an encoded file holds is not known to be exported.
    decoded: summary.decoded?.map(withoutLogins).map(({ path, bytes }) => (
      { path, bytes: fromByteString(redact(toByteString(bytes))) }
    )),
    companions: companions?.map((file) => ({ ...withoutLogins(file), path: typed(file.path) })),
    reproduction: {
      ...reproduction,
      scripts: Object.fromEntries(Object.entries(scripts).map((paths) => paths.map(typed))),
      command: command.map(typed),
      differsFrom: differsFrom?.map(typed),
      slowerThan: slowerThan?.map(typed),
      requires: requires?.map((words) => words.map(typed)),
    },
    survivors: survivors.filter(({ file }) => !secret.has(original[file].path)),
    report: {
      ...redactReport(report, typed),
      origins: report.origins?.filter(({ originalFile }) => !secret.has(originalFile)),
    },
  };
}

/** The same evidence, with all that the commands and tools printed redacted. */
export function redactOutput<T extends Evidence>(evidence: T, redact: Redact): T {
  const run = (seen: Observation | undefined) => {
    if (!seen) return undefined;
    const shown = (output: Output) => {
      const text = withoutFolders(new TextDecoder().decode(output.bytes), seen.folders);
      return { ...output, bytes: encode(redact(text)) };
    };
    return { ...seen, stdout: shown(seen.stdout), stderr: shown(seen.stderr) };
  };
  const { observation, reference, stack, environment } = evidence;
  return {
    ...evidence,
    observation: run(observation),
    reference: run(reference),
    stack: run(stack),
    environment: environment && {
      ...environment,
      tools: environment.tools.map(({ tool, version }) => ({ tool, version: redact(version) })),
    },
  };
}

/**
 * The secret files that were given as a PATH, and the archives that hold any. Only what is left of
 * them may be shown.
 */
export function secretOriginals({ original, withheldOriginals }: RunSummary): Set<string> {
  const secret = original.filter(({ path, bytes }) => isSecretFile(path, () => bytes));
  return new Set([...secret.map(({ path }) => path), ...withheldOriginals?.keys() ?? []]);
}

function withoutLogins<T extends Companion>(file: T): T {
  if (!file.bytes || !MANIFEST.test(file.path)) return file;
  return { ...file, bytes: fromByteString(hideLogins(toByteString(file.bytes))) };
}
