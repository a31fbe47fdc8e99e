import { dropFile } from "../../edit/changes.ts";
import { type Change, type Edit, point, single } from "../../edit/pass.ts";
import { entryFile, namedFiles } from "../../edit/project/starts.ts";
import { parseSpecifier } from "../../syntax/modules/imports.ts";
import { Modules } from "../../syntax/modules/modules.ts";
import { lastPart } from "../../syntax/modules/paths.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";

/** Files that tell people or version control something, and that few commands read. */
const DOCUMENTATION =
  /^(\.git\w+|\.editorconfig|licen[cs]e.*|copying|change.*|readme.*|.*\.(md|rst))$/i;

/**
 * Removes at once the source files that those which the failure names do not import. When the
 * command then misses a module, it tries again with that one too.
 */
export const dropUnreached: Edit = {
  stage: "coarse",
  *propose(document) {
    const { files } = document;
    const documents = files.filter(({ path }) => DOCUMENTATION.test(lastPart(path)));
    const [first] = files;
    if (!first || files.length < 2) return;
    if (documents.length && documents.length < files.length) {
      // Its worth lies in the tests that these files would cost one by one.
      const gain = totalSize(documents) + document.size / 4;
      yield single(
        "documentation",
        [point(documents[0] ?? first, 0)],
        gain,
        () => documents.map(dropFile),
      );
    }
    const named = namedFiles(document);
    const [outermost] = named;
    if (!outermost) return;
    const modules = new Modules(files);
    const starts = [...named, entryFile(modules) ?? []].flat();
    const unreached = (missing: readonly string[]): ParsedFile[] => {
      const wanted = missing.flatMap((name) => filesFor(modules, name));
      const reached = modules.closure([...starts, ...wanted]);
      return modules.sources.filter((file) => !reached.has(file));
    };
    const change = (missing: readonly string[] = []): Change[] => unreached(missing).map(dropFile);
    const gone = unreached([]);
    if (!gone.length) return;
    const proposal = single("unreached", [point(outermost, 0)], totalSize(gone), () => change());
    yield { ...proposal, amend: change };
  },
};

function totalSize(files: readonly ParsedFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

/** The module of this name, or else the files that define it. */
function filesFor(modules: Modules, name: string): ParsedFile[] {
  const module = modules.named(parseSpecifier(name));
  return module.length ? module : modules.sources.filter((file) =>
    file.text.includes(name) &&
    definitionsOf(file).some((own) => !own.parent && own.name === name)
  );
}
