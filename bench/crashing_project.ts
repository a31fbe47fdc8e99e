import type { FileSet } from "../src/source/file_set.ts";
import { encode } from "../src/source/utf8.ts";

/** Valid C++ on which GCC 12.2 crashes. It is model-labelled as the smallest that does so. */
export const SMALLEST_CRASH =
  "struct S{int w{0};};template<int N>struct A{S e[N];};template<int N>struct L{A<N>d{};};" +
  "void l(L<1> =L<1>());";

const LANES = `#pragma once
#include <array>
#include "config.h"

namespace mixer {
struct Sample;

template <int size> struct Lanes {
  std::array<Sample, size> data{};
  int count() const { return size * MIXER_CHANNELS; }
};
}
`;

const LOADER = `#include "lanes.h"
#include "stage0.h"

namespace mixer {
struct Sample { float weight{0}; };

int load(const char *name, Lanes<LANES> fallback = Lanes<LANES>());

int load(const char *name, Lanes<LANES> fallback) {
  return name ? fallback.count() + Stage0().level() : 0;
}
}
`;

const header = (number: number) =>
  `#pragma once
#include <cstddef>

namespace mixer {
class Stage${number} {
 public:
  int level() const { return level_; }
  void feed(const int *samples, std::size_t count);

 private:
  int level_ = ${number};
};
}
`;

const source = (number: number) =>
  `#include "stage${number}.h"

#include <algorithm>

void mixer::Stage${number}::feed(const int *samples, std::size_t count) {
  for (std::size_t at = 0; at < count; at++) level_ = std::max(level_, samples[at] + ${number});
}
`;

/** A CMake project with a header and a source for each stage, and one more source that crashes GCC. */
export function crashingProject(stages: number): FileSet {
  const numbers = Array.from({ length: stages }, (_, number) => number);
  return Object.entries({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)
project(mixer CXX)
set(CMAKE_CXX_STANDARD 17)
set(MIXER_CHANNELS 2)
configure_file(config.h.in config.h)
add_library(mixer
${numbers.map((number) => `  src/stage${number}.cpp\n`).join("")}  src/loader.cpp
)
target_include_directories(mixer PRIVATE include \${CMAKE_BINARY_DIR})
target_compile_definitions(mixer PRIVATE LANES=4)
target_compile_options(mixer PRIVATE -O1 -Wall)
`,
    "config.h.in": "#define MIXER_CHANNELS @MIXER_CHANNELS@\n",
    "include/lanes.h": LANES,
    "src/loader.cpp": LOADER,
    ...Object.fromEntries(numbers.flatMap((number) => [
      [`include/stage${number}.h`, header(number)],
      [`src/stage${number}.cpp`, source(number)],
    ])),
  }).map(([path, text]) => ({ path, bytes: encode(text) }));
}
