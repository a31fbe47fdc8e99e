import { assert } from "@std/assert";
import { e2e, fromSource, haystack, isWindows } from "./harness.ts";

/** How many files, pipes, processes and other objects of the system this process holds. */
function countHandles(): number {
  if (!isWindows) return [...Deno.readDirSync("/dev/fd")].length;
  const kernel = Deno.dlopen("kernel32.dll", {
    GetHandleInformation: { parameters: ["usize", "buffer"], result: "i32" },
  });
  // Handles are multiples of four. Wine does not count them.
  const open = Array.from({ length: 2000 }, (_, at) => BigInt(4 * at + 4))
    .filter((handle) => kernel.symbols.GetHandleInformation(handle, new Uint8Array(4)));
  kernel.close();
  return open.length;
}

e2e("a run holds no more handles after many tests than after a few", {
  "a.txt": haystack(400, { 7: "one", 150: "two", 333: "three" }),
}, async (box) => {
  const program = `
    import { reduceCommand } from ${JSON.stringify(import.meta.resolve("../../mod.ts"))};
    const isWindows = ${isWindows};
    const counts = [];
    await reduceCommand({
      ...${JSON.stringify({ paths: ["a.txt"], expect: 0, output: "out", jobs: 1, maxTests: 60 })},
      command: ${JSON.stringify(box.finds({ "a.txt": ["one", "two", "three"] }))},
      onEvent: ({ type }) => type === "tested" && counts.push((${countHandles})()),
    });
    console.log(JSON.stringify(counts));`;
  // In a process of its own, since other tests of this one open files meanwhile.
  box.write("../count.js", program);
  const words = fromSource(["-A"]).with(-1, box.path("../count.js"));
  const counts = JSON.parse((await box.mbr(0, [], { program: words })).stdout);
  const [early, late] = [counts.slice(5, 15), counts.slice(-10)].map((some) => Math.min(...some));
  assert(counts.length >= 40 && late <= early + 5, counts.join(" "));
});
