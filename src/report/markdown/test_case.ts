import type { SourceFile } from "../../source/file_set.ts";
import { decodeStrict } from "../../source/utf8.ts";
import { type Excerpt, excerpt } from "../excerpt.ts";
import { counted, formatBytes } from "../quantities.ts";
import { inReadingOrder } from "../reading_order.ts";
import type { Companion, Evidence } from "../run_summary.ts";
import { codeBlock, codeSpan, codeSpans } from "./code.ts";
import { escapedForm } from "./escaped_form.ts";
import { isLockFile } from "./install_steps.ts";

/** With the output, this stays within the 65,536 characters that a GitHub issue may have. */
export const CODE_ROOM = 30_000;
export const FILE_LIMIT = 20;
/** Trackers draw or run blocks in these languages, rather than show their text. */
const RENDERED = /^(math|mermaid|geojson|topojson|stl|suggestion|plantuml|puml|glql|kroki)$/;
const LANGUAGES: Record<string, string> = {
  mbt: "moonbit",
  i: "c",
  ii: "cpp",
  ll: "llvm",
  makefile: "make",
};

/** The result, the files that it was tested with if all of them fit, and its lock files, folded. */
export function* testCase(evidence: Evidence): Generator<string> {
  const { final, companions = [], decoded = [], withheld } = evidence;
  const listed = inReadingOrder(evidence).slice(0, FILE_LIMIT);
  // A lock file that is all of the result is the reproducer.
  const isFolded = ({ path }: SourceFile) => isLockFile(path) && !isLockFile(listed[0].path);
  let room = CODE_ROOM;
  function* reduced(file: SourceFile): Generator<string> {
    if (withheld?.has(file.path)) {
      yield `${codeSpan(file.path)} holds a secret file, and is not shown.`;
    } else room = yield* reducedFile(file, room);
  }
  // What is inside is what a reader can use, so its room is set aside first.
  const inside = [...decodedFiles(decoded, room / 2)];
  room -= inside.join("").length;
  for (const file of listed.filter((file) => !isFolded(file))) yield* reduced(file);
  const more = final.length - FILE_LIMIT;
  if (more > 0) yield `And ${counted(more, "more file")}; attach the \`reduced\` folder.`;
  yield* inside;

  const others = companions.filter(({ path }) => !isLockFile(path));
  const shown = others.flatMap(({ path, bytes }) => bytes ? [{ path, bytes }] : []);
  const parts = shown.map(({ bytes }) => excerpt(bytes, CODE_ROOM));
  const length = parts.reduce((sum, { text }) => sum + text.length, 0);
  const fits = final.length + others.length <= FILE_LIMIT && length <= room;
  if (fits) {
    room -= length;
    for (const [at, file] of shown.entries()) yield* fileSection(file, parts[at]);
  }
  yield* toAttach(others.filter(({ bytes }) => !fits || !bytes));

  const locks = listed.filter(isFolded).flatMap((file) => [...reduced(file)]);
  if (locks.length) yield* ["<details><summary>Lock files</summary>", ...locks, "</details>"];
}

function* decodedFiles(files: readonly SourceFile[], room: number): Generator<string> {
  if (files.length) yield "Decoded:";
  for (const file of files.slice(0, FILE_LIMIT)) {
    const part = excerpt(file.bytes, room);
    room -= part.text.length;
    yield* fileSection(file, part);
  }
  const more = files.length - FILE_LIMIT;
  if (more > 0) yield `And ${counted(more, "more file")}.`;
}

/** A file in about `room` characters. It returns the room that is left. */
export function* reducedFile(file: SourceFile, room: number): Generator<string, number> {
  const part = excerpt(file.bytes, room);
  room -= part.text.length;
  yield* fileSection(file, part);
  const escaped = escapedForm(file);
  if (!escaped || escaped.length > room) return room;
  yield* ["This writes its exact bytes:", codeBlock(escaped, "sh")];
  return room - escaped.length;
}

function* fileSection(file: SourceFile, part: Excerpt): Generator<string> {
  const { path, bytes } = file;
  yield `${codeSpan(path)} (${bytes.length ? formatBytes(bytes.length) : "empty"}${
    caveat(file, part)
  })`;
  if (part.length) yield codeBlock(part.text, part.binary ? "text" : fenceLanguage(path));
}

function* toAttach(companions: readonly Companion[]): Generator<string> {
  const pathsOf = (isScript: boolean) =>
    companions.filter(({ isOutside = false }) => isOutside === isScript).map(({ path }) => path);
  const [paths, scripts] = [pathsOf(false), pathsOf(true)];
  const names = paths.length > FILE_LIMIT ? "" : ` (${codeSpans(paths)})`;
  if (paths.length) {
    yield `It was tested beside ${counted(paths.length, "unchanged file")}${names}; ` +
      "attach the `reduced` folder.";
  }
  if (scripts.length) yield `Attach ${codeSpans(scripts)} too.`;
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

function fenceLanguage(path: string): string {
  const kind = /(?:\.|\b(?=makefile$))([a-z0-9+]{1,10})$/.exec(path.toLowerCase())?.[1] ?? "text";
  return RENDERED.test(kind) ? "text" : LANGUAGES[kind] ?? kind;
}
