import { numberedLines, scatter } from "./haystack.ts";

/** A project, and the shell line that fails in it. */
export interface Project {
  readonly texts: Record<string, string>;
  readonly line: string;
  readonly flags: readonly string[];
}

/** A quick test beside this many installed files. */
export function withDependencies(count: number): Project {
  const lines = numberedLines(300);
  const texts: Project["texts"] = {
    "input.txt": lines.map((line) => line.trim()).join("\n"),
    "node_modules/needed": scatter(lines, 30, 1).join("\n"),
  };
  for (let file = 0; file < count; file++) {
    const folder = `node_modules/package${Math.floor(file / 40)}/lib${file % 4}`;
    texts[`${folder}/${file}.js`] = `module.exports = ${file};\n`.repeat(20);
  }
  const line = 'test "$(grep -cxFf node_modules/needed input.txt)" = 30';
  return { texts, line, flags: ["--expect", "0"] };
}

/** Each unit adds to a sum that the failure states, so none can simply go. */
function summing(count: number): { units: number[]; flags: string[] } {
  const units = Array.from({ length: count }, (_, at) => at + 1);
  return { units, flags: ["--contains", `sum ${count * (count + 1) / 2}.`] };
}

export function cmakeProject(count: number): Project {
  const { units, flags } = summing(count);
  const texts: Project["texts"] = {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(sum C)\n" +
      `add_executable(app main.c ${units.map((unit) => `u${unit}.c`).join(" ")})\n`,
    "main.c": `#include <stdio.h>\n${units.map((unit) => `int u${unit}(void);\n`).join("")}` +
      `int main(void) {\n  printf("sum %d.", ${units.map((unit) => `u${unit}()`).join(" + ")});\n` +
      "  return 1;\n}\n",
  };
  for (const unit of units) {
    texts[`u${unit}.c`] =
      `#include <stdlib.h>\nint spare${unit}(int a) { return abs(a) * ${unit}; }\n` +
      `int u${unit}(void) { int unused = 3; return ${unit}; }\n`;
  }
  return { texts, flags, line: "cmake -B build -G Ninja && ninja -C build && build/app" };
}

export function cargoProject(count: number): Project {
  const { units, flags } = summing(count);
  const head = (name: string) =>
    `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
  const sum = units.map((unit) => `u${unit}::get()`).join(" + ");
  const texts: Project["texts"] = {
    "Cargo.toml": `${head("app")}[dependencies]\n` +
      units.map((unit) => `u${unit} = { path = "u${unit}" }\n`).join(""),
    "src/main.rs": `fn main() {\n    panic!("sum {}.", ${sum});\n}\n`,
  };
  for (const unit of units) {
    texts[`u${unit}/Cargo.toml`] = head(`u${unit}`);
    texts[`u${unit}/src/lib.rs`] = `pub fn spare(a: i32) -> i32 { a.abs() * ${unit} }\n` +
      `pub fn get() -> i32 { let _unused = 3; ${unit} }\n`;
  }
  return { texts, flags, line: "cargo run -q --offline" };
}
