import type { Family } from "../output/format.ts";
import { c } from "./c.ts";
import { debuggers } from "./debuggers.ts";
import { gcc } from "./gcc.ts";
import { general } from "./general.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript, typescript } from "./javascript.ts";
import { linkers } from "./linkers.ts";
import { llvm } from "./llvm.ts";
import { moonbit } from "./moonbit.ts";
import { python } from "./python.ts";
import { jq, smt } from "./queries.ts";
import { rust } from "./rust.ts";
import { sanitizers } from "./sanitizers.ts";
import { lua, perl, ruby } from "./scripting.ts";
import { wrappers } from "./wrappers.ts";

/** The first family that can read a line gets it, so looser layouts come later. */
export const FAMILIES: readonly Family[] = [
  debuggers,
  moonbit,
  sanitizers,
  llvm,
  c,
  python,
  java,
  typescript,
  smt,
  jq,
  javascript,
  rust,
  linkers,
  gcc,
  ruby,
  lua,
  perl,
  go,
  wrappers,
  general,
];
