import type { FileSet, SourceFile } from "../../source/file_set.ts";
import { ParsedFile } from "../../syntax/parsed_file.ts";
import { parsed } from "./project_files.ts";
import { type Dropped, type Remains, remainsOf } from "./remains.ts";

/**
 * The code that a failed test is about. A wrong value often stays the same when the faulty code is
 * cut, so all that it may lose is whole definitions and imports that the rest does not mention.
 */
export class CodeUnderTest {
  readonly #files: ParsedFile[];
  /**
   * Comparisons, keyed by the candidate's file, or by the original if the candidate has deleted it.
   */
  readonly #known = new WeakMap<SourceFile | ParsedFile, Remains | undefined>();

  constructor(files: readonly SourceFile[]) {
    this.#files = files.map(parsed);
  }

  /** The first rule that a candidate's files break, as a clause, if they break any. */
  brokenRule(files: FileSet): string | undefined {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const all = new Map<ParsedFile, Remains>();
    for (const original of this.#files) {
      const remains = this.#remainsOf(original, byPath.get(original.path));
      if (!remains) return `it changes the code under test in ${original.path}`;
      all.set(original, remains);
    }
    const users = [...all].filter(([, { mentions }]) => mentions.size > 0);
    for (const [owner, { dropped }] of all) {
      const module = moduleOf(owner.path);
      const used = dropped.find((one) =>
        users.some(([user, remains]) =>
          mayUse(user, remains.mentions, one, owner, module) || mayLookUp(remains, one)
        )
      );
      if (used) return `it drops ${used.name} from ${owner.path}, which the code under test uses`;
    }
  }

  #remainsOf(original: ParsedFile, file: SourceFile | undefined): Remains | undefined {
    const key = file ?? original;
    if (!this.#known.has(key)) {
      this.#known.set(key, remainsOf(original, file && new ParsedFile(file, original.language)));
    }
    return this.#known.get(key);
  }
}

/** The names by which other files may know a file. */
interface Module {
  readonly name: string;
  readonly folder: string;
  readonly folderName: string;
}

function moduleOf(path: string): Module {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const folderName = folder.split("/").at(-2) ?? "";
  const [stem] = path.slice(folder.length).split(".");
  return { name: /^(?:index|mod|__init__)$/.test(stem) ? folderName : stem, folder, folderName };
}

/**
 * Whether the names that `user` mentions may refer to a definition that was deleted from `owner`.
 */
function mayUse(
  user: ParsedFile,
  mentions: ReadonlySet<string>,
  { name, kind }: Dropped,
  owner: ParsedFile,
  module: Module,
): boolean {
  if (user === owner && mentions.has(name)) return true;
  if (kind !== "global") return kind === "member" && mentions.has(`.${name}`);
  if (mentions.has(`${module.name}.${name}`) || mentions.has(`${module.folderName}.${name}`)) {
    return true;
  }
  return mentions.has(name) &&
    (moduleOf(user.path).folder === module.folder || user.text.includes(module.name));
}

/** Whether code may reach a definition by reflection: through a decorator or a computed name. */
function mayLookUp({ prefixes, functions }: Remains, { name, decorators }: Dropped): boolean {
  if (!decorators) return false;
  return decorators.some((each) => functions.has(each)) ||
    [...prefixes].some((prefix) => name.startsWith(prefix));
}
