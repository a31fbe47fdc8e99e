import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import fc from "fast-check";
import { candidateFiles, unedited } from "../../../src/source/candidate.ts";
import { encode } from "../../../src/source/utf8.ts";
import { Copies } from "../../../src/workspace/copies.ts";
import { loadSnapshot } from "../../../src/workspace/load_snapshot.ts";
import { removeTree } from "../../../src/workspace/remove_tree.ts";
import { infoAt } from "../../../src/workspace/reuse/support_keeper.ts";
import { Scratch } from "../../../src/workspace/scratch.ts";
import { readTree, testInFolder, windows, writeTree } from "../folders.ts";

const SOURCES = ["a.c", "src/b.c", "src/deep/c.c", "lib/d.c"];
const SUPPORT = ["Makefile", "lib/d.h", "lib/inner/e.h", "vendor/x/f.h"];
const PLACES = [
  ...SOURCES,
  ...SUPPORT,
  "src",
  "src/deep",
  "lib",
  "vendor/x",
  "link",
  "new",
  "lib/new",
  "../x",
];

/** Every name with its kind and content, and without following links. */
function listing(folder: string): unknown[][] {
  return [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1).map(({ name }) => {
    const path = join(folder, name);
    const { isSymlink, isFile, mode } = Deno.lstatSync(path);
    if (isSymlink) return [name, Deno.readLinkSync(path)];
    return [name, mode, isFile ? Deno.readTextFileSync(path) : listing(path)];
  });
}

async function withCopies(top: string, use: (copies: Copies) => Promise<void>) {
  const options = { paths: SOURCES, workspace: ".", buildCache: ["out/build"], commands: [] };
  const scratch = new Scratch();
  const copies = new Copies(loadSnapshot({ cwd: top, ...options }).snapshot, scratch);
  try {
    await use(copies);
  } finally {
    await copies.close();
    scratch.close();
  }
}

const candidateOf = (files: Record<string, string>) =>
  unedited(Object.entries(files).map(([path, text]) => ({ path, bytes: encode(text) })));

testInFolder("whatever a command did, a reused copy is like a fresh one", async (top) => {
  writeTree(top, Object.fromEntries([...SOURCES, ...SUPPORT].map((path) => [path, path])));
  Deno.symlinkSync("lib", join(top, "link"));
  writeTree(top, { ".git/decoy/d.h": "mine", ".git/decoy/b.c": "mine" });
  const decoy = join(top, ".git/decoy");
  const harms: ((path: string) => void)[] = [
    (path) => Deno.writeTextFileSync(path, "x", { append: true }),
    (path) => Deno.chmodSync(path, 0o500),
    (path) => removeTree(path),
    (path) => (removeTree(path), Deno.mkdirSync(`${path}/made`, { recursive: true })),
    (path) => (removeTree(path), Deno.symlinkSync(decoy, path)),
  ];
  const test = fc.record({
    files: fc.dictionary(fc.constantFrom(...SOURCES), fc.constantFrom("one", "two")),
    damage: fc.uniqueArray(fc.tuple(fc.constantFrom(...PLACES), fc.nat(harms.length - 1)), {
      maxLength: 3,
      selector: ([place]) => place.split("/")[0],
    }),
  });
  const property = fc.asyncProperty(
    fc.array(test, { minLength: 3, maxLength: 3 }),
    (tests) =>
      withCopies(top, async (copies) => {
        const folders = new Set<string>();
        for (const { files, damage } of tests) {
          const candidate = candidateOf(files);
          const copy = await copies.make({ candidate });
          const fresh = await copies.make({ candidate, fresh: true });
          const shown = listing(copy.folder).filter(([name]) => name !== "saved-build");
          assertEquals(shown, listing(fresh.folder));
          for (const [place, harm] of damage) {
            try {
              harms[harm](join(copy.workspace, place));
            } catch {
              // Not every harm fits every place.
            }
          }
          copies.release(copy, false);
          folders.add(copy.folder);
        }
        assertEquals(folders.size, 1);
        assertEquals(readTree(decoy), { "d.h": "mine", "b.c": "mine" });
      }),
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
}, windows);

testInFolder("a build cache stays, and only what changed is newer than it", async (top) => {
  writeTree(top, Object.fromEntries(SOURCES.map((path) => [path, path])));
  await withCopies(top, async (copies) => {
    async function newerThanBuild(files: Record<string, string>, isKilled = false) {
      const copy = await copies.make({ candidate: candidateOf(files) });
      const time = (place: string) => Number(Deno.statSync(join(copy.workspace, place)).mtime);
      const isBuilt = "out/build/a.o" in readTree(copy.workspace);
      const newer = Object.keys(files).filter((path) =>
        !isBuilt || time(path) > time("out/build/a.o")
      );
      await new Promise((resolve) => setTimeout(resolve, 15));
      writeTree(copy.workspace, { "out/build/a.o": "", "out/other": "" });
      await new Promise((resolve) => setTimeout(resolve, 2));
      copies.release(copy, isKilled);
      return newer;
    }
    await newerThanBuild({ "a.c": "one", "src/b.c": "one" });
    assertEquals(await newerThanBuild({ "a.c": "one", "src/b.c": "two" }), ["src/b.c"]);
    assertEquals(await newerThanBuild({ "a.c": "two" }, true), ["a.c"]);
    assertEquals(await newerThanBuild({ "a.c": "two", "src/b.c": "two" }), ["a.c", "src/b.c"]);
    assertEquals(await newerThanBuild({ "a.c": "two", "src/b.c": "two" }), []);
    const other = await copies.make({ candidate: candidateOf({}), command: 1 });
    assert(!("out/build/a.o" in readTree(other.workspace)), "another command has its own");
  });
});

testInFolder(
  "a build by times is always right, and a wide rejection costs no second one",
  async (top) => {
    writeTree(top, Object.fromEntries(SOURCES.map((path) => [path, path])));
    const pause = () => new Promise((resolve) => setTimeout(resolve, 2));

    /** As make would. It gives the number of files that it built. */
    async function build(copies: Copies, best: Record<string, string>, changes: Change[]) {
      const { base } = candidateOf(best);
      const edits = base.flatMap(({ bytes }, file) => {
        const text = changes[file];
        return text === undefined
          ? []
          : { file, start: 0, end: bytes.length, text: text === null ? null : encode(text) };
      });
      await pause();
      const copy = await copies.make({ candidate: { base, edits } });
      const at = (place: string) => join(copy.workspace, place);
      let built = 0;
      for (const { path, bytes } of candidateFiles({ base, edits })) {
        const product = `out/build/${path}`;
        if (!(Number(infoAt(at(product))?.mtime) >= Number(infoAt(at(path))?.mtime))) {
          writeTree(copy.workspace, { [product]: Deno.readTextFileSync(at(path)) });
          Deno.utimeSync(at(product), new Date(), new Date());
          built++;
        }
        assertEquals([Deno.readFileSync(at(path)), Deno.readFileSync(at(product))], [bytes, bytes]);
      }
      copies.release(copy, false);
      return built;
    }

    type Change = string | null | undefined;
    const best = Object.fromEntries(SOURCES.map((path) => [path, "one"]));
    await withCopies(top, async (copies) => {
      const steps: Change[][] = [[], ["a", "a", "a", "a"], ["b"], [null, null, null], ["c"]];
      const built = [];
      for (const changes of steps) built.push(await build(copies, best, changes));
      assertEquals(built, [4, 4, 1, 0, 1]);
    });
    const changes = fc.array(fc.constantFrom<Change>(undefined, undefined, "a", "b", null), {
      minLength: 4,
      maxLength: 4,
    });
    const property = fc.asyncProperty(
      fc.array(changes, { minLength: 8, maxLength: 8 }),
      (steps) =>
        withCopies(top, async (copies) => {
          for (const changes of steps) await build(copies, best, changes);
        }),
    );
    await fc.assert(property, { seed: 1, numRuns: 15 });
  },
);
