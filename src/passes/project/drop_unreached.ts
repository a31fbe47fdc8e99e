import { dropFile } from "../../edit/changes.ts";
import { type Change, type Pass, point, single } from "../../edit/pass.ts";
import { parseSpecifier } from "../../syntax/modules/imports.ts";
import { Modules } from "../../syntax/modules/modules.ts";
import { lastPart } from "../../syntax/modules/paths.ts";
import { definitionsOf } from "../../syntax/names/definitions.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { entryFile, namedFiles } from "../../edit/project/starts.ts";

/** Files that tell people or version control something, and that few commands read. */
const PAPERWORK =
  /^(\.git\w+|\.editorconfig|licen[cs]e.*|copying|change.*|readme.*|.*\.(md|rst))$/i;

/**
 * Removes at once the source files that those which the failure names do not import. When the
 * command then misses a module, it tries again with that one too.
 */
export const dropUnreached: Pass = {
  name: "drop-unreached",
  description: "remove the files that those in the failure's output do not import",
  stage: "coarse",
  *propose(document) {
    const { files } = document;
    const paperwork = files.filter(({ path }) => PAPERWORK.test(lastPart(path)));
    const [first] = files;
    if (!first || files.length < 2) return;
    if (paperwork.length && paperwork.length < files.length) {
      // Its worth lies in the tests that these files would cost one by one.
      const gain = sizeOf(paperwork) + document.size / 4;
      yield single(
        "paperwork",
        0.9,
        [point(paperwork[0] ?? first, 0)],
        gain,
        () => paperwork.map(dropFile),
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
    const proposal = single("", 0.7, [point(outermost, 0)], sizeOf(gone), () => change());
    yield { ...proposal, amend: change };
  },
};

function sizeOf(files: readonly ParsedFile[]): number {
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
