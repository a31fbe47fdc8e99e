import type { Observation } from "../model/observation.ts";
import { describeTiming } from "../model/timing.ts";
import type { FileSet, SourceFile } from "../source/file_set.ts";
import { decodeStrict } from "../source/utf8.ts";
import { type Excerpt, excerpt } from "./excerpt.ts";
import { counted, formatBytes, formatDuration } from "./quantities.ts";
import type { Report } from "./report.ts";
import type { RunSummary } from "./run_summary.ts";
import { outcomeSentence, shownCommands, shownOutput, STATUS_SENTENCES } from "./run_text.ts";
import { safeLine, safeText } from "./safe_text.ts";

/** With the output, this stays within the 65,536 characters that a GitHub issue may have. */
const CODE_ROOM = 30_000;
const NOT_INCLUDED = "Installed dependencies and files that git ignores are not included.";
const FILE_LIMIT = 20;
/** GitHub's parser miscounts longer runs of backticks, which would let text out of its code. */
const LONGEST_FENCE = 80;
/** Trackers draw or run blocks in these languages, rather than show their text. */
const RENDERED = /^(math|mermaid|geojson|topojson|stl|suggestion|plantuml|puml|glql|kroki)$/;
const LANGUAGES: Record<string, string> = { mbt: "moonbit", i: "c", ii: "cpp", ll: "llvm" };

/** `report.md`: the body of a bug report. All of the user's text stands in code spans or blocks. */
export function renderMarkdown(summary: RunSummary): string {
  const { report, final, reproduction } = summary;
  return [
    "### Test case",
    ...fileSections(final),
    ...supportSection(reproduction.support),
    "### How to reproduce",
    ...reproduction.privateFolder ? [NOT_INCLUDED] : [],
    ...commandSections(summary),
    ...otherFailures(report),
    "---",
    ...closing(report),
    ...(report.passFaults ?? []).map(({ pass, message }) =>
      `mbr's pass ${codeSpan(pass)} failed and was set aside: ${codeSpan(message)}`
    ),
  ].join("\n\n") + "\n";
}

function* fileSections(files: FileSet): Generator<string> {
  let room = CODE_ROOM;
  for (const file of files.slice(0, FILE_LIMIT)) {
    const part = excerpt(file.bytes, room);
    room -= part.text.length;
    yield `${codeSpan(file.path)} (${formatBytes(file.bytes.length)}${caveat(file, part)})`;
    if (part.length) yield codeBlock(part.text, part.binary ? "text" : languageOf(file.path));
  }
  const more = files.length - FILE_LIMIT;
  if (more > 0) yield `And ${counted(more, "more file")}; attach the \`reduced\` folder.`;
}

function* supportSection(paths: readonly string[] = []): Generator<string> {
  if (paths.length === 0) return;
  const names = paths.length > FILE_LIMIT ? "" : ` (${paths.map(codeSpan).join(", ")})`;
  yield `It was tested beside ${counted(paths.length, "unchanged file")}${names}; ` +
    "attach the `reduced` folder.";
}

/** Warns when pasting the block would not give the file's bytes. */
function caveat({ bytes }: SourceFile, { text, binary, length }: Excerpt): string {
  if (length < bytes.length) return ", too long to show in full; attach the file";
  if (binary) return ", binary; attach the file";
  const exact = decodeStrict(bytes);
  if (exact === text) return "";
  if (exact?.replaceAll("\r\n", "\n") === text) return ", with CRLF line ends";
  return ", with bytes that plain text cannot show; attach the file";
}

function languageOf(path: string): string {
  const extension = /\.([a-z0-9+]{1,10})$/.exec(path.toLowerCase())?.[1] ?? "text";
  return RENDERED.test(extension) ? "text" : LANGUAGES[extension] ?? extension;
}

function* commandSections(summary: RunSummary): Generator<string> {
  const { test, differsFrom, requires } = shownCommands(summary);
  yield codeBlock(test, "sh");
  const names = Object.keys(summary.reproduction.env ?? {});
  if (names.length) yield `It needs these variables set: ${names.map(codeSpan).join(", ")}.`;
  const scripts = Object.values(summary.reproduction.scripts ?? {});
  if (scripts.length) yield `Attach ${scripts.map(codeSpan).join(", ")} too.`;
  yield* behaviour(summary.observation);
  const { timing } = summary.report;
  if (timing) yield `It takes ${describeTiming(timing)} for the command of \`--slower-than\`.`;
  if (differsFrom) yield* ["This command behaves differently:", codeBlock(differsFrom, "sh")];
  if (differsFrom) yield* behaviour(summary.reference);
  if (requires.length) yield* ["These succeed:", codeBlock(requires.join("\n"), "sh")];
}

function* behaviour(observation: Observation | undefined): Generator<string> {
  if (!observation) return;
  const output = shownOutput(observation);
  yield `${outcomeSentence(observation.outcome)}${output ? ", and prints:" : "."}`;
  if (output) yield codeBlock(output, "text");
}

function* otherFailures({ otherFailures }: Report): Generator<string> {
  if (otherFailures.length === 0) return;
  yield "### Other failures found on the way";
  yield otherFailures.map(({ signature, path, bytes }) =>
    `- ${codeSpan(path)} (${formatBytes(bytes)}): ${codeSpan(signature)}`
  ).join("\n");
}

function* closing(report: Report): Generator<string> {
  const { original, final, tests, seconds, status, version, signature } = report;
  yield `Reduced from ${formatBytes(original.bytes)} to ${formatBytes(final.bytes)} by mbr ` +
    `${version}, in ${counted(tests.executed, "test")} and ${formatDuration(seconds)}.` +
    (status === "completed" ? "" : ` ${STATUS_SENTENCES[status]}`) +
    (signature ? " The failure that it kept:" : "");
  if (signature) yield codeBlock(safeText(signature), "text");
}

/** More backticks than any run of them in the text. */
function fenceFor(text: string, least: number): string {
  let longest = least - 1;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(longest + 1);
}

function codeBlock(text: string, language: string): string {
  const body = text.replace(/\n$/, "");
  const fence = fenceFor(body, 3);
  if (fence.length > LONGEST_FENCE) return body.replace(/^/gm, "    ");
  return `${fence}${language}\n${body}\n${fence}`;
}

function codeSpan(text: string): string {
  const line = safeLine(text);
  const fence = fenceFor(line, 1);
  if (fence.length > LONGEST_FENCE) return codeSpan(line.replaceAll("`", "\\x60"));
  const pad = /^$|^[` ]|[` ]$/.test(line) ? " " : "";
  return `${fence}${pad}${line}${pad}${fence}`;
}
