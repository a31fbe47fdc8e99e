import type { Sealed } from "../../edit/document.ts";
import { folderOf } from "../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { packageFileAt } from "./formats.ts";
import { allSettings, dependencyOf, settingsOf } from "./settings.ts";

/** Python's packages that are imported by quite another name. */
const IMPORT_NAMES: Record<string, string> = {
  attrs: "attr",
  beautifulsoup4: "bs4",
  opencv_python: "cv2",
  pillow: "pil",
  protobuf: "google",
  scikit_image: "skimage",
  scikit_learn: "sklearn",
};

const known = new WeakMap<ParsedFile, ReadonlySet<string>>();

/** Package managers and languages differ in case, and in `-` against `_`. */
export function packageWords(text: string): string[] {
  return text.toLowerCase().replaceAll("-", "_").match(/\w+/g) ?? [];
}

export function isBelow({ path }: ParsedFile, folder: string): boolean {
  return !folder || path.startsWith(`${folder}/`);
}

/** Tells which dependencies of a manifest are in use. A doubt keeps the entry, which costs a line. */
export function packageUses(
  manifest: ParsedFile,
  files: readonly ParsedFile[],
  sealed: Sealed,
): (name: string) => boolean {
  const folder = folderOf(manifest);
  const manifests = sealed.files.filter(({ path }) => packageFileAt(path)?.role === "manifest");
  const sources = files.filter((file) => isBelow(file, folder));
  const isMember = manifests.some((other) =>
    folderOf(other) !== folder && isBelow(manifest, folderOf(other))
  );
  if (isMember && sources.length === 0) return () => false;
  const tools = [
    sealed.wordsOutside,
    ...manifests.filter((file) => isBelow(file, folder)).map(wordsOf),
  ];
  const texts = [...tools, ...sources.map(wordsOf)];
  const isSpelled = (name: string): boolean =>
    packageWords(name).every((word) => texts.some((words) => words.has(word)));
  const declared = new Set([...allSettings(settingsOf(manifest))].map(dependencyOf));

  const isUsed = (name: string): boolean => {
    const [, typed] = /^@types\/(.*)/.exec(name) ?? [];
    // Types of what is not a package, such as Node's, apply to every file.
    if (typed) return isUsed(declared.has(typed) ? typed : "typescript");
    const plain = packageWords(name).join("_");
    const aliases = sealed.aliases.get(name) ?? [];
    const imported = Object.hasOwn(IMPORT_NAMES, plain)
      ? IMPORT_NAMES[plain] ?? plain
      : plain.replace(/^py(?:thon)?_?(?=\w{3})|_(?:py(?:thon)?|binary)$/g, "");
    // A tool finds its plug-ins by their names, as pytest does `pytest-asyncio`.
    const isPlugIn = name.split(/[-_@/]/).some((part) =>
      part !== name && declared.has(part) && tools.some((words) => words.has(part))
    );
    return isPlugIn || [name, imported, ...aliases].some(isSpelled);
  };
  return isUsed;
}

/** Of a manifest, only the words of its scripts and of its settings for tools. */
function wordsOf(file: ParsedFile): ReadonlySet<string> {
  const isUse = ({ keys: [first = ""] }: { keys: readonly string[] }) =>
    !/^(?:name|description|keywords|package|project|module|workspaces?)$/.test(first);
  const words = known.get(file) ?? new Set(packageWords(
    packageFileAt(file.path)
      ? [...allSettings(settingsOf(file))]
        .filter((setting) => !setting.children.length && !dependencyOf(setting) && isUse(setting))
        .map(({ keys, start, end }) => `${keys[0]} ${file.text.slice(start, end)}`).join(" ")
      : file.text,
  ));
  known.set(file, words);
  return words;
}
