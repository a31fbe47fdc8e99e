import { fromFileUrl, join } from "@std/path";
import { fromByteString } from "../../src/source/byte_string.ts";
import { supervise } from "../supervise.ts";

/** For each parser with planted bugs: an input that it accepts, as a byte string. */
export const SEEDS = {
  settings: 'name = "te\\x41t"; list = [1, [$name, 6/2]];\nlongername = 10/5;\n',
  image: "IMH\x02\x10\x10P\x01\x07Q\x00P\x03\x01\x02\x03R\x02\x20\x01L\x03\x01\x02\x09T\x04%abc",
};
export type Parser = keyof typeof SEEDS;

const FUZZING_SECONDS = 20;
/** What sets off each bug of `settings`. */
const TRIGGERS = ["=$muchtoolongname", '="a\\x\x85"', "=[7,64/0]", "=$$", "=[[1,[[2]]]]"];
const SOUND = ['a = "text"', "list = [1, 2, [3]]", "half = 10/2", "b = $a", "width = 640"];

/** Compiles a parser, and gives the program. */
export async function build(
  parser: Parser,
  program: string,
  ...compiler: string[]
): Promise<string> {
  const source = fromFileUrl(new URL(`${parser}.c`, import.meta.url));
  const { exitCode } = await supervise([...compiler, "-g", "-O0", source, "-o", program], ".", {
    cap: 300,
  });
  if (exitCode !== 0) throw new Error(`${compiler[0]} could not build ${source}`);
  return program;
}

/** Writes so many different inputs of `settings`, each with one of its five bugs. */
export function generate(folder: string, count: number): void {
  Deno.mkdirSync(folder, { recursive: true });
  for (let at = 0; at < count; at++) {
    const lines = Array.from({ length: 8 + at % 40 }, (_, line) => SOUND[(at + line * line) % 5]);
    lines.splice(at % 7, 0, `number = ${at}`, `key${TRIGGERS[at % TRIGGERS.length]}`);
    const name = `crash-${at}`;
    Deno.writeFileSync(join(folder, name), fromByteString(lines.join(";\n")));
  }
}

function seeds(parser: Parser, work: string): string {
  Deno.mkdirSync(join(work, "seeds"));
  Deno.writeFileSync(join(work, "seeds", "first"), fromByteString(SEEDS[parser]));
  return "seeds";
}

/** Each leaves its findings in `found` below `work`, and gives the command that runs one. */
export const FUZZERS = {
  async "libFuzzer"(parser: Parser, work: string): Promise<string[]> {
    const program = await build(parser, join(work, "fuzzer"), "clang", "-fsanitize=fuzzer,address");
    Deno.mkdirSync(join(work, "found"));
    const flags = ["-fork=1", "-ignore_crashes=1", `-max_total_time=${FUZZING_SECONDS}`, "-seed=1"];
    await supervise([program, ...flags, "-artifact_prefix=found/", seeds(parser, work)], work, {
      cap: 3 * FUZZING_SECONDS,
      env: { ASAN_OPTIONS: "symbolize=0" },
    });
    return [program, "{}"];
  },

  /** Without a sanitizer, so that most crashes print nothing, and with the input on stdin. */
  async "AFL++"(parser: Parser, work: string): Promise<string[]> {
    const program = await build(parser, join(work, "target"), "afl-clang-fast", "-DMAIN");
    const flags = ["-V", `${FUZZING_SECONDS}`, "-s", "1", "-i", seeds(parser, work), "-o", "found"];
    const switches = ["NO_UI", "NO_AFFINITY", "SKIP_CPUFREQ", "I_DONT_CARE_ABOUT_MISSING_CRASHES"];
    await supervise(["afl-fuzz", ...flags, "--", program], work, {
      cap: 3 * FUZZING_SECONDS,
      env: Object.fromEntries(switches.map((name) => [`AFL_${name}`, "1"])),
    });
    return [program];
  },
};
