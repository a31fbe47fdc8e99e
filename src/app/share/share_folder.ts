import { basename, isAbsolute, join } from "@std/path";
import type { Observation, Output } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { renderSharedMarkdown } from "../../report/markdown.ts";
import type { Environment } from "../../report/run_summary.ts";
import { ExportView } from "../../workspace/export_view.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { withoutPrivate } from "../../workspace/snapshot.ts";
import { VERSION } from "../api/version.ts";
import { evidenceOf } from "../filing/evidence.ts";
import { isKnownTool } from "../filing/known_tools.ts";
import { findSecrets, secretsIn } from "../secrets/find_secrets.ts";
import { redactOutput } from "../secrets/redact_summary.ts";
import { hideLogins, redactor } from "../secrets/redactor.ts";
import { listed } from "../startup/left_out.ts";
import type { Plan } from "../startup/plan.ts";
import { writing } from "../store/durable.ts";
import { scriptFiles, writeReportFile } from "../store/report_files.ts";
import type { ResultFolder } from "../store/result_folder.ts";
import { secretFilesIn } from "../views/contents.ts";
import type { Anonymous } from "./anonymize.ts";
import { ignoredWordRemover, unreadableFiles } from "./blind_spots.ts";
import { identityRemover } from "./identity.ts";
import type { Sample } from "./sample.ts";
import { asText, reworded, rewritten, textsOf } from "./wording.ts";

const SHARE_FOLDER = "share";
const MOST_NAMED = 40;

/** Writes `share/`, whole or not at all, and gives what the user has to be told of it. */
export async function writeShare(
  folder: ResultFolder,
  plan: Plan,
  { sample: tested, run, wordsIn, pack }: Anonymous,
  environment: Environment | undefined,
): Promise<string> {
  const outside = tested.commands.map(({ argv }) => argv[0]).filter((word) => isAbsolute(word));
  const hideIdentity = identityRemover(folder.run.surroundings.top, outside);
  const inArchives = [...(await secretFilesIn(folder.snapshot.files)).values()].flat();
  const hideSecrets = redactor([...findSecrets(folder.snapshot), ...secretsIn(inArchives)]);
  const hide = (text: string) => hideSecrets(hideIdentity(text));
  const decoded = reworded(withProgramsOnPath(tested), hide);
  const sample = await pack(decoded);
  if (!sample) {
    throw new Refusal("there is no share folder, since the masked result cannot be encoded", {
      status: "execution-failed",
    });
  }
  const programs = sample.commands.filter(({ program }) => program === "searched")
    .map(({ argv }) => argv[0]).filter((program) => !isKnownTool(program));
  const stayed = [...new Set([...programs, ...wordsIn(decoded).map(asText)])];
  const unreadable = unreadableFiles(sample);
  const isIncomplete = sample.support.length > 0;
  const hideIgnored = ignoredWordRemover(decoded);
  const hidden = (output: Output) => ({
    ...output,
    bytes: rewritten(output.bytes, (text) => hideIgnored(hide(text))),
  });
  const shown = (seen?: Observation) =>
    seen && { ...seen, stdout: hidden(seen.stdout), stderr: hidden(seen.stderr) };
  const runs = { observation: shown(run.observation), reference: shown(run.reference) };
  const tools = environment?.tools.map(({ tool, version }) => ({ tool, version: hide(version) })) ??
    [];
  const evidence = evidenceOf(plan, sample, runs, { ...environment, tools });
  const reproduction = { ...evidence.reproduction, privateFolder: undefined };

  const [staging, target] = [folder.state(SHARE_FOLDER), join(folder.path, SHARE_FOLDER)];
  const content = renderSharedMarkdown(
    { ...redactOutput(evidence, hideLogins), showsValues: true },
    { stayed, unreadable, isIncomplete },
    VERSION,
  );
  writing(folder.path, () => {
    removeTree(staging);
    new ExportView(withoutPrivate(sample), join(staging, "reduced"), `${staging}.new`).show(
      sample.files,
    );
    for (const file of [{ name: "report.md", content }, ...scriptFiles(reproduction)]) {
      writeReportFile(join(staging, file.name), file, folder.umask);
    }
  });
  const { isKept, notice } = folder.replace(SHARE_FOLDER, staging);
  if (isKept) return `${target} has your edits, and stays as it is`;

  const more = stayed.length > MOST_NAMED ? ", and more that its report lists" : "";
  const isTested = textsOf(decoded).join() === textsOf(tested).join();
  return [
    `${target} is anonymized, which is no guarantee: read it before you send it`,
    ...notice ? [notice] : [],
    ...stayed.length
      ? [`these words had to stay: ${stayed.slice(0, MOST_NAMED).join(", ")}${more}`]
      : [],
    ...unreadable.length ? [`binary, so any word may be left in: ${listed(unreadable)}`] : [],
    ...isIncomplete
      ? ["it needs installed or ignored files that it does not hold, and its output may quote them"]
      : [],
    ...isTested ? [] : [
      "it named your folders, user, host or a secret; that was masked, and may stop it from running",
    ],
  ].join("\n  ");
}

/** Where a program is installed is the user's own business. */
function withProgramsOnPath(sample: Sample): Sample {
  const commands = sample.commands.map((command) => {
    const [program, ...words] = command.argv;
    if (command.program === "copied" || command.program === "searched") return command;
    return { ...command, program: "searched" as const, argv: [basename(program), ...words] };
  });
  return { ...sample, commands };
}
