// Reduces a real crash of the MoonBit compiler, in a temporary folder.
import { join } from "@std/path";
import { withMoonc } from "./moonc/with_moonc.ts";
import { ROOT } from "./run.ts";

const INPUT = "downloads.mbt";

async function reduceIn(cwd: string, moonc: string): Promise<number> {
  const source = await Deno.readTextFile(join(ROOT, "testdata/demo", INPUT));
  await Deno.writeTextFile(join(cwd, INPUT), source);
  const show = (program: string, ...args: string[]) =>
    new Deno.Command(program, { args, cwd }).spawn().status;

  console.log(
    `\ntestdata/demo/${INPUT} has ${source.split("\n").length - 1} lines and crashes it:`,
  );
  console.log(`\n$ moonc build ${INPUT}`);
  await show(moonc, "build", INPUT);
  console.log(`\n$ mbr ${INPUT} -- moonc build ${INPUT}`);
  const mbr = ["run", "-A", join(ROOT, "cli.ts")];
  return (await show(Deno.execPath(), ...mbr, INPUT, "--", moonc, "build", INPUT)).code;
}

// Ctrl-C reaches mbr too. Outliving it lets the compiler's server be stopped.
Deno.addSignalListener("SIGINT", () => {});
console.log("Starting the MoonBit compiler, which is installed from npm the first time.");
const folder = await Deno.makeTempDir({ prefix: "mbr-demo-" });
const code = await withMoonc((moonc) => reduceIn(folder, moonc));
console.log(`\nThe result and its reports are in ${join(folder, "mbr-out")}`);
Deno.exit(code);
