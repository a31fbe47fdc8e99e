import type { Profile } from "../profile.ts";
import { c } from "./c.ts";
import { CHARACTER, DOUBLE } from "./quotes.ts";
import { APPROXIMATE } from "./approximate.ts";

export const assembly: Profile = {
  ...APPROXIMATE,
  name: "assembly",
  extensions: "s asm nasm",
  lineComments: "//",
  blockComment: ["/*", "*/"],
  quotes: [DOUBLE],
  // `#1` is a number on Arm, and a `;` right after code parts two statements for GNU's assembler.
  literals: [
    { starts: "#@;", pattern: /(?<![^\s\xbf])(?:[#@](?![\w(-])|;)[^\r\n]*/y, kind: "comment" },
    CHARACTER,
  ],
  wordCharacters: ".%",
  blocks: [
    ".macro|%macro _ ... .endm|%endmacro",
    ".if|.ifdef|.ifndef|%if|%ifdef|%ifndef _ ... .else|%else ... .endif|%endif",
    ".rept|.irp|%rep _ ... .endr|%endrep",
  ],
  definers: { function: ".macro %macro", variable: ".equ .set %define" },
  assigners: "=",
  leadingNames: true,
  words: { nameMarks: ". %" },
  values: ["0"],
};

export const glsl: Profile = {
  ...c,
  name: "glsl",
  extensions: "glsl vert frag geom comp tesc tese",
  keywords:
    `${c.keywords} version extension layout uniform buffer in out inout attribute varying flat
    precision lowp mediump highp discard true false`,
  types: `${c.types} bool uint vec2 vec3 vec4 ivec2 ivec3 ivec4 mat2 mat3 mat4 sampler2D`,
  values: ["0", "0.", "vec4(0)"],
  minimalTypes: ["int", "void", "float"],
  runtime: undefined,
};

export const mlir: Profile = {
  ...APPROXIMATE,
  name: "mlir",
  extensions: "mlir",
  lineComments: "//",
  quotes: [DOUBLE],
  wordCharacters: "%@^#!.$",
  angles: true,
  sharesNames: false,
  keywords: "module return func.return to step private public nested internal weak",
  types: "i1 i8 i16 i32 i64 f16 f32 f64 index",
  definers: { function: "func.func llvm.func func" },
  assigners: "=",
  words: { sigils: "", nameMarks: "% @ ^ # !" },
  minimalTypes: ["i1", "i32"],
};
