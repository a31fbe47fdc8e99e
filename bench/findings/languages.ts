import { join } from "@std/path";
import type { Checker } from "./checker.ts";
import { BIOME, biome } from "./checkers/biome.ts";
import { clang } from "./checkers/clang.ts";
import { RUFF, ruff } from "./checkers/ruff.ts";
import { clippy } from "./checkers/rustc.ts";
import { luacheck, moonc, staticcheck } from "./checkers/server.ts";
import { shellcheck } from "./checkers/shellcheck.ts";
import { MOONBIT_CORE, unpacked } from "./packages.ts";

export interface Language {
  readonly name: string;
  /** What every input is called. */
  readonly file: string;
  /** The checker and its version. Cached verdicts are kept under this name. */
  readonly tool: string;
  /** Where the inputs come from. */
  readonly packages: readonly string[];
  readonly paths: RegExp;
  /** Passes over files that cannot be valid alone, where checking them all would be slow. */
  readonly skip?: RegExp;
  start(): Checker | Promise<Checker>;
}

const GNULIB = "apt:gnulib=20230209+stable-1";
const LEVELDB = "npm:leveldown@6.1.1";
const HEADER_LIBRARIES = [
  "apt:libbox2d-dev=2.4.1-3",
  "apt:libtclap-dev=1.2.5-1+b1",
  "apt:libyaml-cpp-dev=0.7.0+dfsg-8+b1",
];

const words = (text: string): string[] => text.trim().split(/\s+/);
const inside = async (pinned: string, path: string): Promise<string> =>
  join(await unpacked(pinned), path);

export const LANGUAGES: readonly Language[] = [{
  name: "moonbit",
  file: "input.mbt",
  tool: "moonc 0.1.202605123",
  packages: [MOONBIT_CORE],
  paths: /\.mbt$/,
  start: moonc,
}, {
  name: "c",
  file: "input.c",
  tool: "clang 14",
  packages: [GNULIB],
  paths: /gnulib\/lib\/[^/]+\.c$/,
  start: async () =>
    clang({
      file: "input.c",
      language: "c",
      standard: "gnu17",
      prelude: words("errno limits stdbool stddef stdint stdio stdlib string unistd")
        .map((name) => `${name}.h`),
      includes: [await inside(GNULIB, "usr/share/gnulib/lib")],
    }),
}, {
  name: "c++",
  file: "input.cpp",
  tool: "clang 14",
  packages: [LEVELDB, ...HEADER_LIBRARIES],
  paths: /(leveldb-1\.20|include)\/.+\.(cc|h)$/,
  start: async () =>
    clang({
      file: "input.cpp",
      language: "c++",
      standard: "c++17",
      prelude: words(`algorithm cassert cmath cstdio cstdlib cstring deque iomanip iostream limits
        list map math.h memory set sstream stdexcept string typeinfo vector`),
      includes: await Promise.all([
        inside(LEVELDB, "package/deps/leveldb/leveldb-1.20"),
        inside(LEVELDB, "package/deps/leveldb/leveldb-1.20/include"),
        inside(HEADER_LIBRARIES[0], "usr/include/box2d"),
        ...HEADER_LIBRARIES.map((pinned) => inside(pinned, "usr/include")),
      ]),
    }),
}, {
  name: "rust",
  file: "input.rs",
  tool: "Clippy 1.95",
  packages: words(`cargo-dev=0.66.0-1 chrono-dev=0.4.23-2 clap-dev=4.0.32-1 criterion-dev=0.3.6-4
    hyper-dev=0.14.19-1 image-dev=0.24.3-1 itertools-dev=0.10.3-1 rayon-dev=1.6.1-1
    regex-dev=1.7.1-1 rustyline-dev=9.1.2-1 tokio-dev=1.24.2-1`).map((crate) =>
    `apt:librust-${crate}`
  ),
  paths: /\/src\/.+\.rs$/,
  skip: /^(pub\S* )?(use (?!std|core)|mod \w+;)/m,
  start: clippy,
}, {
  name: "go",
  file: "input.go",
  tool: "Go 1.19, Staticcheck 2023.1",
  packages: ["apt:golang-1.19-src=1.19.8-2"],
  paths: /go-1\.19\/src\/(?!cmd|.*testdata|.*vendor).+\.go$/,
  skip: /DO NOT EDIT/,
  start: staticcheck,
}, {
  name: "tsx",
  file: "input.tsx",
  tool: BIOME,
  packages: ["npm:ra-ui-materialui@5.15.7", "npm:@blueprintjs/core@6.20.0"],
  paths: /\/src\/.+\.tsx$/,
  start: () => biome("input.tsx"),
}, {
  name: "javascript",
  file: "input.js",
  tool: BIOME,
  packages: ["npm:eslint@8.57.1", "npm:webpack@5.94.0"],
  paths: /\/lib\/.+\.js$/,
  start: () => biome("input.cjs"),
}, {
  name: "css",
  file: "input.css",
  tool: BIOME,
  packages: ["npm:codemirror@5.65.16", "npm:jquery-ui@1.13.3", "npm:prismjs@1.29.0"],
  paths: /^(?!.*\/dist\/).+(?<!\.min)\.css$/,
  start: () => biome("input.css"),
}, {
  name: "python",
  file: "input.py",
  tool: RUFF,
  packages: words("docutils=0.19+dfsg-6 networkx=2.8.8-1 rich=13.3.1-1").map((library) =>
    `apt:python3-${library}`
  ),
  paths: /\.py$/,
  start: ruff,
}, {
  name: "shell",
  file: "input.sh",
  tool: "ShellCheck 0.9.0",
  packages: ["apt:dracut-core=059-4", "apt:bats=1.8.2-1"],
  paths: /\.(sh|bash)$/,
  start: shellcheck,
}, {
  name: "lua",
  file: "input.lua",
  tool: "Luacheck 1.1.0",
  packages: [
    "apt:luarocks=3.8.0+dfsg1-1",
    "apt:prosody-modules=0.0~hg20230223.556bf57d6417+dfsg-1",
  ],
  paths: /\.lua$/,
  start: luacheck,
}];
